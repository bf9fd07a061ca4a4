"""Finds which of today's units are those of the id file.

What is surest comes first: lines whose words stand once in the story, labels, runs of three, and
last of all lines that are merely alike. After each, the gaps between the matches are aligned.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from kagpy.compiler.ids.alignment import Aligner, Gap, Pair, undisputed
from kagpy.compiler.ids.likeness import ALIKE, is_telling, likely_pairs, stands_out
from kagpy.compiler.ids.units import LABEL, LANDMARKS, SCRIPT, Landmarks, Unit

Key = TypeVar("Key", bound=Hashable)
Section = tuple[str, list[Unit]]

_FREE = -1
_MOST_ROUNDS = 6
_LEAST_SEARCHES, _SEARCHED_LINES = 8, 1_000_000
"""A line that was both moved and edited is checked against the whole story: but only so many."""


def match(old: list[Section], new: list[Section], settled: list[str]) -> list[tuple[Unit, Unit]]:
    """Give each new unit that matches an old one its id. Return the doubtful pairs, old first.

    `settled` has the keys of the scripts that have not changed.
    """
    matching = _Matching(_joined(old), _joined(new), settled)
    matching.run()
    for unit, j in zip(matching.old, matching.new_of, strict=True):
        if j != _FREE:
            matching.new[j].id = unit.id
    return [(matching.old[i], matching.new[j]) for j, i in matching.doubts().items()]


def _joined(sections: list[Section]) -> list[Unit]:
    units = []
    for script, own in sections:
        units += [Unit("", SCRIPT, "", script), *own]
    return [*units, Unit("", SCRIPT, "", "")]


def _singles(keys: list[Key], indexes: Iterable[int]) -> dict[Key, int]:
    """Where each key stands that stands only once."""
    places = dict(zip(keys, indexes, strict=True))
    if len(places) < len(keys):
        for key in [key for key, count in Counter(keys).items() if count > 1]:
            del places[key]
    return places


def _meetings(olds: dict[Key, int], news: dict[Key, int]) -> list[Pair]:
    return [(i, news[key]) for key, i in olds.items() if key in news]


class _Matching(Aligner):
    def __init__(self, old: list[Unit], new: list[Unit], settled: list[str]) -> None:
        super().__init__(old, new)
        self.new_of, self.old_of = [_FREE] * len(old), [_FREE] * len(new)
        self._settled = settled
        self._free_old, self._free_new = list(range(len(old))), list(range(len(new)))
        self._aligned: dict[Gap, tuple[list[Pair], list[Pair]]] = {}
        self._suspects: list[Pair] = []

    def run(self) -> None:
        self._join(self._unique_lines())
        self._join(self._landmarks())
        self._fill_gaps()
        for seeds in (self._moved_labels, self._unique_runs, self._moved_lines):
            if self._free_old and self._free_new and self._join(seeds()):
                self._fill_gaps()

    def doubts(self) -> dict[int, int]:
        """For each new unit that may be an old one, the first such."""
        pairs = sorted([pair for pair in self._suspects if self._are_free(*pair)], reverse=True)
        return {j: i for i, j in pairs if self.new[j].has_words or self.new[j].is_position}

    def _are_free(self, i: int, j: int) -> bool:
        return self.new_of[i] == _FREE == self.old_of[j]

    def _join(self, pairs: list[Pair]) -> bool:
        new_of, old_of = self.new_of, self.old_of
        for i, j in pairs:
            new_of[i], old_of[j] = j, i
        if pairs:
            self._free_old = [i for i in self._free_old if new_of[i] == _FREE]
            self._free_new = [j for j in self._free_new if old_of[j] == _FREE]
        return bool(pairs)

    def _unique_lines(self) -> list[Pair]:
        """A short line may have been cut here and written afresh there, unless it has company."""
        olds = _singles(self.old_keys, range(len(self.old)))
        news = _singles(self.new_keys, range(len(self.new)))
        for key in news.keys() & self._settled:
            del news[key]
        words = self.old_words
        found = {i: news[key] for key, i in olds.items() if key in news and words[i]}
        return [
            (i, j)
            for i, j in found.items()
            if found.get(i + 1) == j + 1 or found.get(i - 1) == j - 1 or is_telling(words[i])
        ]

    def _landmarks(self) -> list[Pair]:
        """The top of each script, and each label that has its name and script still."""

        def names(units: list[Unit], free: list[int]) -> dict[tuple[str, str], int]:
            script, keys, marks = "", [], [n for n in free if units[n].sort in LANDMARKS]
            for unit in (units[n] for n in marks):
                script = unit.text if unit.sort == SCRIPT else script
                keys.append((script, unit.text if unit.sort == LABEL else ""))
            return _singles(keys, marks)

        pairs = _meetings(names(self.old, self._free_old), names(self.new, self._free_new))
        return self._unless_contradicted(pairs)

    def _moved_labels(self) -> list[Pair]:
        def names(units: list[Unit], free: list[int]) -> dict[str, int]:
            labels = [n for n in free if units[n].sort == LABEL]
            return _singles([units[n].text for n in labels], labels)

        pairs = _meetings(names(self.old, self._free_old), names(self.new, self._free_new))
        return self._unless_contradicted(pairs)

    def _unless_contradicted(self, pairs: list[Pair]) -> list[Pair]:
        """Renumbering gives a label's name to another scene, as that scene's lines show."""
        return [
            (i, j)
            for i, j in pairs
            if self.old[i].sort == SCRIPT
            or _first_partner(i, self.old_marks, self.new_of, self.new_marks) in (_FREE, j)
            or _first_partner(j, self.new_marks, self.old_of, self.old_marks) == i
        ]

    def _unique_runs(self) -> list[Pair]:
        """Three units in a row, with words in two, that stand so only once among the leftovers."""

        def runs(keys: list[str], free: list[int]) -> dict[tuple[str, ...], int]:
            middles = [b for a, b, c in zip(free, free[1:], free[2:], strict=False) if c == a + 2]
            return _singles([(keys[n - 1], keys[n], keys[n + 1]) for n in middles], middles)

        shared = {self.old_keys[i] for i in self._free_old}
        news = [j for j in self._free_new if self.new_keys[j] in shared]
        shared = {self.new_keys[j] for j in news}
        olds = [i for i in self._free_old if self.old_keys[i] in shared]
        pairs = _meetings(runs(self.old_keys, olds), runs(self.new_keys, news))
        return [(i, j) for i, j in pairs if sum(u.has_words for u in self.old[i - 1 : i + 2]) > 1]

    def _moved_lines(self) -> list[Pair]:
        olds = {i: self.old_words[i] for i in self._free_old if is_telling(self.old_words[i])}
        news = {j: self.new_words[j] for j in self._free_new if self.new_words[j]}
        alike = sorted({p for p in likely_pairs(olds, news) if self.reworded(*p) == ALIKE})
        self._suspects += alike
        all_old, all_new = self.old_words + self._settled, self.new_words + self._settled
        searches = max(_SEARCHED_LINES // len(all_old), _LEAST_SEARCHES)
        pairs: list[Pair] = []
        for i, j in undisputed(alike):
            if pairs[-1:] == [(i - 1, j - 1)]:
                pairs.append((i, j))
            elif searches:
                searches -= 1
                pairs += [(i, j)] * stands_out(olds[i], news[j], all_old, all_new)
        return pairs

    def _fill_gaps(self) -> None:
        """A run of units may lie in two gaps, and a pair stands only if no other disputes it."""
        for _ in range(_MOST_ROUNDS):
            possible: dict[Pair, None] = {}
            supported: set[Pair] = set()
            for gap in self._gaps():
                if gap not in self._aligned:
                    alignment = self.align(gap)
                    self._aligned[gap] = alignment.possible, alignment.supported
                    self._suspects += alignment.near
                possible |= dict.fromkeys(self._aligned[gap][0])
                supported.update(self._aligned[gap][1])
            progress = self._join([p for p in undisputed(list(possible)) if p in supported])
            self._suspects += [pair for pair in possible if self.new_of[pair[0]] == _FREE]
            if not progress:
                return

    def _gaps(self) -> Iterator[Gap]:
        """Where the units around a run are neighbours no more, each holds to its own scene."""
        new_runs = _runs(self._free_new)
        starting = {run.start: run for run in new_runs}
        stopping = {run.stop: run for run in new_runs}
        for run in _runs(self._free_old):
            before = starting.get(self.new_of[run.start - 1] + 1) if run.start else None
            after = stopping.get(self.new_of[run.stop])
            is_in_a_scene = self.old[run.stop].sort not in LANDMARKS
            if before and before == after and self._is_in_one_script(run, before):
                is_one_scene = not (self.old_marks.any_in(run) or self.new_marks.any_in(before))
                yield Gap(run, before, True, is_one_scene or is_in_a_scene)
                continue
            if before:
                old, new = self.old_marks.head_of(run), self.new_marks.head_of(before)
                ends = self.old[old.stop].sort, self.new[new.stop].sort
                yield Gap(old, new, True, all(end in LANDMARKS for end in ends))
            if after and is_in_a_scene:
                old, new = self.old_marks.tail_of(run), self.new_marks.tail_of(after)
                ends = self.old[old.start - 1].sort, self.new[new.start - 1].sort
                yield Gap(old, new, all(end in LANDMARKS for end in ends), True)

    def _is_in_one_script(self, old: range, new: range) -> bool:
        units = self.old[old.start : old.stop] + self.new[new.start : new.stop]
        return SCRIPT not in [unit.sort for unit in units]


def _runs(indexes: list[int]) -> list[range]:
    starts = [b for a, b in zip([-2, *indexes], indexes, strict=False) if b != a + 1]
    stops = [a + 1 for a, b in zip(indexes, [*indexes[1:], -2], strict=False) if b != a + 1]
    return list(map(range, starts, stops))


def _first_partner(label: int, marks: Landmarks, partners: list[int], others: Landmarks) -> int:
    """The landmark above the partner of the first matched unit of a label's scene."""
    scene = marks.head_of(range(label + 1, len(partners)))
    return next((others.above(partners[n]) for n in scene if partners[n] != _FREE), _FREE)
