"""The sequence diff of one gap between lines that are already matched.

A usual diff picks one of the best alignments. This one finds them all, so that a pair on which
they differ can be left in doubt.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from kagpy.compiler.ids.likeness import ALIKE, NEAR, UNLIKE, is_telling, likely_pairs, likeness
from kagpy.compiler.ids.sides import Pair, Side
from kagpy.compiler.ids.units import FAMILIES, LANDMARKS, OPTION
from kagpy.runtime.positions import way_on

_SAME, _REWORDED, _RETAGGED, _SAME_SPEAKER = 16, 4, 2, 1
SMALL_GAP = 100
"""Up to this many pairs, every old unit is compared with every new one."""
_DRIFT = 4
"""How far a repeat may shift among its like, beyond the change in their number."""
_MOST_SPARE_REPEATS = 24
_MOST_TELLING_REPEATS = 3


class Gap(NamedTuple):
    old: range
    new: range
    is_held_before: bool
    is_held_after: bool
    """Whether the two sides are known to end at the same place."""


class Alignment(NamedTuple):
    possible: list[Pair]
    """The pairs of every best alignment."""
    supported: list[Pair]
    """Those that all of them have, and that are no chance meeting of common words."""
    near: list[Pair]
    """Lines that are too much changed to match, but too alike to pass over in silence."""


class Aligner:
    def __init__(self, old: Side, new: Side) -> None:
        self.old, self.new = old, new

    def align(self, gap: Gap) -> Alignment:
        if len(gap.old) == len(gap.new) and self._is_in_step(gap):
            pairs = list(zip(gap.old, gap.new, strict=True))
            return Alignment(pairs, pairs, [])
        weights, near = self._weigh(gap)
        possible = self._without_echoes(best_pairs(weights))
        return Alignment(possible, self._supported(undisputed(possible), gap), near)

    def reworded(self, i: int, j: int) -> int:
        """The likeness of two units' words."""
        return (
            likeness(self.old.words[i], self.new.words[j]) if self.is_comparable(i, j) else UNLIKE
        )

    def is_comparable(self, i: int, j: int) -> bool:
        old, new = self.old.units[i], self.new.units[j]
        return old.has_words and new.has_words and FAMILIES[old.sort] == FAMILIES[new.sort]

    def candidates(self, gap: Gap) -> set[Pair]:
        return {*self._equal_pairs(gap), *self._pairs_to_compare(gap)}

    def _is_retagged(self, i: int, j: int) -> bool:
        sort = self.old.units[i].sort
        return sort not in FAMILIES and sort == self.new.units[j].sort

    def _is_in_step(self, gap: Gap) -> bool:
        """Whether every unit has stayed in its place, at most a little changed."""
        old, new, old_keys, new_keys = self.old.units, self.new.units, self.old.keys, self.new.keys
        gone, come = set(), set()
        for i, j in zip(gap.old, gap.new, strict=True):
            if old_keys[i] != new_keys[j]:
                if self.reworded(i, j) != ALIKE and not self._is_retagged(i, j):
                    return False
            elif old[i].speaker == new[j].speaker:
                continue
            gone.add((old_keys[i], old[i].speaker))
            come.add((new_keys[j], new[j].speaker))
        return gone.isdisjoint(come)

    def _weigh(self, gap: Gap) -> tuple[dict[Pair, int], list[Pair]]:
        weights, near = dict.fromkeys(self._equal_pairs(gap), _SAME), []
        for i, j in self._pairs_to_compare(gap):
            if self.old.keys[i] == self.new.keys[j]:
                continue
            alike = self.reworded(i, j)
            if alike == ALIKE:
                weights[i, j] = _REWORDED
            elif alike == NEAR:
                near.append((i, j))
            elif self._is_retagged(i, j) and self._may_be_retagged(i, j):
                weights[i, j] = _RETAGGED
        for i, j in weights:
            weights[i, j] += _SAME_SPEAKER * (
                self.old.units[i].speaker == self.new.units[j].speaker
            )
        return weights, near

    def _may_be_retagged(self, i: int, j: int) -> bool:
        """A link with another target is the same link only if its caption still follows."""
        sort = self.old.units[i].sort
        if sort == OPTION:
            return self.old.keys[i + 1] == self.new.keys[j + 1]
        return sort not in LANDMARKS

    def _equal_pairs(self, gap: Gap) -> Iterator[Pair]:
        shared = self.old.keys_in(gap.old) & self.new.keys_in(gap.new)
        olds, news = (
            _places(self.old.keys, gap.old, shared),
            _places(self.new.keys, gap.new, shared),
        )
        for key in olds:
            places, spare = news[key], len(news[key]) - len(olds[key])
            if abs(spare) <= _MOST_SPARE_REPEATS:
                for n, i in enumerate(olds[key]):
                    first, last = n + min(spare, 0) - _DRIFT, n + max(spare, 0) + _DRIFT
                    yield from ((i, j) for j in places[max(first, 0) : last + 1])

    def _pairs_to_compare(self, gap: Gap) -> Iterator[Pair]:
        if len(gap.old) * len(gap.new) <= SMALL_GAP:
            return product(gap.old, gap.new)
        return likely_pairs(
            {i: self.old.units[i].text for i in gap.old},
            {j: self.new.units[j].text for j in gap.new},
        )

    def _without_echoes(self, pairs: list[Pair]) -> list[Pair]:
        """Of a line and its copies straight after it, nothing tells which is which: the first."""
        kept, claims, settled = [], Counter[int](), None
        for i, j in pairs:
            if settled != (i, j - 1) or not self.is_echo(j):
                kept.append((i, j))
                claims[j] += 1
                settled = (i, j) if claims[j] == 1 else None
            else:
                settled = i, j
        return kept

    def is_echo(self, j: int) -> bool:
        before, unit = self.new.units[j - 1], self.new.units[j]
        if not (before.node and unit.node) or self.new.keys[j - 1] != self.new.keys[j]:
            return False
        speaker = before.node.get("speakerRef", "")
        is_same_speaker = unit.node.get("speakerRef", speaker) == speaker
        return bool(is_same_speaker and way_on(before.node) == unit.node["id"])

    def _supported(self, pairs: list[Pair], gap: Gap) -> list[Pair]:
        """A common line needs a chain of close neighbours to a telling line or to an end."""
        before = (gap.old.start - 1, gap.new.start - 1) if gap.is_held_before else None
        after = (gap.old.stop, gap.new.stop) if gap.is_held_after else None
        supported, counts = set(), Counter([self.new.words[j] for _, j in pairs])
        for last, ordered in ((before, pairs), (after, pairs[::-1])):
            for pair in ordered:
                words = self.new.words[pair[1]]
                if (
                    (counts[words] <= _MOST_TELLING_REPEATS and is_telling(words))
                    or (last and self._are_close(*sorted([last, pair])))
                    or self._is_sole_tag(*pair)
                ):
                    supported.add(pair)
                    last = pair
        return sorted(supported)

    def _is_sole_tag(self, i: int, j: int) -> bool:
        """A tag with attributes that stands once before and once after, such as a minigame's."""
        unit, key = self.new.units[j], self.new.keys[j]
        if not (unit.sort.startswith("@") and unit.text and is_telling(key)):
            return False
        return (self.old.sole_keys.get(key), self.new.sole_keys.get(key)) == (i, j)

    def _are_close(self, first: Pair, second: Pair) -> bool:
        """They share a scene, and between them lines only came, or only went, or one of each."""
        removed, added = range(first[0] + 1, second[0]), range(first[1] + 1, second[1])
        if removed and added and len(removed) + len(added) > 2:
            return False
        return not (self.old.has_landmark(removed) or self.new.has_landmark(added))


def undisputed(pairs: list[Pair]) -> list[Pair]:
    """The pairs that share no unit with another."""
    if len(dict(pairs)) == len(pairs) == len({j for _, j in pairs}):
        return pairs
    olds, news = Counter([i for i, _ in pairs]), Counter([j for _, j in pairs])
    return [(i, j) for i, j in pairs if olds[i] == 1 == news[j]]


def _places(keys: list[str], within: range, wanted: set[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for index in [index for index in within if keys[index] in wanted]:
        places.setdefault(keys[index], []).append(index)
    return places


def best_pairs(weights: dict[Pair, int]) -> list[Pair]:
    """Every pair that some heaviest chain of rising pairs holds, in order."""
    pairs = sorted(weights)
    if all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(pairs)):
        return pairs
    ending = _heaviest_chains(weights)
    starting = _heaviest_chains({(-i, -j): weight for (i, j), weight in weights.items()})
    best = max(ending.values())
    return [(i, j) for i, j in pairs if ending[i, j] + starting[-i, -j] - weights[i, j] == best]


def _heaviest_chains(weights: dict[Pair, int]) -> dict[Pair, int]:
    """For each pair, the weight of the heaviest chain that ends with it."""
    chains = {}
    ends: list[float] = [float("-inf")]
    totals = [0]  # Both rise: totals[n] is the best of the chains that end at ends[n] or before.
    for i, j in sorted(weights, key=lambda pair: (pair[0], -pair[1])):
        place = bisect_left(ends, j)
        total = chains[i, j] = totals[place - 1] + weights[i, j]
        if place == len(ends) or ends[place] > j or totals[place] < total:
            beaten = bisect_right(totals, total, place)
            ends[place:beaten], totals[place:beaten] = [j], [total]
    return chains
