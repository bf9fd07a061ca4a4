"""Message text as the terminal sets it: rows, ruby, colours and typing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from kagpy import Session, compile_project
from kagpy.preview.page import page_of, readable
from kagpy.preview.typewriter import Typewriter
from kagpy.preview.wrapping import rows_of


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
    [("#ff8080", "#ff8080"), ("#000020", "#3333ff"), ("#000000", None), ("red", None), (3, None)],
)
def test_colours_stay_readable_on_the_dark_window(color, shown):
    assert (readable(color) and readable(color).name) == shown


@pytest.fixture
def typing(project):
    """Return a session at its first wait, and a typewriter that has begun its page."""

    def begin(script, width=20, height=8):
        session, typewriter = Session(compile_project(project(script)).story), Typewriter()
        session.start()
        typewriter.fit(width, height)
        typewriter.show(page_of(session), 100)
        return session, typewriter

    return begin


def shown(typewriter):
    return [line.plain.rstrip() for line in typewriter.lines()]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("あの[ruby text=うみ]海だ", ["   うみ", "あの海だ"]),
        ("[ruby text=みなと]港a[ruby text=まち]町", ["みなと まち", "港a町"]),
        ("あの[ruby text=とう]灯[ruby text=だい]台", ["  とうだい", "あの灯台"]),
        ("[ruby text=つゆ length=3]五月雨だ", [" つゆ", "五月雨だ"]),
        ("あいうえおかきくけ[ruby text=みなと]港", [" " * 14 + "みなと", "あいうえおかきくけ港"]),
        ("[style align=center]海辺[r][style align=right]end", [" " * 8 + "海辺", " " * 17 + "end"]),
        ("[r]One[r][r]Two[r]", ["One", "", "Two"]),
        ("One[current layer=message1]Unseen", ["One"]),
        ("Go?[r]- [link target=*on]Yes[endlink][s]\n*on", ["Go?"]),
        ("Go [link target=*on]north[endlink].[s]\n*on", ["Go north."]),
    ],
)
def test_a_page_is_set_in_cells(typing, script, expected):
    _, typewriter = typing(script)
    typewriter.finish()
    assert shown(typewriter) == expected


def test_text_appears_at_its_own_speed_and_is_not_typed_twice(typing):
    session, typewriter = typing("abcd[l][delay speed=10]efghij[p]abcd[p]")
    typewriter.type(0.25)
    assert shown(typewriter) == ["abc"]
    assert typewriter.read_on() and not typewriter.read_on()
    for expected in ("abcdefg", "abc"):
        session.advance()
        typewriter.show(page_of(session), 100)
        typewriter.type(0.025)
        assert shown(typewriter) == [expected]
        typewriter.finish()


def test_unread_text_never_scrolls_out_of_a_full_window(typing):
    _, typewriter = typing("1[r]2[r]3[r]4[r]5[p]", height=2)
    pages = []
    for _ in range(3):
        typewriter.type(60)
        pages.append(shown(typewriter))
        typewriter.read_on()
    assert pages == [["1", "2"], ["3", "4"], ["4", "5"]] and typewriter.is_done
