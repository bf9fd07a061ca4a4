"""Finds, for a line that matching has left in doubt, the old line that it most likely is.

A save must not rest on a guess, so such a line gets a new id. A translation or a recording may, as
it is flagged and someone looks at it again. See `former`.
"""

from itertools import pairwise, product

from kagpy.compiler.ids.alignment import SMALL_GAP, Aligner, Gap, best_pairs
from kagpy.compiler.ids.likeness import kinship, likely_pairs
from kagpy.compiler.ids.sides import FREE, Pair, Side, runs_of
from kagpy.compiler.ids.units import CAPTION, FAMILIES, LABEL, OPTION, TEXT

Weights = dict[Pair, int]
_FRAMEWORK = ("choice", OPTION, *FAMILIES)
"""Without words these mark no place: they shift about when a menu is compiled in another way."""


def find_heirs(old: Side, new: Side, stop: int) -> dict[int, int]:
    """For each new line that has one, its old line. Those from `stop` on were cut earlier."""
    lines = [j for j in new.free if new.words[j]]
    heirs, found = _Heirs(old, new, stop), dict[int, int]()
    for weights in heirs.in_moved_scenes() + heirs.in_place() if lines else ():
        for i, j in best_pairs(weights):
            if new.words[j]:
                found.setdefault(j, i)
    for j in lines:
        # The first of a line and its copy keeps the id, but either may be the copy.
        first = found.get(j - 1, new.partners[j - 1])
        if first != FREE and heirs.aligner.is_echo(j):
            found.setdefault(j, first)
    return heirs.within_scenes([j for j in lines if j not in found], {*found.values()}) | found


class _Heirs:
    def __init__(self, old: Side, new: Side, stop: int) -> None:
        self._old, self._new, self._stop = old, new, stop
        self.aligner = Aligner(old, new)

    def in_place(self) -> list[Weights]:
        """The stretches of a scene that follow the same matched unit, or come before the same."""
        old, new = self._old, self._new
        starting = {run.start: run for run in _stretches(new)}
        stopping = {run.stop: run for run in starting.values()}
        found = []
        for run in (run for run in _stretches(old) if run.start < self._stop):
            above, below = old.partners[run.start - 1], old.partners[run.stop]
            after = starting.get(above + 1) if above != FREE else None
            before = None if old.is_landmark(run.stop) else stopping.get(below)
            found += [self._weigh(run, other) for other in dict.fromkeys((after, before)) if other]
        return found

    def in_moved_scenes(self) -> list[Weights]:
        """A short scene that is both moved and renamed has nothing left but its words."""
        olds = {scene: text for scene, text in _loose(self._old).items() if scene < self._stop}
        news = _loose(self._new)
        is_few = len(olds) * len(news) <= SMALL_GAP
        fits = []
        for i, j in product(olds, news) if is_few else set(likely_pairs(olds, news)):
            before, after = self._old.scene_of(i), self._new.scene_of(j)
            weights = self._weigh(before, after)
            shared = {b: weights[a, b] for a, b in best_pairs(weights) if self._new.words[b]}
            sizes = olds[i].count("\n"), news[j].count("\n")
            if 2 * len(shared) >= min(sizes):
                is_named = self._old.keys[i] == self._new.keys[j]
                fit = sum(shared.values()), is_named, -sum(sizes), self._company(i, j), -i, -j
                fits.append((fit, i, j, weights))
        found = []
        for _, i, j, weights in sorted(fits, key=lambda fit: fit[0], reverse=True):
            if i in olds and j in news:
                del olds[i], news[j]
                found.append(weights)
        return found

    def within_scenes(self, lines: list[int], taken: set[int]) -> dict[int, int]:
        """A short line may have gone up or down its scene with no neighbour, word for word."""
        old, new = self._old, self._new
        left: dict[tuple[int, str], list[int]] = {}
        for i in old.free if lines else ():
            if old.words[i] and i < self._stop and i not in taken:
                left.setdefault((old.partners[old.scene_of(i).start - 1], old.words[i]), []).append(
                    i
                )
        found = {}
        for j in lines:
            same = left.get((new.scene_of(j).start - 1, new.words[j]), [])
            if (first := next((i for i in same if self._weight(i, j)), None)) is not None:
                found[j] = first
                same.remove(first)
        return found

    def _company(self, i: int, j: int) -> int:
        """How many of its two neighbours a scene still has."""
        old, new = self._old, self._new
        above = old.partners[old.scene_of(i - 1).start - 1] == new.scene_of(j - 1).start - 1
        return above + (old.partners[old.scene_of(i).stop] == new.scene_of(j).stop)

    def _weigh(self, before: range, after: range) -> Weights:
        old, new, weights = self._old, self._new, {}
        for i, j in self.aligner.candidates(Gap(before, after, False, False)):
            if old.partners[i] == FREE == new.partners[j] and (weight := self._weight(i, j)):
                weights[i, j] = weight
        return weights

    def _weight(self, i: int, j: int) -> int:
        """A link's words are plain text once it is no longer part of a `choice`."""
        old, new = self._old.units[i], self._new.units[j]
        is_alike = old.speaker == new.speaker and self.aligner.is_comparable(i, j)
        if is_alike or ({old.sort, new.sort} == {TEXT, CAPTION} and old.text and new.text):
            return kinship(old.text, new.text)
        return not old.has_words and self._old.keys[i] == self._new.keys[j]


def _stretches(side: Side) -> list[range]:
    """The runs that have a free line, from one label or matched unit to the next."""
    loose = {
        n for n, unit in enumerate(side.units) if unit.sort in _FRAMEWORK and not side.words[n]
    }
    runs = runs_of(sorted(loose.union(side.free).difference(side.landmarks)))
    return [run for run in runs if any(side.words[run.start : run.stop])]


def _loose(side: Side) -> dict[int, str]:
    """By label, the words of each scene that has neither that nor any of its lines matched."""
    found = {}
    for label, stop in pairwise(side.landmarks):
        if side.partners[label] == FREE and side.units[label].sort == LABEL:
            lines = [n for n in range(label, stop) if side.words[n]]
            if lines and all(side.partners[n] == FREE for n in lines):
                found[label] = "".join([f"{side.words[n]}\n" for n in lines])
    return found
