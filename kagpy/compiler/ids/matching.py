"""Finds which of today's units are those of the id file.

What is surest comes first: lines whose words stand once in the story, labels, runs of three,
whole scenes, and last of all lines that are merely alike. After each, the gaps are aligned.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kagpy.compiler.ids import labels, seeds
from kagpy.compiler.ids.alignment import Aligner, Alignment, Gap, undisputed
from kagpy.compiler.ids.heirs import find_heirs
from kagpy.compiler.ids.likeness import ALIKE, is_telling, likely_pairs, stands_out
from kagpy.compiler.ids.listing import CUT
from kagpy.compiler.ids.sides import FREE, Pair, Section, Side, join, runs_of
from kagpy.compiler.ids.twins import match_scenes
from kagpy.compiler.ids.units import SCRIPT, Unit

_MOST_ROUNDS = 6
_LEAST_SEARCHES, _SEARCHED_LINES = 8, 1_000_000
"""A line that was both moved and edited is checked against the whole story: but only so many."""


class Unsure(NamedTuple):
    """Pairs of an old unit, and a new one that did not get its id."""

    doubts: list[tuple[Unit, Unit]]
    heirs: list[tuple[Unit, Unit]]
    """Those that are likely enough to pass on a translation or a recording."""


def match(old: list[Section], new: list[Section], settled: list[str]) -> Unsure:
    """Give each new unit that matches an old one its id.

    `settled` has the keys of the scripts that have not changed. Cut passages end the `old`.
    """
    before, after = Side(old), Side(new)
    matching = _Matching(before, after, settled)
    matching.run()
    for unit, j in zip(before.units, before.partners, strict=True):
        if j != FREE:
            after.units[j].id = unit.id
    heirs = find_heirs(before, after, sum(len(units) + 1 for name, units in old if name != CUT))

    def units_of(pairs: dict[int, int]) -> list[tuple[Unit, Unit]]:
        return [(before.units[i], after.units[j]) for j, i in pairs.items()]

    doubts = matching.doubts() | {j: i for j, i in heirs.items() if before.partners[i] == FREE}
    return Unsure(units_of(doubts), units_of(heirs))


class _Matching:
    def __init__(self, old: Side, new: Side, settled: list[str]) -> None:
        self._old, self._new = old, new
        self._settled = settled
        self._aligner = Aligner(old, new)
        self._aligned: dict[Gap, Alignment] = {}
        self._suspects: list[Pair] = []

    def run(self) -> None:
        old, new = self._old, self._new
        join(old, new, seeds.unique_lines(old, new, self._settled))
        join(old, new, [(old.landmarks[-1], new.landmarks[-1])])
        match_scenes(old, new)
        self._fill_gaps()
        finders = seeds.unique_runs, seeds.unique_scenes, labels.relabelled_lines, self._moved_lines
        for find in finders:
            if old.free and new.free and join(old, new, find(old, new)):
                self._fill_gaps()

    def doubts(self) -> dict[int, int]:
        """For each new unit that may be an old one, the first such."""
        old, new = self._old, self._new
        pairs = [(i, j) for i, j in self._suspects if old.partners[i] == FREE == new.partners[j]]
        pairs.sort(reverse=True)
        return {j: i for i, j in pairs if new.words[j] or new.units[j].is_position}

    def _moved_lines(self, old: Side, new: Side) -> list[Pair]:
        olds = {i: old.words[i] for i in old.free if is_telling(old.words[i])}
        news = {j: new.words[j] for j in new.free if new.words[j]}
        alike = sorted({p for p in likely_pairs(olds, news) if self._aligner.reworded(*p) == ALIKE})
        self._suspects += alike
        settled = [key.rpartition("\t")[2] for key in self._settled] if alike else []
        all_old, all_new = old.words + settled, new.words + settled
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
                if (alignment := self._aligned.get(gap)) is None:
                    alignment = self._aligned[gap] = self._aligner.align(gap)
                    self._suspects += alignment.near
                possible |= dict.fromkeys(alignment.possible)
                supported.update(alignment.supported)
            sure = [pair for pair in undisputed(list(possible)) if pair in supported]
            sure = labels.without_stand_ins(self._old, self._new, sure)
            progress = join(self._old, self._new, sure)
            self._suspects += [pair for pair in possible if self._old.partners[pair[0]] == FREE]
            if not progress:
                return

    def _gaps(self) -> Iterator[Gap]:
        """Where a label or a move has parted the units around a run, each holds to its scene."""
        old, new = self._old, self._new
        new_runs = runs_of(new.free)
        starting = {run.start: run for run in new_runs}
        stopping = {run.stop: run for run in new_runs}
        for run in runs_of(old.free):
            above = old.partners[run.start - 1] if run.start else FREE
            before = starting.get(above + 1) if above != FREE else None
            after = stopping.get(old.partners[run.stop])
            ends_in_a_scene = not old.is_landmark(run.stop)
            if before and before == after and self._is_in_one_script(run, before):
                is_one_scene = not (old.has_landmark(run) or new.has_landmark(before))
                yield Gap(run, before, True, ends_in_a_scene or is_one_scene)
                if is_one_scene:
                    continue
            if before:
                was, now = old.head_of(run), new.head_of(before)
                yield Gap(was, now, True, old.is_landmark(was.stop) and new.is_landmark(now.stop))
            if after and ends_in_a_scene:
                was, now = old.tail_of(run), new.tail_of(after)
                is_held = old.is_landmark(was.start - 1) and new.is_landmark(now.start - 1)
                yield Gap(was, now, is_held, True)

    def _is_in_one_script(self, old: range, new: range) -> bool:
        units = self._old.units[old.start : old.stop] + self._new.units[new.start : new.stop]
        return SCRIPT not in [unit.sort for unit in units]
