import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from kagpy.preview.screen import Words
from kagpy.preview.styling import rows_of, words_text


def rows(text, width):
    return [row.plain for row in rows_of(Text(text), width)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one two three", ["one two ", "three"]),
        ("So 海の見える町", ["So 海の", "見える町"]),
        ("あいうえ。お", ["あいう", "え。お"]),
        ("あいう「え」", ["あいう", "「え」"]),
        ("abcdefge\u0301hi", ["abcdefge\u0301", "hi"]),
    ],
)
def test_rows_end_between_words_and_keep_punctuation_with_its_character(text, expected):
    assert rows(text, 8) == expected


@given(st.text("ab .(海っ。「\u3000\u0301😀한", max_size=60), st.integers(2, 12))
def test_rows_fit_and_lose_nothing(text, width):
    assert "".join(rows(text, width)) == text
    assert all(cell_len(row.rstrip(" ")) <= width for row in rows(text, width))


@pytest.mark.parametrize(
    ("color", "shown"),
    [("#ff0000", "#ff0000"), ("#000020", "#0000b2"), ("#000000", None), ("#ffffff", None)],
)
def test_colours_stay_readable_on_dark_and_light_terminals(color, shown):
    style = words_text(Words("text", {"color": color, "bold": True})).style
    assert (style.color and style.color.name) == shown
