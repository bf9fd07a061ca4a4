"""`kagpy stats`."""

import json

import pytest
from rich.cells import cell_len

from kagpy.routes.stats.counting import Count
from tests.routes.stories import kagpy, menu

SCRIPT = (
    "#Ann\nOne [wait time=1]two three.[p]\n"
    + menu(("Not counted", "a"), ("Nor this", "b"))
    + "*a\n[cm]Still Ann.[p][s]\n*b\n[cm]\n#ゆき\nこんにちは、世界。[p]\n#\nFin.[p][s]\n"
)


@pytest.mark.parametrize(
    ("line", "words", "characters"),
    [
        ("Don't — well-known... 1,000.50 cafés!", 4, 0),
        ("「コーヒー、飲む？」", 0, 6),
        ("Godotで作る3日間", 2, 5),
        ("안녕하세요 여러분", 2, 0),
        ("Привет, мир", 2, 0),
        ("……！", 0, 0),
    ],
)
def test_words_and_characters_are_counted_apart(line, words, characters):
    count = Count()
    count.add(line)
    assert count == Count(1, words, characters)


def figures(rows):
    return [(row["lines"], row["words"], row["characters"], row["seconds"]) for row in rows]


def test_each_speaker_and_route_is_counted(tmp_path):
    arguments = "--format", "json", "--wpm", 60, "--cpm", 30
    stats = json.loads(kagpy(tmp_path, SCRIPT, "stats", *arguments).stdout)
    assert [row["name"] for row in stats["speakers"]] == ["ゆき", "Ann", ""]
    assert figures(stats["speakers"]) == [(1, 0, 7, 14), (2, 5, 0, 5), (1, 1, 0, 1)]
    assert figures([stats["total"]]) == [(4, 6, 7, 20)]
    assert figures(stats["routes"]) == [(2, 5, 0, 5), (3, 4, 7, 18)]


def test_wide_names_keep_the_columns_straight(tmp_path):
    table = kagpy(tmp_path, SCRIPT, "stats").stdout.split("\n\n")[0].split("\n")
    assert (len(table), len(set(map(cell_len, table)))) == (5, 1)
