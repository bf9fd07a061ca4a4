"""Sets the text of the stage's message windows in rows, with its styles and ruby."""

import colorsys
import re
from itertools import groupby

from attrs import Factory, define, frozen
from rich.cells import cell_len
from rich.color import Color, parse_rgb_hex
from rich.style import Style
from rich.text import Text

from kagpy.errors import printable
from kagpy.preview.cues import graph_text
from kagpy.preview.questions import is_caption
from kagpy.preview.wrapping import rows_of
from kagpy.runtime.interpreter import State
from kagpy.runtime.session import Session
from kagpy.story.model import Json
from kagpy.wording import one_line

_DARKEST = 0.6
"""The least lightness that can be read on the message window."""
_ALIGNMENTS = {"center": 0.5, "right": 1.0}
_MOST_CHARACTERS = 50_000


@frozen
class Span:
    """A run, or its part on one line."""

    text: str
    run: Json
    style: Style
    is_typed: bool
    """Only the current window's text is."""


@frozen
class Row:
    text: Text
    start: int
    """How many characters of the page come before it."""
    indent: int
    readings: list[tuple[int, int, str]]
    """For each ruby reading: the character that it appears with, its column, and its text."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def height(self) -> int:
        return 1 + bool(self.readings)

    def lines(self, typed: int) -> list[Text]:
        """How it looks when `typed` characters of the page have appeared."""
        above = Text(style="dim")
        for start, column, reading in self.readings:
            if start < typed:
                above.append(" " * (column - above.cell_len) + reading)
        shown = Text(" " * self.indent) + self.text[: max(typed - self.start, 0)]
        return [above, shown] if self.readings else [shown]


@define
class Page:
    lines: list[list[Span]] = Factory(list)

    @property
    def spans(self) -> list[Span]:
        return [span for line in self.lines for span in line]

    def rows(self, width: int) -> list[Row]:
        """The whole page is wrapped before it is typed, so that no word jumps to the next row."""
        rows: list[Row] = []
        for line in self.lines:
            start = rows[-1].end if rows else 0
            whole = Text.assemble(*((span.text, span.style) for span in line))
            align = _ALIGNMENTS.get(line[0].run["style"].get("align"), 0) if line else 0
            rubies = _rubies(line)
            at = 0
            for text in rows_of(whole, width):
                indent = max(int((width - text.cell_len) * align), 0)
                own = [(a - at, b - at, r) for a, b, r in rubies if at <= a < at + len(text)]
                readings = _placed(own, text.plain, indent, width)
                readings = [(start + at + first, column, r) for first, column, r in readings]
                rows.append(Row(text, start + at, indent, readings))
                at += len(text)
        return rows


def page_of(session: Session) -> Page:
    """Every window that shows, the current one last. Links that fill a line are the menu's."""
    stage = session.stage
    offered = stage.live_options() if session.state is State.CHOICE_WAIT else []
    links = {option["id"] for option in offered}
    page = Page()
    for key in sorted(stage.texts, key=lambda key: (key == stage.window, key)):
        layer = stage.layer(key)
        if key.startswith("fore/") and layer["visible"]:
            lines = _lines(_newest(stage.texts[key]), layer.get("font", {}), key == stage.window)
            lines = [line for line in lines if not is_caption(_linked(line), links)]
            worded = [n for n, line in enumerate(lines) if any(s.text.strip() for s in line)]
            page.lines += lines[worded[0] : worded[-1] + 1] if worded else []
    return page


def _newest(runs: list[Json]) -> list[Json]:
    """A runaway loop may have written millions of characters, all to be wrapped at each line."""
    length = 0
    for index in reversed(range(len(runs))):
        length += len(runs[index]["text"])
        if length > _MOST_CHARACTERS:
            return runs[index:]
    return runs


def readable(color: object) -> Color | None:
    """A colour for the dark message window. Greys that are too dark become its own."""
    if not isinstance(color, str) or not re.fullmatch("#[0-9a-fA-F]{6}", color):
        return None
    hue, lightness, saturation = colorsys.rgb_to_hls(*parse_rgb_hex(color[1:]).normalized)
    if saturation < 0.1 and lightness < _DARKEST:
        return None
    parts = colorsys.hls_to_rgb(hue, max(lightness, _DARKEST), saturation)
    return Color.from_rgb(*(round(part * 255) for part in parts))


def _lines(runs: list[Json], font: Json, is_typed: bool) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for run in runs:
        if "at" in run and lines[-1]:
            lines.append([])
        style = _style(run, font)
        text = graph_text(run["graph"]) if "graph" in run else run["text"]
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if part:
                lines[-1].append(Span(printable(part), run, style, is_typed))
    return lines


def _style(run: Json, font: Json) -> Style:
    """The window's own colour suits the game's window, not the terminal's."""
    look, link = run["style"], run.get("link")
    return Style(
        color=None if look.get("color") == font.get("color") else readable(look.get("color")),
        bold=look.get("bold") is True or None,
        italic=look.get("italic") is True or None,
        dim="graph" in run or None,
        reverse="mark" in look or None,
        underline=bool(link) or None,
        meta={"story_option": link} if link else None,
    )


def _linked(line: list[Span]) -> list[tuple[str, object]]:
    return [(span.text, span.run.get("link")) for span in line]


def _rubies(line: list[Span]) -> list[tuple[int, int, str]]:
    """Where each reading's characters start and end. Neighbours share one, as a word does."""
    rubies, start = [], 0
    for has_ruby, group in groupby(line, lambda span: "ruby" in span.run):
        spans = list(group)
        end = start + sum(len(span.text) for span in spans)
        if has_ruby:
            rubies.append((start, end, one_line("".join([str(s.run["ruby"]) for s in spans]))))
        start = end
    return rubies


def _placed(
    rubies: list[tuple[int, int, str]], text: str, indent: int, width: int
) -> list[tuple[int, int, str]]:
    """Centre each reading over its characters, as far as its neighbours and the edges allow."""
    placed, free = [], 0
    for start, end, reading in rubies:
        size = cell_len(reading)
        centred = indent + cell_len(text[:start]) + (cell_len(text[start:end]) - size) // 2
        column = max(min(centred, width - size), free)
        placed.append((start, column, reading))
        free = column + size + 1
    return placed
