"""Follows a move or an undo whose two halves have an export between them. Words must be equal."""

from collections.abc import Iterator

from kagpy.compiler.ids.cuts import Passage, top_of
from kagpy.compiler.ids.listing import CUT
from kagpy.compiler.ids.seeds import unique_lines
from kagpy.compiler.ids.sides import FREE, Section, Side
from kagpy.compiler.ids.units import LABEL, SCRIPT, Unit

_Spot = tuple[str, ...]


def put_back(passages: list[Passage], scripts: list[Section]) -> Iterator[tuple[Unit, Unit]]:
    """Cut units, each with one that has no id and stands where it stood."""
    cut: dict[_Spot, list[Unit]] = {}
    for anchor, units in passages:
        for spot, unit in _spots(anchor, units, is_cut=True):
            cut.setdefault(spot, []).append(unit)
    for script, units in scripts:
        for spot, unit in _spots(top_of(script), units, is_cut=False):
            if cut.get(spot):
                yield cut[spot].pop(0), unit


def _spots(anchor: str, units: list[Unit], is_cut: bool) -> Iterator[tuple[_Spot, Unit]]:
    label = ""
    for unit in units:
        if unit.sort == LABEL:
            label = unit.text
        elif unit.id and not is_cut:
            anchor, label = unit.id, ""
        elif unit.text:
            yield (anchor, label, unit.sort, unit.speaker, unit.text), unit


def found_again(gone: list[list[Unit]], scripts: list[Section]) -> Iterator[tuple[Unit, Unit]]:
    """Units that are gone, each with the only one that has its words, or with its neighbour.

    `scripts` must hold all that have any of those words.
    """
    old, new = Side([(CUT, units) for units in gone]), Side(scripts)
    for first, second in unique_lines(old, new, []):
        for step in (-1, 1):
            i, j = (first, second) if step < 0 else (first + 1, second + 1)
            while old.partners[i] == FREE == new.partners[j] and _are_equal(old, i, new, j):
                old.partners[i], new.partners[j] = j, i
                if old.units[i].id:
                    yield old.units[i], new.units[j]
                i, j = i + step, j + step


def _are_equal(old: Side, i: int, new: Side, j: int) -> bool:
    was, now = old.units[i], new.units[j]
    return was.sort != SCRIPT and old.keys[i] == new.keys[j] and was.speaker == now.speaker
