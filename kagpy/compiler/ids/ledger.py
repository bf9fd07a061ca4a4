"""Carries the ids of the id file over to today's units, and words the file anew."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from kagpy.compiler.ids import listing
from kagpy.compiler.ids.former import FORMER, Former, former_ids, former_section
from kagpy.compiler.ids.listing import CUT, ID_LENGTH, Listing, rows_of, unit_of
from kagpy.compiler.ids.minting import mint_ids
from kagpy.compiler.ids.units import LABEL, Scripts, Unit, keys_of

ID_FILE = "kagpy.ids"
RELEASE_FOLDER = "kagpy-releases"
_LEAST_PASSAGE = 3
"""Fewer lines than this are not remembered once they are cut."""


class Ledger:
    """Only `save` touches the file."""

    def __init__(self, scripts: Scripts, path: Path, stored: str, listed: Listing) -> None:
        self.scripts = scripts
        self.path = path
        self.doubts: list[tuple[Unit, Unit]] = []
        """An old unit, and one of today's that may be it but has a new id."""
        self._stored = stored
        """What the id file held."""
        self._listed = listed
        self._former_rows = listed.pop(FORMER, [])
        self._heirs: list[tuple[Unit, Unit]] = []
        self._standing: set[str] = set()
        """The scripts whose rows are right as they are."""
        self._old: Scripts = {}

    @property
    def former(self) -> Former:
        return former_ids(self._former_rows, self._heirs)

    def stands_for(self, stored: str) -> bool:
        """Whether nobody else has changed the id file since this was made."""
        return stored == self._stored or stored == self.text()

    def give_ids(self, kept: set[str], is_elsewhere: Callable[[str], bool]) -> None:
        """The units of the `kept` scripts have theirs already.

        `is_elsewhere` tells the scripts that were not compiled this time, yet are not gone.
        """
        scripts = self.scripts
        self._standing = {s for s in self._listed if s not in scripts and is_elsewhere(s)}
        self._standing |= {script for script in scripts if script in kept or self._adopt(script)}
        self._old = {
            script: [unit_of(row) for row in _live(rows)]
            for script, rows in self._listed.items()
            if script not in self._standing
        }
        if self._listed:
            self._match()
            self._drop_shared_ids()
        self._mint()

    def text(self, forget_cuts: bool = False) -> str:
        """The id file as it should be now."""
        return listing.render_ids(self.sections(forget_cuts))

    def sections(self, forget_cuts: bool = False) -> Listing:
        cuts = {} if forget_cuts else self._cuts()
        sections: Listing = {}
        for script in sorted({*self._listed, *self.scripts}):
            if script in self._standing:
                rows = _live(self._listed.get(script, []))
            else:
                rows = rows_of(self.scripts.get(script, []))
            if cuts:
                woven = (r for row in rows for r in (row, *cuts.get(row[:ID_LENGTH], ())))
                rows = [*cuts.get(f"[{script}", ()), *woven]
            if rows:
                sections[script] = rows
        return sections | former_section(self.former, sections)

    def save(self, forget_cuts: bool = False) -> None:
        """Update the id file, in one step. One that is up to date is not touched."""
        text = self.text(forget_cuts)
        if not self.path.is_file() or listing.read_text(self.path) != text:
            listing.write_text(self.path, text)

    def _adopt(self, script: str) -> bool:
        """Take the ids as they are listed, if the script has not changed."""
        units, rows = self.scripts[script], _live(self._listed.get(script, []))
        if len(units) != len(rows):
            return False
        for unit, row in zip(units, rows, strict=True):
            unit.id = "" if unit.sort == LABEL else row[:ID_LENGTH]
        if rows_of(units) == rows:
            return script in self._listed
        for unit in units:
            unit.id = ""
        return False

    def _match(self) -> None:
        new = sorted([item for item in self.scripts.items() if item[0] not in self._standing])
        if not new:
            return
        from kagpy.compiler.ids.matching import match

        old = [(script, _once_each(units)) for script, units in sorted(self._old.items())]
        old += [(CUT, passage) for passage in self._cut_passages()]
        settled = [self.scripts[script] for script in self._standing if script in self.scripts]
        keys = [key for units in settled for key in keys_of(units)]
        self.doubts, self._heirs = match(old, new, keys)

    def _cut_passages(self) -> list[list[Unit]]:
        """A merge can leave a line both cut and listed, and then it is not cut."""
        passages = [
            [unit_of(row[1:]) for row in passage]
            for rows in self._listed.values()
            for is_cut, passage in groupby(rows, lambda row: row[0] == CUT)
            if is_cut
        ]
        if not passages:
            return []
        live = {row[:ID_LENGTH] for rows in self._listed.values() for row in rows}
        return [[unit for unit in passage if unit.id not in live] for passage in passages]

    def _drop_shared_ids(self) -> None:
        """After a merge two lines may both have a claim to an id. Neither gets it."""
        ids = [unit.id for units in self.scripts.values() for unit in units if unit.id]
        if len(set(ids)) == len(ids):
            return
        counts = Counter(ids)
        for script, units in self.scripts.items():
            for unit in units:
                if unit.id and counts[unit.id] > 1:
                    self.doubts.append((Unit(unit.id, unit.sort, unit.speaker, unit.text), unit))
                    unit.id = ""
                    self._standing.discard(script)

    def _mint(self) -> None:
        """The salt keeps a new line from the id that its words had when the file was first made."""
        changed = sorted([script for script in self.scripts if script not in self._standing])
        if changed:
            taken = {r.lstrip(CUT)[:ID_LENGTH] for rows in self._listed.values() for r in rows}
            for script in changed:
                salt = ID_FILE if script in self._listed else ""
                mint_ids(script, self.scripts[script], taken, salt)

    def _cuts(self) -> dict[str, list[str]]:
        """The rows of cut passages, by the id that they follow, or by `[` and their script."""
        cuts: dict[str, list[str]] = {}
        today: set[str] = set()
        for script, rows in sorted(self._listed.items()):
            if script in self._standing and len(_live(rows)) == len(rows):
                continue
            today = today or self._ids_in_use()
            anchor, lost = f"[{script}", list[str]()
            for row in [*rows, ""]:
                if not row or row[:ID_LENGTH] in today:
                    if len(lost) >= _LEAST_PASSAGE:
                        cuts.setdefault(anchor, []).extend(_passage(lost, today))
                    anchor, lost = row[:ID_LENGTH], []
                else:
                    lost.append(row)
        return {anchor: rows for anchor, rows in cuts.items() if rows}

    def _ids_in_use(self) -> set[str]:
        elsewhere = [self._listed[s] for s in self._standing if s not in self.scripts]
        ids = {row[:ID_LENGTH] for rows in elsewhere for row in _live(rows) if row[0] != LABEL}
        return ids | {unit.id for units in self.scripts.values() for unit in units if unit.id}


def _live(rows: list[str]) -> list[str]:
    return [row for row in rows if row[0] != CUT]


def _once_each(units: list[Unit]) -> list[Unit]:
    """Both sides of a conflict may list the same row."""
    if len({unit.id or unit for unit in units}) == len(units):
        return units
    return list({(unit.id, unit.text) if unit.id else unit: unit for unit in units}.values())


def _passage(lost: list[str], today: set[str]) -> list[str]:
    """The rows marked as cut, if they are enough to know again. A label needs a line below it."""
    rows = [row.removeprefix(CUT) for row in lost]
    rows = [row for row in rows if row[:ID_LENGTH] not in today]
    while rows and rows[-1][0] == LABEL:
        rows.pop()
    is_enough = sum([row[0] != LABEL for row in rows]) >= _LEAST_PASSAGE
    return [CUT + row for row in rows] if is_enough else []
