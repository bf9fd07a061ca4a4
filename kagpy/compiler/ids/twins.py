"""Tells which scene is which, also where many read alike, as those made from one template do.

Words cannot tell such twins apart, and a name or a place can pass from one to another. So all the
evidence is weighed, above all the jumps that lead in and out, from the sure scenes outwards.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from kagpy.compiler.ids.evidence import Evidence
from kagpy.compiler.ids.labels import kept_labels, moved_labels
from kagpy.compiler.ids.scenes import Scene, scenes_of
from kagpy.compiler.ids.sides import FREE, Pair, Side, join

_MOST_RIVALS = 32
"""More scenes than this with one name, or one wording, are told by their ways alone."""


def match_scenes(old: Side, new: Side) -> None:
    """Match the landmarks. Where the evidence leaves only a name, that is evidence for others."""
    olds, news = scenes_of(old), scenes_of(new)
    join(old, new, _plain(olds, news))
    starting = {now.index: now for now in news.values()}

    def weigh() -> None:
        for was in olds.values():
            if now := starting.get(old.partners[was.index]):
                was.partner, now.partner = now, was
        if not any(all(scene.partner for scene in side.values()) for side in (olds, news)):
            _Pairing(olds, news).run(new)
        join(old, new, [(was.index, was.partner.index) for was in olds.values() if was.partner])

    weigh()
    if join(old, new, kept_labels(old, new)) | join(old, new, moved_labels(old, new)):
        weigh()


def _plain(olds: dict[str, Scene], news: dict[str, Scene]) -> Iterator[Pair]:
    """The namesakes that need no weighing.

    One with its words and its place is itself wherever the links now lead, unless a twin has come
    or gone.
    """
    astray = {(olds.get(entry) or news[entry]).wording for entry in olds.keys() ^ news.keys()}
    for was, now in ((was, news[entry]) for entry, was in olds.items() if entry in news):
        if (
            not was.label
            or was.shares_anchor(now)
            or ((was.place, was.wording) == (now.place, now.wording) and was.wording not in astray)
        ):
            yield was.index, now.index


class _Pairing:
    def __init__(self, olds: dict[str, Scene], news: dict[str, Scene]) -> None:
        self._olds, self._news = olds, news
        self._evidence = Evidence(olds, news)
        self._rivals: dict[Scene, dict[Scene, None]] = defaultdict(dict)
        """For a scene of either side, those of the other that it may be."""
        self._stirred: dict[Scene, None] = {}
        """The old scenes of which something new is known."""

    def run(self, new: Side) -> None:
        """A scene waits for one that leads to it, until nothing else is left to do."""
        waiting = [was for was in self._olds.values() if not was.partner]
        self._meet_the_likes(waiting, new)
        for was in self._olds.values():
            if was.partner:
                self._meet_along_ways(was, was.partner)
        self._stirred = dict.fromkeys(waiting)
        self._settle_stirred()
        for was in sorted(waiting, key=lambda was: -max(self._scores(was).values(), default=0)):
            self._settle(was, is_patient=False)
            self._settle_stirred()

    def _settle_stirred(self) -> None:
        while self._stirred:
            stirred, self._stirred = self._stirred, {}
            for was in stirred:
                self._settle(was, is_patient=True)

    def _scores(self, was: Scene) -> dict[Scene, int]:
        rivals = () if was.partner else self._rivals[was]
        return {now: self._evidence.score(was, now) for now in rivals if not now.partner}

    def _settle(self, was: Scene, is_patient: bool) -> None:
        if is_patient and not was.is_led_to:
            return
        now, score = _sole_best(self._scores(was)), self._evidence.score
        if not now or (is_patient and not now.is_led_to) or not self._evidence.is_enough(was, now):
            return
        claims = {old: score(old, now) for old in self._rivals[now] if not old.partner}
        if _sole_best(claims) is was:
            was.partner, now.partner = now, was
            self._meet_along_ways(was, now)
            self._stir_around(was, now)

    def _stir_around(self, was: Scene, now: Scene) -> None:
        olds = [was.above, was.below, *was.sources.values(), *self._rivals[now]]
        olds += [self._olds.get(entry) for _, entry in was.ways]
        news = [now.below, *self._rivals[was], *(self._news.get(entry) for _, entry in now.ways)]
        olds += [old for new in news if new and not new.partner for old in self._rivals[new]]
        self._stirred |= dict.fromkeys(old for old in olds if old and not old.partner)

    def _meet(self, olds: list[Scene], news: list[Scene]) -> None:
        olds, news = ([scene for scene in side if not scene.partner] for side in (olds, news))
        if max(len(olds), len(news)) <= _MOST_RIVALS:
            for was, now in product(olds, news):
                if bool(was.label) == bool(now.label):
                    self._rivals[was][now] = self._rivals[now][was] = None

    def _meet_the_likes(self, waiting: list[Scene], new: Side) -> None:
        groups: dict[object, tuple[list[Scene], list[Scene]]] = defaultdict(lambda: ([], []))
        for was in waiting:
            anchored = [] if was.anchor == FREE else [new.scene_of(was.anchor)]
            for key in _likes(was) + anchored:
                groups[key][0].append(was)
        for now in (now for now in self._news.values() if not now.partner):
            for key in [*_likes(now), now.span]:
                groups[key][1].append(now)
        for olds, news in groups.values():
            self._meet(olds, news)

    def _meet_along_ways(self, was: Scene, now: Scene) -> None:
        """What a pair leads to, and what leads to it, may be pairs too."""
        for old, new in self._evidence.same_ways(was, now):
            if old in self._olds and new in self._news:
                self._meet([self._olds[old]], [self._news[new]])
        self._meet([*was.sources.values()], [*now.sources.values()])


def _likes(scene: Scene) -> list[object]:
    """What it may share with its partner. One with a matched line need not look far."""
    wide = [scene.wording, f"*{scene.label}", scene.script] if scene.anchor == FREE else []
    return [scene.entry, *wide]


def _sole_best(scores: dict[Scene, int]) -> Scene | None:
    most = max(scores.values(), default=0)
    best = [scene for scene, score in scores.items() if score == most]
    return best[0] if len(best) == 1 else None
