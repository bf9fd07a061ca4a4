"""Converts between kagpy's columns, which count characters, and an editor's code units."""

from lsprotocol import types

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Columns:
    def __init__(self, encoding: str | None) -> None:
        self._codec, self._unit = _CODECS[encoding or "utf-16"]

    def units(self, line: str, column: int) -> int:
        return len(line[:column].encode(self._codec, "surrogatepass")) // self._unit

    def column(self, line: str, units: int) -> int:
        """A position inside a character counts as before it."""
        data = line.encode(self._codec, "replace")
        return len(data[: units * self._unit].decode(self._codec, "ignore"))

    def range(self, number: int, line: str, start: int, end: int) -> types.Range:
        """`number` counts from 1."""
        ends = [types.Position(max(number - 1, 0), self.units(line, c)) for c in (start, end)]
        return types.Range(*ends)


def line_of(lines: list[str], number: int) -> str:
    return lines[number - 1] if 0 < number <= len(lines) else ""
