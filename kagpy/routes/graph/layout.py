"""Sets scenes out in rows, so that every arrow points down.

A link that goes back, or far down, ends at a signpost with its target's name. That keeps arrows
short, and the cost in step with the story.
"""

from collections.abc import Iterator
from itertools import pairwise

from attrs import Factory, define
from rich.cells import cell_len

from kagpy.routes.graph.diagrams import caption_for, title_of
from kagpy.routes.graph.scenes import Link, Scene

_LONGEST = 8
"""In rows. Scenes stand in every second row, and captions between them."""
_CELL, _PADDING, _GAP = 7.4, 18, 16


@define(eq=False)
class Box:
    """A scene, a caption, a signpost, or with no lines a bend in an arrow."""

    row: int
    lines: list[str]
    scene: Scene | None = None
    is_signpost: bool = False
    x: float = 0
    above: list[Box] = Factory(list)

    @property
    def width(self) -> float:
        return max(map(cell_len, self.lines)) * _CELL + _PADDING if self.lines else 0


@define
class Layout:
    boxes: list[Box]
    arrows: list[tuple[list[Box], Link]]


@define
class _Clump:
    """Boxes side by side, centred on where they want to be."""

    boxes: list[Box]
    sum_of_x: float
    width: float

    @property
    def left(self) -> float:
        return self.sum_of_x / len(self.boxes) - self.width / 2

    def join(self, other: _Clump) -> None:
        self.boxes += other.boxes
        self.sum_of_x += other.sum_of_x
        self.width += other.width


def lay_out(scenes: list[Scene]) -> Layout:
    order = _downwards(scenes)
    places = {scene.name: number for number, scene in enumerate(order)}
    boxes = {scene.name: Box(0, title_of(scene), scene) for scene in scenes}
    forward = [(s, k) for s in order for k in s.links if places[k.target] > places[s.name]]
    for scene, link in forward:
        source, target = boxes[scene.name], boxes[link.target]
        is_stray = not scene.is_reached and order[places[link.target]].is_reached
        if not (is_stray or (link.is_call and target.row)):
            target.row = max(target.row, source.row + 2)
    layout = Layout(list(boxes.values()), [])
    for scene in order:
        for link in scene.links:
            _add_arrow(layout, boxes[scene.name], link, boxes[link.target])
    _place(layout.boxes)
    return layout


def _downwards(scenes: list[Scene]) -> list[Scene]:
    """Each scene before those that it leads to, but for the links that close a circle."""
    by_name, seen, done = {scene.name: scene for scene in scenes}, set(), []
    for root in scenes:
        stack: list[tuple[Scene, Iterator[Link]]] = []
        if root.name not in seen:
            seen.add(root.name)
            stack.append((root, reversed(root.links)))
        while stack:
            link = next((link for link in stack[-1][1] if link.target not in seen), None)
            if link is None:
                done.append(stack.pop()[0])
            else:
                seen.add(link.target)
                stack.append((by_name[link.target], reversed(by_name[link.target].links)))
    return done[::-1]


def _add_arrow(layout: Layout, source: Box, link: Link, target: Box) -> None:
    if not 0 < target.row - source.row <= _LONGEST:
        sign = "↑ " if target.row <= source.row else "↓ "
        target = Box(source.row + 2, [sign + target.lines[0], *target.lines[1:]], is_signpost=True)
        layout.boxes.append(target)
    between = [Box(row, []) for row in range(source.row + 1, target.row)]
    between[0].lines = [caption_for(link.caption)] if link.caption else []
    layout.boxes += between
    layout.arrows.append(([source, *between, target], link))
    for upper, lower in pairwise(layout.arrows[-1][0]):
        lower.above.append(upper)


def _place(boxes: list[Box]) -> None:
    """Each box goes as near to under its sources as its neighbours allow."""
    rows: dict[int, list[Box]] = {}
    for box in boxes:
        rows.setdefault(box.row, []).append(box)
    for _, row in sorted(rows.items()):
        for box in row:
            box.x = sum(upper.x for upper in box.above) / max(len(box.above), 1)
        clumps: list[_Clump] = []
        for box in sorted(row, key=lambda box: box.x):
            clumps.append(_Clump([box], box.x, box.width + _GAP))
            while len(clumps) > 1 and clumps[-2].left + clumps[-2].width > clumps[-1].left:
                clumps[-2].join(clumps.pop())
        for clump in clumps:
            left = clump.left
            for box in clump.boxes:
                box.x, left = left + (box.width + _GAP) / 2, left + box.width + _GAP
