"""The units of the changed scripts in one list, as they were or as they are, while matched."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property

from kagpy.compiler.ids.units import LABEL, LANDMARKS, SCRIPT, Unit, keys_of, words_of
from kagpy.story.model import entry_id

FREE = -1
Pair = tuple[int, int]
"""An index among the old units, and one among the new."""
Section = tuple[str, list[Unit]]


class Side:
    """A scene runs from one landmark to the next. One stands at each end of the list."""

    def __init__(self, sections: list[Section]) -> None:
        self.units: list[Unit] = []
        for script, units in [*sections, ("", [])]:
            ways = "".join([unit.ways for unit in units if unit.sort == LABEL and not unit.text])
            self.units.append(Unit("", SCRIPT, "", script, ways=ways))
            self.units += [unit for unit in units if unit.text or unit.sort != LABEL]
        self.keys, self.words = keys_of(self.units), words_of(self.units)
        self.landmarks = [n for n, unit in enumerate(self.units) if unit.sort in LANDMARKS]
        self.partners = [FREE] * len(self.units)
        """The index of each unit on the other side."""
        self.free = list(range(len(self.units)))
        script, names = "", []
        for unit in (self.units[n] for n in self.landmarks[:-1]):
            script = unit.text if unit.sort == SCRIPT else script
            names.append(entry_id(script, unit.text if unit.sort == LABEL else ""))
        self.names = singles(names, self.landmarks[:-1])
        """Each landmark, by its entry."""

    @cached_property
    def sole_keys(self) -> dict[str, int]:
        return singles(self.keys, range(len(self.keys)))

    def is_landmark(self, index: int) -> bool:
        return self.units[index].sort in LANDMARKS

    def scene_of(self, index: int) -> range:
        """The units below the landmark at or above `index`."""
        after = bisect_left(self.landmarks, index + 1)
        return range(self.landmarks[after - 1] + 1, self.landmarks[after])

    def head_of(self, run: range) -> range:
        """What comes before the run's first landmark."""
        landmark = self.landmarks[bisect_left(self.landmarks, run.start)]
        return range(run.start, min(landmark, run.stop))

    def tail_of(self, run: range) -> range:
        return range(max(self.scene_of(run.stop - 1).start, run.start), run.stop)

    def has_landmark(self, run: range) -> bool:
        return self.head_of(run) != run

    def is_free(self, run: range) -> bool:
        return max(self.partners[run.start : run.stop], default=FREE) == FREE

    def keys_in(self, run: range) -> set[str]:
        return set(self.keys[run.start : run.stop])


def runs_of(indexes: list[int]) -> list[range]:
    starts = [b for a, b in zip([-2, *indexes], indexes, strict=False) if b != a + 1]
    stops = [a + 1 for a, b in zip(indexes, [*indexes[1:], -2], strict=False) if b != a + 1]
    return list(map(range, starts, stops, strict=True))


def join(old: Side, new: Side, pairs: Iterable[Pair]) -> bool:
    """Match the pairs, and tell whether there were any."""
    count = len(old.free)
    for i, j in pairs:
        old.partners[i], new.partners[j] = j, i
    for side in (old, new):
        partners = side.partners
        side.free = [n for n in side.free if partners[n] == FREE]
    return len(old.free) < count


def singles[Key: Hashable](keys: list[Key], indexes: Iterable[int]) -> dict[Key, int]:
    """Where each key stands that stands only once."""
    places = dict(zip(keys, indexes, strict=True))
    if len(places) < len(keys):
        for key in [key for key, count in Counter(keys).items() if count > 1]:
            del places[key]
    return places


def meetings[Key: Hashable](olds: dict[Key, int], news: dict[Key, int]) -> list[Pair]:
    return [(i, news[key]) for key, i in olds.items() if key in news]
