"""A project as an editor has it at one moment, and how that editor spells places."""

from typing import NamedTuple
from urllib.parse import quote

from attrs import evolve, frozen

from kagpy.editing.symbols import Span
from kagpy.story.model import Json
from kagpy.syntax.scanner import split_lines

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Abilities(NamedTuple):
    """What the editor has said that it understands."""

    encoding: str
    markdown: bool
    nested_outline: bool
    related_places: bool
    versioned_edits: bool
    file_operations: list[str]


class Buffer(NamedTuple):
    uri: str
    version: int
    text: str

    def lines(self) -> list[str]:
        """With the empty line that an editor shows after the last line end."""
        return split_lines(self.text.removeprefix("\ufeff") + "\r\n")


@frozen
class Snapshot:
    project: str
    root_uri: str
    abilities: Abilities
    buffers: dict[str, Buffer]
    """The open scripts, by their paths in the project."""

    def to_json(self) -> list[object]:
        return [self.project, self.root_uri, self.abilities, self.buffers]

    @classmethod
    def from_json(cls, project: str, uri: str, able: list[object], buffers: Json) -> Snapshot:
        made = {script: Buffer._make(fields) for script, fields in buffers.items()}
        return cls(project, uri, Abilities._make(able), made)

    def only(self, script: str) -> Snapshot:
        return evolve(self, buffers={script: self.buffers[script]})

    def texts(self) -> dict[str, str]:
        return {script: buffer.text for script, buffer in self.buffers.items()}

    def uri(self, path: str) -> str:
        """An open script goes by the very spelling that the editor gave it."""
        return self.buffers[path].uri if path in self.buffers else f"{self.root_uri}/{quote(path)}"

    def column(self, line: str, units: int) -> int:
        """kagpy counts characters, and an editor code units. Inside a character is before it."""
        codec, size = _CODECS[self.abilities.encoding]
        return len(line.encode(codec, "replace")[: units * size].decode(codec, "ignore"))

    def position(self, number: int, line: str, column: int) -> Json:
        """`number` counts from 1."""
        codec, size = _CODECS[self.abilities.encoding]
        units = len(line[:column].encode(codec, "surrogatepass")) // size
        return {"line": max(number - 1, 0), "character": units}

    def range(self, number: int, line: str, start: int, end: int) -> Json:
        first, last = (self.position(number, line, column) for column in (start, end))
        return {"start": first, "end": last}

    def location(self, span: Span, lines: list[str]) -> Json:
        place = self.range(span.line, line_of(lines, span.line), span.start, span.end)
        return {"uri": self.uri(span.file), "range": place}


def line_of(lines: list[str], number: int) -> str:
    return lines[number - 1] if 0 < number <= len(lines) else ""
