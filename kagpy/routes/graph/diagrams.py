"""Writes the flow between scenes as Mermaid or DOT. Names and captions stay text in both."""

import re

from kagpy.errors import printable
from kagpy.routes.graph.scenes import Scene
from kagpy.wording import shortened

_CAPTION_WIDTH = 32


def title_of(scene: Scene) -> list[str]:
    """The label above the file, or the file alone."""
    file, star, label = printable(scene.name).partition("*")
    file = file.rpartition("scenario/")[2]
    return [star + label, file] if star else [file]


def caption_for(text: str) -> str:
    return shortened(printable(text), _CAPTION_WIDTH)


def as_mermaid(scenes: list[Scene]) -> str:
    def quoted(*lines: str) -> str:
        escaped = (re.sub(r"[^\w .,!?'/\x80-\U0010ffff]", _as_entity, line) for line in lines)
        return '"' + "<br>".join(escaped) + '"'

    ids = {scene.name: f"s{number}" for number, scene in enumerate(scenes)}
    lines = ["%% Drawn by kagpy graph", "flowchart TD"]
    lines.append("  classDef unreached stroke-dasharray: 4, opacity: 0.6")
    for scene in scenes:
        box = f"[{quoted(*title_of(scene))}]"
        style = "" if scene.is_reached else ":::unreached"
        lines.append(f"  {ids[scene.name]}{f'({box})' if scene.is_ending else box}{style}")
    for scene in scenes:
        for link in scene.links:
            label = f"|{quoted(caption_for(link.caption))}|" if link.caption else ""
            arrow = "-.->" if link.is_call else "-->"
            lines.append(f"  {ids[scene.name]} {arrow}{label} {ids[link.target]}")
    return "\n".join(lines) + "\n"


def _as_entity(found: re.Match[str]) -> str:
    return f"#{ord(found[0])};"


def as_dot(scenes: list[Scene]) -> str:
    def quoted(*lines: str) -> str:
        escaped = (re.sub(r'["\\]', r"\\\g<0>", line).replace("&", "&amp;") for line in lines)
        return '"' + "\\n".join(escaped) + '"'

    ids = {scene.name: f"s{number}" for number, scene in enumerate(scenes)}
    lines = [
        "// Drawn by kagpy graph",
        "digraph story {",
        '  node [shape=box fontname="sans-serif"]',
    ]
    lines.append('  edge [fontname="sans-serif" fontsize=11]')
    for scene in scenes:
        styles = ["rounded", "bold"] * scene.is_ending + ["dashed"] * (not scene.is_reached)
        style = f' style="{",".join(styles)}"' if styles else ""
        lines.append(f"  {ids[scene.name]} [label={quoted(*title_of(scene))}{style}]")
    for scene in scenes:
        for link in scene.links:
            looks = [f"label={quoted(caption_for(link.caption))}"] if link.caption else []
            looks += ["style=dashed"] * link.is_call
            edge = f"  {ids[scene.name]} -> {ids[link.target]} [{' '.join(looks)}]"
            lines.append(edge.removesuffix(" []"))
    return "\n".join([*lines, "}\n"])
