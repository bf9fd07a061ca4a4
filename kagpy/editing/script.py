"""One script of an editable document."""

from kagpy.editing.fields import Vocabulary
from kagpy.editing.lines import Line
from kagpy.editing.spelling import Value, spell_tag, spell_text
from kagpy.editing.textfile import TextFile
from kagpy.editing.ways import Route, routes_of, way_fields
from kagpy.errors import KagpyError
from kagpy.syntax.scanner import Scanner, split_lines
from kagpy.syntax.tokens import Token


class Script:
    """Each `add_` method writes below the line `after`, or at the end, and returns the new line."""

    def __init__(self, file: TextFile, vocabulary: Vocabulary) -> None:
        self.file = file
        self.path = file.path
        self.vocabulary = vocabulary
        self.dialect = vocabulary.project.dialect
        self._lines = [Line(self, row) for row in file.rows]
        self._numbers: dict[Line, int] | None = None
        self._tokens: dict[Line, list[Token]] | None = None
        self._scanner = Scanner(self.dialect.syntax)

    @property
    def lines(self) -> list[Line]:
        return self._lines.copy()

    @property
    def routes(self) -> list[Route]:
        return [route for line in self._lines for route in routes_of(line)]

    def label(self, name: str) -> Line:
        for line in self._lines:
            if line.label == name.removeprefix("*") != "":
                return line
        raise KagpyError(f"there is no label `{name}` in {self.path}")

    def add_source(self, source: str, after: Line | None = None) -> Line:
        """Add script as it is written. Of several lines, the last is returned."""
        position = self.number_of(after) if after else len(self._lines)
        rows = self.file.insert(position, split_lines(source) or [""])
        self._lines[position:position] = added = [Line(self, row) for row in rows]
        self._numbers = self._tokens = None
        return added[-1]

    def add_line(self, text: str, speaker: str | None = None, after: Line | None = None) -> Line:
        """Add words and a click. Without `speaker`, whoever spoke last goes on."""
        source = spell_text(text, self.dialect, True) + "[p]" + "[er]" * self.dialect.kirikiri
        named = [] if speaker is None else [self.speaker_line(speaker)]
        return self.add_source("\n".join([*named, source]), after)

    def add_label(self, name: str, after: Line | None = None) -> Line:
        source = "*" + name.removeprefix("*")
        if not source.isprintable() or "|" in source:
            raise KagpyError(f"{name!r} cannot name a label")
        return self.add_source(source, after)

    def add_tag(
        self, name: str, fields: dict[str, Value] | None = None, after: Line | None = None
    ) -> Line:
        return self.add_source(spell_tag(name, fields or {}, self.dialect), after)

    def add_route(self, target: str, caption: str | None = None, after: Line | None = None) -> Line:
        """Add an option that leads to `file.ks*label`. With no caption it is a jump."""
        if caption is None:
            return self.add_tag("jump", {**way_fields(target)}, after)
        link = spell_tag("link", way_fields(target), self.dialect)
        return self.add_source(
            f"{link}{spell_text(caption, self.dialect, False)}[endlink][r]", after
        )

    def speaker_line(self, name: str, face: str = "") -> str:
        words = name + face
        if self.dialect.syntax.speaker_lines and words.isprintable() and ":" not in words:
            return f"#{name}:{face}" if face else f"#{name}"
        fields = {"name": name} | ({"face": face} if face else {})
        return spell_tag("chara_ptext", fields, self.dialect)

    def replace(self, line: Line, start: int, end: int, source: str) -> None:
        self.number_of(line)
        self.file.replace(line.row, start, end, source)
        if self._tokens is not None:  # No such edit opens a block, so the other lines hold.
            self._tokens[line] = self._scanner.scan([line.source])

    def remove(self, line: Line) -> None:
        position = self.number_of(line) - 1
        del self._lines[position], self.file.rows[position]
        self._numbers = self._tokens = None

    def number_of(self, line: Line) -> int:
        if self._numbers is None:
            self._numbers = {own: number for number, own in enumerate(self._lines, 1)}
        if line not in self._numbers:
            raise KagpyError(f"this line is not in {self.path}")
        return self._numbers[line]

    def tokens_of(self, line: Line) -> list[Token]:
        """Whether a line lies in a comment or a block of script shows only from the whole."""
        if self._tokens is None:
            self._tokens = {}
            for token in self._scanner.scan(self.file.lines()):
                self._tokens.setdefault(self._lines[token.line - 1], []).append(token)
        self.number_of(line)
        return self._tokens.get(line, [])
