"""Finds the pairs that can be trusted wherever they stand. Alignment fills in between them."""

from itertools import pairwise

from kagpy.compiler.ids.likeness import is_telling
from kagpy.compiler.ids.sides import Pair, Side, meetings, singles
from kagpy.compiler.ids.units import CAPTION, LABEL

_LEAST_SCENE = 3


def unique_lines(old: Side, new: Side, settled: list[str]) -> list[Pair]:
    """Lines whose words stand once in the story, before and after.

    A short one may have been cut here and written afresh there, unless it has company.
    """
    olds, news = singles(old.keys, old.free), singles(new.keys, new.free)
    for key in news.keys() & settled:
        del news[key]
    words = old.words
    found = {i: news[key] for key, i in olds.items() if key in news and words[i]}
    for i in _copied_away(old, new, found):
        del found[i]
    lone = {i for i, j in found.items() if j + 1 != found.get(i + 1) and j - 1 != found.get(i - 1)}
    lone -= _telling(old, lone, settled)
    return [(i, j) for i, j in found.items() if i not in lone]


def _telling(old: Side, lines: set[int], settled: list[str]) -> set[int]:
    """Words that are an option's too are a stock phrase, however long."""
    captions = {f"{CAPTION}\t{old.words[i]}": i for i in lines if old.units[i].sort != CAPTION}
    stock = {captions[key] for keys in (old.keys, settled) for key in captions.keys() & keys}
    return {i for i in lines - stock if is_telling(old.words[i])}


def _copied_away(old: Side, new: Side, found: dict[int, int]) -> list[int]:
    """Where a scene was copied and then edited, some old words are left only in the copy."""
    strays = []
    for label, namesake in meetings(old.names, new.names):
        scene, home = old.scene_of(label), new.scene_of(namesake)
        away = [i for i in scene if i in found and found[i] not in home]
        if away and all(
            holds_most(new.keys_in(place), old.keys_in(scene))
            for place in (home, new.scene_of(found[away[0]]))
        ):
            strays += away
    return strays


def holds_most(keys: set[str], of: set[str]) -> bool:
    return 2 * len(keys & of) > len(of)


def unique_runs(old: Side, new: Side) -> list[Pair]:
    """Three units of a scene, with words in two, that stand so only once among the leftovers."""

    def runs(side: Side, other: Side) -> dict[tuple[str, str, str], int]:
        keys, shared = side.keys, {other.keys[n] for n in other.free}
        free = [n for n in side.free if keys[n] in shared]
        middles = [a + 1 for a, c in zip(free, free[2:], strict=False) if c == a + 2]
        middles = [n for n in middles if not (side.is_landmark(n) or side.is_landmark(n + 1))]
        return singles([(keys[n - 1], keys[n], keys[n + 1]) for n in middles], middles)

    pairs = meetings(runs(old, new), runs(new, old))
    return [(i, j) for i, j in pairs if old.words[i - 1 : i + 2].count("") < 2]


def unique_scenes(old: Side, new: Side) -> list[Pair]:
    """A scene with few words, such as a menu, is known by the order of its tags."""

    def shapes(side: Side) -> dict[tuple[str, ...], int]:
        found = {}
        for label, stop in pairwise(side.landmarks):
            is_free = side.is_free(range(label, stop))
            if is_free and side.units[label].sort == LABEL and stop - label > _LEAST_SCENE:
                scene = range(label + 1, stop)
                found[label] = tuple([side.words[n] or side.units[n].sort for n in scene])
        return singles(list(found.values()), found)

    return meetings(shapes(old), shapes(new))
