"""Draws the flow between scenes as SVG."""

from html import escape
from itertools import pairwise

from kagpy.routes.graph.layout import Box, lay_out
from kagpy.routes.graph.scenes import Link, Scene

_ROW, _LINE, _MARGIN = 52, 15, 24
_STYLE = """\
text { font: 12px monospace; text-anchor: middle; fill: #1d2733 }
text + text { fill: #66707c }
rect { fill: #e8effa; stroke: #4a6fa5 }
.ending rect { fill: #fdeccf; stroke: #b9770e; stroke-width: 2 }
.unreached rect { fill: #f4f4f4; stroke: #999; stroke-dasharray: 4 }
.signpost rect { fill: #fff; stroke: #c5ccd6 }
.caption rect { fill: #fff; stroke: none }
.arrow { fill: none; stroke: #66707c; marker-end: url(#head) }
.call { stroke-dasharray: 5 3 }"""
_HEAD = (
    '<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8"'
    ' orient="auto"><path d="M0 0L8 4L0 8z" fill="#66707c"/></marker>'
)


def as_svg(scenes: list[Scene]) -> str:
    layout = lay_out(scenes)
    left = min(box.x - box.width / 2 for box in layout.boxes) - _MARGIN
    width = max(box.x + box.width / 2 for box in layout.boxes) + _MARGIN - left
    height = (max(box.row for box in layout.boxes) + 2) * _ROW
    frame = f'width="{width:.0f}" height="{height}" viewBox="{left:.0f} 0 {width:.0f} {height}"'
    return "\n".join(
        [
            "<!-- Drawn by kagpy graph -->",
            f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>',
            f"<style>{_STYLE}</style>{_HEAD}",
            f'<path d="M{left:.0f} 0h{width:.0f}v{height}h-{width:.0f}z" fill="#fff"/>',
            *(_arrow(boxes, link) for boxes, link in layout.arrows),
            *(_box(box) for box in layout.boxes if box.lines),
            "</svg>\n",
        ]
    )


def _edges(box: Box) -> tuple[float, float]:
    middle, half = (box.row + 1) * _ROW, (len(box.lines) * _LINE + 8) / 2 * bool(box.lines)
    return middle - half, middle + half


def _arrow(boxes: list[Box], link: Link) -> str:
    path = f"M{boxes[0].x:.0f} {_edges(boxes[0])[1]:.0f}"
    for upper, lower in pairwise(boxes):
        start, end = _edges(upper)[1], _edges(lower)[0]
        middle = (start + end) / 2
        path += f"V{start:.0f}C{upper.x:.0f} {middle:.0f} {lower.x:.0f} {middle - 6:.0f}"
        path += f" {lower.x:.0f} {end:.0f}"
    return f'<path class="arrow{" call" * link.is_call}" d="{path}"/>'


def _box(box: Box) -> str:
    (top, bottom), scene = _edges(box), box.scene
    if scene:
        kind = "unreached" if not scene.is_reached else "ending" if scene.is_ending else "scene"
    else:
        kind = "signpost" if box.is_signpost else "caption"
    size = f'width="{box.width:.0f}" height="{bottom - top:.0f}"'
    corner = 14 if scene and scene.is_ending else 3
    rect = f'<rect x="{box.x - box.width / 2:.0f}" y="{top:.0f}" {size} rx="{corner}"/>'
    texts = [
        f'<text x="{box.x:.0f}" y="{top + number * _LINE:.0f}">{_xml(line)}</text>'
        for number, line in enumerate(box.lines, 1)
    ]
    return f'<g class="{kind}">{rect}{"".join(texts)}</g>'


def _xml(text: str) -> str:
    return escape(text.translate({0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}))
