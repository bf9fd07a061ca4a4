"""Tells what today's story does with the saves of a release."""

from collections import Counter

import orjson

from kagpy.compiler.ids.migrations import names_of
from kagpy.compiler.ids.releases import SavePoint, lost_points
from kagpy.runtime.positions import Positions
from kagpy.story.model import MIGRATIONS, Story, entry_id

EXACT, MIGRATES, BREAKS = "exact", "migrates", "breaks"
_WHOSE = {"wait": "", "call": "  (saves inside this call)", "option": "  (saves that show this)"}


def fates_of(story: Story, points: list[SavePoint]) -> dict[SavePoint, str]:
    fates, positions = dict.fromkeys(points, EXACT), Positions(story)
    for point in lost_points(story, points):
        fates[point] = MIGRATES if positions.migration(point.position) else BREAKS
    return fates


class Changes:
    def __init__(self, story: Story, released: list[SavePoint], today: list[SavePoint]) -> None:
        self.fates = fates_of(story, released)
        self.counts = Counter(self.fates.values())
        self._story = story
        self._today = {point.id: point for point in today}

    def lines(self, name: str, with_exact: bool) -> list[str]:
        lines = [
            self._line(point, fate)
            for point, fate in self.fates.items()
            if with_exact or fate != EXACT
        ]
        if cures := self.suggestions():
            lines += ["", "To let those saves go on, add this to kagpy.toml, and check each label:"]
            lines += ["", f"[migrations.{_quoted(name)}]"]
            lines += [f"{_quoted(scene)} = {_quoted(entry)}" for scene, entry in cures.items()]
        exact, migrate, broken = (self.counts[fate] for fate in (EXACT, MIGRATES, BREAKS))
        totals = f"Save points of {name}: {exact} exact, {migrate} migrate, {broken} break"
        return [*lines, "", totals] if lines else [totals]

    def suggestions(self) -> dict[str, str]:
        """For each scene with a break, the label that is now above what is left of it.

        If nothing is left, that of what followed it in its script, or else of what went before.
        """
        homes: dict[str, str] = {}
        for point in self.fates:
            if now := self._today.get(point.id):
                entry = entry_id(now.file, now.label)
                if entry in self._story.entries:
                    homes.setdefault(names_of(point)[1], entry)
        scenes = {names_of(point)[1]: point.file for point in self.fates}
        for ordered in (reversed(scenes), iter(scenes)):
            nearest: dict[str, str] = {}
            for scene in ordered:
                if home := homes.get(scene) or nearest.get(scenes[scene]):
                    homes[scene] = nearest[scenes[scene]] = home
        broken = [names_of(point)[1] for point, fate in self.fates.items() if fate == BREAKS]
        start = self._story.start["entryRef"]
        return {s: s if s in self._story.entries else homes.get(s) or start for s in broken}

    def _line(self, point: SavePoint, fate: str) -> str:
        line = f"{fate:8}  {point.file}:{point.line}  {point.text}"
        if fate == MIGRATES:
            return f"{line}  -> {self._story.tables[MIGRATIONS][point.position]}"
        now = self._today.get(point.id) if fate == EXACT else None
        return f"{line}  -> {now.file}:{now.line}" if now else line + _WHOSE[point.role]


def _quoted(text: str) -> str:
    """A JSON string is a TOML string too."""
    return orjson.dumps(text).decode()
