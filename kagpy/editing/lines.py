"""One line of an editable document, and the fields of its tags."""

import re
from typing import TYPE_CHECKING

from kagpy.editing.spelling import Value, spell_tag, spell_text, spell_value
from kagpy.editing.textfile import Row
from kagpy.errors import KagpyError
from kagpy.syntax.tokens import CODE, Attribute, Label, Tag, Token

if TYPE_CHECKING:
    from kagpy.editing.script import Script

_BARE_NAME = re.compile(r"[^\s=\]]*+(?!\s*=)")


class Line:
    """It stays the same line while others come and go."""

    def __init__(self, script: Script, row: Row) -> None:
        self.script = script
        self.row = row

    def __repr__(self) -> str:
        return f"<Line {self.source!r} of {self.script.path}>"

    @property
    def source(self) -> str:
        return self.row.text

    @property
    def number(self) -> int:
        return self.script.number_of(self)

    @property
    def label(self) -> str:
        return "".join(t.item.name for t in self.tokens() if isinstance(t.item, Label))

    @property
    def text(self) -> str:
        """Its words, without the tags."""
        return "".join(token.item for token in self.tokens() if isinstance(token.item, str))

    @property
    def tags(self) -> list[LineTag]:
        return [LineTag(self, number) for number in range(len(self.tag_tokens()))]

    def tokens(self) -> list[Token]:
        return self.script.tokens_of(self)

    def tag_tokens(self) -> list[Token]:
        """The break that a line end may stand for is no tag of the line."""
        tokens = self.tokens()
        return [t for t in tokens if isinstance(t.item, Tag) and t.column < len(self.source)]

    def set_text(self, text: str) -> None:
        """Replace all from the first word to the last. The tags before and after them stay."""
        words = [token for token in self.tokens() if isinstance(token.item, str)]
        if not words:
            raise KagpyError(f"{self.script.path}:{self.number}: this line has no text")
        self.replace_text(words[0].column, self.end_of(words[-1]), text)

    def replace_text(self, start: int, end: int, text: str) -> None:
        starts_line = not self.source[:start].strip()
        self.replace(start, end, spell_text(text, self.script.dialect, starts_line))

    def end_of(self, token: Token) -> int:
        later = [t.column for t in self.tokens() if t.column > token.column]
        last = self.source.rstrip()
        last = last if self.script.dialect.syntax.ignore_cr else last.removesuffix("\\")
        return min([*later, len(last)])

    def replace(self, start: int, end: int, source: str) -> None:
        self.script.replace(self, start, end, source)

    def remove(self) -> None:
        self.script.remove(self)


class LineTag:
    """A tag as it stands in a line. `#name` is the tag `chara_ptext`."""

    def __init__(self, line: Line, position: int) -> None:
        self.line = line
        self.position = position

    @property
    def token(self) -> Token:
        tokens = self.line.tag_tokens()
        if self.position >= len(tokens):
            raise KagpyError("this tag has been removed")
        return tokens[self.position]

    @property
    def _tag(self) -> Tag:
        tag = self.token.item
        assert isinstance(tag, Tag)
        return tag

    @property
    def name(self) -> str:
        return self._tag.name

    @property
    def values(self) -> dict[str, str]:
        return {a.name: a.form + a.value for a in self._tag.attributes if a.name != CODE}

    def set(self, field: str, value: Value | None) -> None:
        """None removes the field. The rest of the line stays as it is written."""
        line, token, dialect = self.line, self.token, self.line.script.dialect
        spell_tag("r", {field: "" if value is None else value}, dialect)
        if line.source[token.column] not in "[@":
            self._set_speaker(field, value)
            return
        pair = "" if value is None else f"{field}={spell_value(value, dialect)}"
        if attribute := self._tag.get(dialect.spelling(field)):
            start, end = token.column + attribute.offset, self._end_of(attribute)
            line.replace(start if pair else len(line.source[:start].rstrip()), end, pair)
        elif pair:
            end = line.end_of(token) - (line.source[token.column] == "[")
            line.replace(end, end, f" {pair}")

    def _end_of(self, attribute: Attribute) -> int:
        token, source = self.token, self.line.source
        if bare := _BARE_NAME.match(source, token.column + attribute.offset):
            return bare.end()
        later = [
            token.column + a.offset for a in self._tag.attributes if a.offset > attribute.offset
        ]
        last = self.line.end_of(token) - (source[token.column] == "[")
        return len(source[: min([*later, last])].rstrip())

    def _set_speaker(self, field: str, value: Value | None) -> None:
        if field not in ("name", "face") or self.line.source[self.token.column] != "#":
            raise KagpyError(f"`{field}` cannot be set on a line that names the speaker")
        values = self.values | {field: "" if value is None else str(value)}
        source = self.line.script.speaker_line(values["name"], values.get("face", ""))
        self.line.replace(self.token.column, len(self.line.source), source)
