"""Carries the ids of the id file over to today's units, and words the file anew."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path

from kagpy.compiler.ids import listing
from kagpy.compiler.ids.cuts import Passage, cut_rows, passages_in, top_of
from kagpy.compiler.ids.former import FORMER, Former, former_ids, former_section
from kagpy.compiler.ids.listing import (
    CUT,
    ID_LENGTH,
    Listing,
    ids_in,
    keys_in,
    live,
    rows_of,
    unit_of,
)
from kagpy.compiler.ids.minting import mint_ids
from kagpy.compiler.ids.units import LABEL, Scripts, Unit, keys_of

ID_FILE = "kagpy.ids"
RELEASE_FOLDER = "kagpy-releases"
_LEAST_PASSAGE = 3
"""Fewer cut lines than this are known again only word for word."""
Kept = Mapping[str, Callable[[], list[Unit]]]
"""For each script, what works out its units. That is slow, and seldom needed."""


class Ledger:
    """Only `save` touches the file."""

    def __init__(
        self, units: Scripts, kept: Kept, path: Path, stored: str, listed: Listing
    ) -> None:
        """The `kept` scripts have their ids: those that are `listed`, if any are."""
        self._units = units.copy()
        self._kept = kept
        self.path = path
        self.doubts: list[tuple[Unit, Unit]] = []
        """An old unit, and one of today's that may be it but has a new id."""
        self._stored = stored
        """What the id file held."""
        self._listed = listed
        self._former_rows = listed.pop(FORMER, [])
        self._heirs: list[tuple[Unit, Unit]] = []
        self._copies: list[tuple[Unit, Unit]] = []
        """A line that was cut just now, and the one that is left with its words."""
        self._standing: set[str] = set()
        """The scripts whose rows are right as they are."""
        self._old: Scripts = {}

    @cached_property
    def scripts(self) -> Scripts:
        return {script: self._units_of(script) for script in sorted({*self._units, *self._kept})}

    @property
    def former(self) -> Former:
        return former_ids(self._former_rows, self._heirs + self._copies)

    def stands_for(self, stored: str) -> bool:
        """Whether nobody else has changed the id file since this was made."""
        return stored == self._stored or stored == self.text()

    def give_ids(self, is_elsewhere: Callable[[str], bool]) -> set[str]:
        """Return the kept scripts whose ids cannot stay after all.

        `is_elsewhere` tells the scripts that were not compiled this time, yet are not gone.
        """
        self._standing = {s for s in self._listed if not self._is_compiled(s) and is_elsewhere(s)}
        if self._listed:
            self._standing |= {*self._kept, *filter(self._adopt, self._units)}
        self._old = {
            script: [unit_of(row) for row in live(rows)]
            for script, rows in self._listed.items()
            if script not in self._standing
        }
        if self._listed:
            self._match()
            self._find_copies()
            self._drop_shared_ids()
        self._mint()
        return self._kept.keys() - self._standing if self._listed else set()

    def text(self, forget_cuts: bool = False) -> str:
        """The id file as it should be now."""
        return listing.render_ids(self.sections(forget_cuts))

    def sections(self, forget_cuts: bool = False) -> Listing:
        cuts = {} if forget_cuts else self._cuts()
        sections: Listing = {}
        for script in sorted({*self._listed, *self._units, *self._kept}):
            rows = self.rows(script)
            if cuts:
                woven = (r for row in rows for r in (row, *cuts.get(row[:ID_LENGTH], ())))
                rows = [*cuts.get(top_of(script), ()), *woven]
            if rows:
                sections[script] = rows
        return sections | former_section(self.former, sections)

    def rows(self, script: str) -> list[str]:
        """As they should be now, but for its cut passages."""
        if script in self._standing:
            return live(self._listed.get(script, []))
        return rows_of(self._units_of(script))

    def save(self, forget_cuts: bool = False) -> None:
        """Update the id file, in one step. One that is up to date is not touched."""
        text = self.text(forget_cuts)
        if not self.path.is_file() or listing.read_text(self.path) != text:
            listing.write_text(self.path, text)

    def _units_of(self, script: str) -> list[Unit]:
        if script not in self._units and script in self._kept:
            self._units[script] = self._kept[script]()
        return self._units.get(script, [])

    def _is_compiled(self, script: str) -> bool:
        return script in self._units or script in self._kept

    def _changed(self) -> list[str]:
        return sorted(self._units.keys() - self._standing - self._kept.keys())

    def _adopt(self, script: str) -> bool:
        """Take the ids as they are listed, if the script has not changed."""
        units, rows = self._units[script], live(self._listed.get(script, []))
        if len(units) != len(rows):
            return False
        for unit, row in zip(units, rows, strict=True):
            unit.id = "" if unit.sort == LABEL else row[:ID_LENGTH]
        if rows_of(units) == rows:
            return script in self._listed or not units
        for unit in units:
            unit.id = ""
        return False

    def _match(self) -> None:
        new = [(script, self._units[script]) for script in self._changed()]
        if not new:
            return
        from kagpy.compiler.ids.matching import match

        passages = passages_in(self._listed)
        old = [(script, _once_each(units)) for script, units in sorted(self._old.items())]
        old += [(CUT, units) for _, units in passages if _is_long(units)]
        self.doubts, self._heirs = match(old, new, [*chain(*self._settled_keys.values())])
        if passages:
            self._take_back(passages, new)

    def _take_back(self, passages: list[Passage], new: list[tuple[str, list[Unit]]]) -> None:
        from kagpy.compiler.ids.detours import found_again, put_back

        given = set(self._ids_of(self._changed()))
        passages = [Passage(at, [u for u in units if u.id not in given]) for at, units in passages]
        gone = [passage.units for passage in passages]
        for old, unit in [*put_back(passages, new), *found_again(gone, self._holders_of(gone))]:
            if not unit.id and old.id not in given:
                unit.id = old.id
                given.add(old.id)
        self.doubts = [(old, unit) for old, unit in self.doubts if not unit.id]
        self._heirs = [(old, unit) for old, unit in self._heirs if not unit.id]

    def _find_copies(self) -> None:
        """A line may be pasted first and cut later. Its copy keeps an id that saves may hold."""
        lasting = {*self._ids_of(self._changed()), *(old.id for old, _ in self._heirs)}
        gone = [
            [*run]
            for units in self._old.values()
            for is_gone, run in groupby(units, lambda unit: unit.id not in lasting)
            if is_gone
        ]
        if gone := [units for units in gone if any(unit.has_words for unit in units)]:
            from kagpy.compiler.ids.detours import found_again

            pairs = found_again(gone, self._holders_of(gone))
            self._copies = [(a, b) for a, b in pairs if b.has_words and b.id not in ("", a.id)]

    @cached_property
    def _settled_keys(self) -> dict[str, list[str]]:
        settled = sorted(filter(self._is_compiled, self._standing))
        return {script: keys_in(self.rows(script)) for script in settled}

    def _holders_of(self, gone: list[list[Unit]]) -> list[tuple[str, list[Unit]]]:
        """The changed scripts, and the others that have any of these words."""
        keys = set(keys_of([unit for unit in chain(*gone) if unit.has_words]))
        others = [s for s, held in self._settled_keys.items() if not keys.isdisjoint(held)]
        holders = [(script, self._units[script]) for script in self._changed()]
        return holders + [(script, [*map(unit_of, self.rows(script))]) for script in others]

    def _drop_shared_ids(self) -> None:
        """After a merge two lines may both have a claim to an id. Neither gets it."""
        ids = self._ids_of(filter(self._is_compiled, {*self._standing, *self._units}))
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
        changed = self._changed()
        if changed:
            taken = {r.lstrip(CUT)[:ID_LENGTH] for rows in self._listed.values() for r in rows}
            taken.update(*self.former.values())
            for script in changed:
                salt = ID_FILE if script in self._listed else ""
                mint_ids(script, self._units[script], taken, salt)

    def _cuts(self) -> dict[str, list[str]]:
        """The rows of cut passages, by their anchors."""
        cuts: dict[str, list[str]] = {}
        today: set[str] = set()
        inherited = {old.id for old, _ in self._heirs}
        for script, rows in sorted(self._listed.items()):
            if script in self._standing and len(live(rows)) == len(rows):
                continue
            today = today or set(self._ids_of({*self._standing, *self._units}))
            for anchor, lost in cut_rows(script, rows, today, inherited):
                cuts.setdefault(anchor, []).extend(lost)
        return cuts

    def _ids_of(self, scripts: Iterable[str]) -> list[str]:
        ids = []
        for script in scripts:
            if script in self._standing:
                ids += ids_in(self._listed.get(script, []))
            else:
                ids += [unit.id for unit in self._units[script] if unit.id]
        return ids


def _once_each(units: list[Unit]) -> list[Unit]:
    """Both sides of a conflict may list the same row, or the same label."""
    return list({(unit.id, unit.text): unit for unit in units}.values())


def _is_long(passage: list[Unit]) -> bool:
    return sum([unit.sort != LABEL for unit in passage]) >= _LEAST_PASSAGE
