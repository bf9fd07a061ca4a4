"""The id file's rows of lines that have left the story, and may come back."""

from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from kagpy.compiler.ids.listing import CUT, ID_LENGTH, Listing, unit_of
from kagpy.compiler.ids.units import LABEL, Unit


class Passage(NamedTuple):
    anchor: str
    """The id that it followed, or `top_of` its script."""
    units: list[Unit]


def top_of(script: str) -> str:
    return f"[{script}"


def passages_in(listing: Listing) -> list[Passage]:
    """A merge can leave a line cut twice, or both cut and listed, and then it is not cut."""
    passages = []
    for script, rows in listing.items():
        anchor = top_of(script)
        for is_cut, run in groupby(rows, lambda row: row[0] == CUT):
            if is_cut:
                passages.append(Passage(anchor, [unit_of(row[1:]) for row in run]))
            else:
                anchor = next((r[:ID_LENGTH] for r in [*run][::-1] if r[0] != LABEL), anchor)
    seen = {row[:ID_LENGTH] for rows in listing.values() for row in rows} if passages else set()
    for passage in passages:
        for unit in passage.units.copy():
            if unit.id and unit.id in seen:
                passage.units.remove(unit)
            seen.add(unit.id)
    return passages


def cut_rows(
    script: str, rows: list[str], today: Container[str], inherited: Container[str]
) -> Iterator[tuple[str, list[str]]]:
    """Each anchor, and the rows below it whose ids are gone.

    A label needs a line below it, and rows without any text could not be known again.
    """
    anchor, lost = top_of(script), list[str]()
    for row in [*rows, ""]:
        row = row.removeprefix(CUT)
        if not row or row[:ID_LENGTH] in today:
            while lost and lost[-1][1] == LABEL:
                lost.pop()
            if any(cut[1] != LABEL and unit_of(cut[1:]).text for cut in lost):
                yield anchor, lost
            anchor, lost = row[:ID_LENGTH], []
        elif row[:ID_LENGTH] not in inherited:
            lost.append(CUT + row)
