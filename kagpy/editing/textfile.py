"""A text file as lines that remember their bytes, so that an edit touches nothing else."""

import codecs
import re

from attrs import define

from kagpy.compiler.files import Files
from kagpy.errors import KagpyError
from kagpy.syntax.scanner import split_lines

_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|\Z)")
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@define(eq=False)
class Row:
    text: str
    data: bytes
    end: str


class TextFile:
    """CP932 spells some characters in two ways, so text that is kept is never encoded again."""

    def __init__(
        self, files: Files, path: str, encodings: tuple[str, ...], unsaved: str | None = None
    ) -> None:
        """`unsaved` is an editor's text of the file, and that editor sees to its bytes."""
        self.path = path
        self.stored: bytes | None = None
        """What the disk held, if the file exists."""
        text, self._codec, self._mark = "", "utf-8", b""
        if unsaved is not None:
            text, self.stored = unsaved, unsaved.encode()
        elif (files.root / path).exists():
            text = self._read(files, encodings)
        self.rows = self._split(text, (self.stored or b"")[len(self._mark) :])
        self.original = self.lines()
        self._newline = next((row.end for row in self.rows if row.end), "\n")
        self.ends_open = bool(self.rows) and not self.rows[-1].end

    def _read(self, files: Files, encodings: tuple[str, ...]) -> str:
        try:
            text, codec = Files(files.root).read(self.path, encodings)
            self.stored = data = (files.root / self.path).read_bytes()
        except (KagpyError, OSError) as error:
            raise KagpyError(f"{self.path}: cannot be read: {error}") from None
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._codec = _MARKS.get(self._mark, codec)
        return text

    def _split(self, text: str, data: bytes) -> list[Row]:
        rows, position = [], 0
        for line, end in _LINE.findall(text):
            size = len(self._encoded(line))
            rows += [Row(line, data[position : position + size], end)] if line or end else []
            position += size + len(self._encoded(end))
        if position != len(data):
            raise KagpyError(f"{self.path}: its bytes cannot be kept. Save it as UTF-8.")
        return rows

    def _encoded(self, text: str) -> bytes:
        try:
            return text.encode(self._codec)
        except UnicodeEncodeError as error:
            lacking = ascii(text[error.start]) if "utf" in self._codec else text[error.start]
            raise KagpyError(f"{self.path} is in {self._codec}, which has no {lacking}") from None

    @property
    def is_unicode(self) -> bool:
        return "utf" in self._codec or (self.stored or b"").isascii()

    def lines(self) -> list[str]:
        return [row.text for row in self.rows]

    def replace(self, row: Row, start: int, end: int, text: str) -> None:
        first, last = (len(self._encoded(row.text[:column])) for column in (start, end))
        row.data = row.data[:first] + self._encoded(text) + row.data[last:]
        row.text = row.text[:start] + text + row.text[end:]

    def insert(self, position: int, lines: list[str]) -> list[Row]:
        rows = [Row(line, self._encoded(line), self._newline) for line in lines]
        self.rows[position:position] = rows
        return rows

    def rewrite(self, text: str) -> None:
        self.rows.clear()
        self.insert(0, split_lines(text))

    def to_bytes(self) -> bytes:
        ends = [self._encoded(row.end or self._newline) for row in self.rows]
        if ends and self.ends_open and self.rows[-1].text:
            ends[-1] = b""
        return self._mark + b"".join([r.data + e for r, e in zip(self.rows, ends, strict=True)])
