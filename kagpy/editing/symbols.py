"""The things that a project names, and the places that name them."""

import re
from typing import NamedTuple

from kagpy.syntax.tokens import CODE, SPEAKER_TAG, Attribute, Tag, Token

LABEL, FILE, MACRO, CHARACTER, VARIABLE = KINDS = "label", "file", "macro", "character", "variable"
ASSET, FACE = "asset", "face"
"""These are found too, but cannot be renamed."""
_EQUALS = re.compile(r"[^=]*=")


class Symbol(NamedTuple):
    kind: str
    name: str
    """A variable's has its scope, as in `f.coins`. A file's is its path."""
    owner: str = ""
    """A label's script, if it is known, or a face's character."""

    def __str__(self) -> str:
        forms = {LABEL: f"{self.owner}*{self.name}", MACRO: f"[{self.name}]"}
        return forms.get(self.kind, self.name)


class Span(NamedTuple):
    """Lines count from 1, and columns from 0, in characters."""

    file: str
    line: int
    start: int
    end: int


class Mention(NamedTuple):
    symbol: Symbol
    span: Span
    defines: bool = False
    """For a variable, whether it is assigned here."""
    doubt: str = ""
    """Why the place cannot be rewritten. The symbol's name is then a regular expression."""
    code: str = ""
    """The expression, if the place is a computed target."""


class Written(NamedTuple):
    """A value, with the way back to its characters in the file."""

    text: str
    file: str
    line: int
    column: int
    """The value starts no earlier than this."""
    source: str
    """The whole line."""
    is_computed: bool = False

    def part(self, start: int, end: int | None = None) -> Written:
        column = self.span(start, start + 1).start if start else self.column
        return self._replace(text=self.text[start:end], column=column)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Quotes, escapes and dropped spaces stand in the line, but not in the value."""
        end = len(self.text) if end is None else min(end, len(self.text))
        if below := self.text.count("\n", 0, start):
            left = self.text.rindex("\n", 0, start) + 1
            return Span(self.file, self.line + below, start - left, end - left)
        first = position = self.column
        for number, character in enumerate(self.text[:end]):
            position = max(self.source.find(character, position), position) + 1
            first = position - 1 if number <= start else first
        return Span(self.file, self.line, first, position)


def written(file: str, lines: list[str], token: Token, attribute: Attribute) -> Written:
    assert isinstance(token.item, Tag)
    source, column = lines[token.line - 1], token.column + attribute.offset
    if attribute.name == CODE:
        column = source.find("]", token.column) + 1
    elif token.item.name != SPEAKER_TAG or source[token.column] in "[@":
        found = _EQUALS.match(source, column)
        column = found.end() if found else column
    return Written(attribute.value, file, token.line, column, source, attribute.form == "&")
