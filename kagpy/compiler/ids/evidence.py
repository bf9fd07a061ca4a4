"""Weighs what speaks for and against an old scene being a new one."""

from collections import Counter
from functools import cache
from itertools import islice
from typing import NamedTuple

from kagpy.compiler.ids.alignment import SMALL_GAP
from kagpy.compiler.ids.likeness import kinship
from kagpy.compiler.ids.scenes import Scene, same_ways

_ANCHOR, _NAME, _SCRIPT, _NEIGHBOUR = 6, 5, 2, 1
_WAY = 3
"""For or against, in and out. So one outweighs a name or a place, and it takes two for both."""
_STAND_IN = 4
"""Against an edit, if there are no fewer scenes with the old words and no more with the new."""
_MOST_WAYS = 64
"""So many of a hub's ways are weighed."""


class _Change(NamedTuple):
    edits: int
    keeps_half: bool


class Evidence:
    def __init__(self, olds: dict[str, Scene], news: dict[str, Scene]) -> None:
        self._olds, self._news = olds, news
        self._gain = Counter(now.wording for now in news.values() if not now.partner)
        """For each wording, how many more scenes have it now."""
        self._gain.subtract(was.wording for was in olds.values() if not was.partner)
        self.same_ways, self._change = cache(same_ways), cache(_change)

    def is_enough(self, was: Scene, now: Scene) -> bool:
        """The ways can do without words. Words and a place only choose between rivals."""
        way_in, way_out = self._ways(was, now)
        if way_in > 0 and (way_out > 0 or (was.label == now.label and not way_out)):
            return True
        return way_in + way_out + _marks(was, now) > 0 and self._change(was, now).keeps_half

    def score(self, was: Scene, now: Scene) -> int:
        neighbours = (was.above, now.above), (was.below, now.below)
        place = _SCRIPT * (was.script == now.script)
        place += _NEIGHBOUR * sum(bool(a and b and a.partner is b) for a, b in neighbours)
        edits = self._change(was, now).edits
        if edits and self._gain[was.wording] >= 0 >= self._gain[now.wording]:
            edits += _STAND_IN
        return sum(self._ways(was, now)) + _marks(was, now) + place - edits

    def _ways(self, was: Scene, now: Scene) -> list[int]:
        sources = [(s, s.partner) for s in islice(was.sources.values(), _MOST_WAYS) if s.partner]
        sources += [(s.partner, s) for s in islice(now.sources.values(), _MOST_WAYS) if s.partner]
        ways_in = {(was.entry, now.entry) in self.same_ways(*pair) for pair in sources}
        ways_out = {self._are_one(*pair) for pair in islice(self.same_ways(was, now), _MOST_WAYS)}
        return [_WAY * ((True in found) - (False in found)) for found in (ways_in, ways_out)]

    def _are_one(self, old: str, new: str) -> bool | None:
        """None while that is not known. The scenes of an unchanged script are on neither side."""
        was, now = self._olds.get(old), self._news.get(new)
        if not (was and now):
            return old == new
        return was.partner is now if was.partner or now.partner else None


def _marks(was: Scene, now: Scene) -> int:
    return _NAME * (was.label == now.label != "") + _ANCHOR * was.shares_anchor(now)


def _change(was: Scene, now: Scene) -> _Change:
    """A line that is reworded is one edit, and counts as kept."""
    if was.wording == now.wording:
        return _Change(0, True)
    old, new = Counter(was.wording), Counter(now.wording)
    gone, come = [*(old - new).elements()], [*(new - old).elements()]
    reworded = 0
    if len(gone) * len(come) <= SMALL_GAP:
        reworded = min(len(come), sum(any(kinship(a, b) for _, b in come) for _, a in gone))
    kept = old.total() - len(gone) + reworded
    return _Change(len(gone) + len(come) - reworded or 1, 2 * kept >= min(old.total(), new.total()))
