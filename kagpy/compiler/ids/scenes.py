"""The scenes of one side, and the ways that lead from one to another."""

from collections.abc import Iterator
from functools import cached_property

from kagpy.compiler.ids.sides import FREE, Side, meetings, singles
from kagpy.compiler.ids.units import CAPTION, FAMILIES, OPTION, STOP


class Scene:
    def __init__(self, side: Side, entry: str, index: int) -> None:
        self.side, self.entry, self.index = side, entry, index
        self.script, _, self.label = entry.partition("*")
        self.span = side.scene_of(index)
        self.ways = list(self._ways())
        """In order, each entry that it leads to, after the words of its option if it has one."""
        self.sources: dict[str, Scene] = {}
        """The scenes that lead to it, by their entries."""
        self.above: Scene | None = None
        self.below: Scene | None = None
        self.partner: Scene | None = None

    @cached_property
    def wording(self) -> tuple[tuple[str, str], ...]:
        """Each unit's speaker and key.

        A stop comes and goes with the end of the script, and some tags spell a label's name.
        """
        units, keys = self.side.units, self.side.keys
        kept = [n for n in self.span if units[n].sort not in (STOP, OPTION, "call")]
        return tuple([(units[n].speaker, keys[n]) for n in kept])

    @cached_property
    def anchor(self) -> int:
        """The partner of its first matched unit."""
        partners = self.side.partners
        return next((partners[n] for n in self.span if partners[n] != FREE), FREE)

    @property
    def place(self) -> list[str]:
        return [scene.entry for scene in (self.above, self.below) if scene]

    @property
    def is_led_to(self) -> bool:
        """Whether a scene that leads to it, or runs on into it, has a partner yet."""
        return any(scene and scene.partner for scene in self.sources.values() or [self.above])

    def shares_anchor(self, other: Scene) -> bool:
        return self.anchor in other.span and other.anchor in self.span

    def _ways(self) -> Iterator[tuple[str, str]]:
        for unit in self.side.units[self.index : self.span.stop]:
            if unit.ways:
                caption = unit.text if FAMILIES.get(unit.sort) == CAPTION else ""
                for way in unit.ways.split("\t")[1:]:
                    yield caption, self.script + way if way.startswith("*") else way


def scenes_of(side: Side) -> dict[str, Scene]:
    """By their entries."""
    scenes = {entry: Scene(side, entry, index) for entry, index in side.names.items()}
    starting = {scene.index: scene for scene in scenes.values()}
    for scene in scenes.values():
        if (below := starting.get(scene.span.stop)) and below.label:
            scene.below, below.above = below, scene
        for _, entry in scene.ways:
            if entry in scenes:
                scenes[entry].sources[scene.entry] = scene
    return scenes


def same_ways(one: Scene, other: Scene) -> dict[tuple[str, str], None]:
    """If the two are one scene, where each of its ways leads in the one and in the other.

    Options go by their words and the rest by their order. A jump that only one of them has
    may spell out what the other does by running on.
    """

    def by_caption(scene: Scene) -> dict[str, int]:
        return singles([caption for caption, _ in scene.ways], range(len(scene.ways)))

    def rest(scene: Scene, named: set[int]) -> list[str]:
        entries = [entry for n, (_, entry) in enumerate(scene.ways) if n not in named]
        return entries + ([scene.below.entry] if scene.below else [])

    named = {i: j for i, j in meetings(by_caption(one), by_caption(other)) if one.ways[i][0]}
    pairs = [(one.ways[i][1], other.ways[j][1]) for i, j in named.items()]
    pairs += zip(rest(one, {*named}), rest(other, {*named.values()}), strict=False)
    return dict.fromkeys(pairs[: max(len(one.ways), len(other.ways))])
