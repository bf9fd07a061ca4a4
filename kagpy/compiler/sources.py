"""A project's scripts, scanned once each, with their macro definitions set apart."""

from collections.abc import Iterator
from functools import cached_property

from attrs import Factory, define

from kagpy.compiler.files import UNICODE
from kagpy.compiler.project import Project
from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.syntax.scanner import Scanner, split_lines
from kagpy.syntax.tokens import CODE, Fault, Label, Tag, Token


def _holds(tokens: list[Token], name: str) -> bool:
    return any(type(token.item) is Tag and token.item.name == name for token in tokens)


@define(eq=False)
class Macro:
    name: str
    file: str
    token: Token
    body: list[Token] = Factory(list)

    @property
    def has_labels(self) -> bool:
        return any(isinstance(token.item, Label) for token in self.body)

    @property
    def has_stop(self) -> bool:
        return _holds(self.body, "s")


@define(eq=False)
class Source:
    path: str
    lines: list[str]
    tokens: list[Token] = Factory(list)
    """Of a macro's definition, only its `[macro]` tag is here."""
    macros: dict[Token, Macro] = Factory(dict)
    labels: dict[str, Token] = Factory(dict)
    label_positions: dict[str, int] = Factory(dict)
    """Where in `tokens` each label stands that is not in a macro."""

    @cached_property
    def returns(self) -> bool:
        return _holds(self.tokens, "return")

    def tags(self) -> Iterator[Tag]:
        """Each distinct tag, those in macros too."""
        bodies = (macro.body for macro in self.macros.values())
        items = {
            t.item: 0 for tokens in (self.tokens, *bodies) for t in tokens if type(t.item) is Tag
        }
        return (item for item in items if isinstance(item, Tag))


class Sources:
    def __init__(self, project: Project) -> None:
        self.loaded: dict[str, Source] = {}
        self.assumed_encodings: dict[str, list[str]] = {}
        """The files whose bytes could have been meant as another encoding, by the one assumed."""
        self._project = project
        self._scanner = Scanner(project.dialect.syntax)

    def load(self, path: str) -> Source:
        if path not in self.loaded:
            self.loaded[path] = self._read(path)
        return self.loaded[path]

    def check_entry(self, entry: str) -> None:
        """Refuse a place, named by a setting or an option, whose label does not exist."""
        file, _, label = entry.partition("*")
        labels = self.load(file).labels
        if label and label not in labels:
            hint = did_you_mean(label, labels, "*{}")
            raise KagpyError(f"there is no label `*{label}` in {file}. {hint}".strip())

    def _read(self, path: str) -> Source:
        try:
            text, encoding = self._project.files.read(path, self._project.dialect.encodings)
        except KagpyError as error:
            fault = Fault("unreadable-file", f"this script cannot be read: {error}")
            return Source(path, [], [Token(fault, 1, 0)])
        if not (encoding in UNICODE or text.isascii() or self._project.settings.encodings):
            self.assumed_encodings.setdefault(encoding, []).append(path)
        source = Source(path, split_lines(text))
        self._sort(source, iter(self._scanner.scan(source.lines)))
        return source

    def _sort(self, source: Source, tokens: Iterator[Token]) -> None:
        for token in tokens:
            source.tokens.append(token)
            item = token.item
            if type(item) is Label:
                source.labels[item.name] = token
                source.label_positions[item.name] = len(source.tokens) - 1
            elif type(item) is Tag and item.name == "macro":
                self._record(source, token, item, tokens)
            elif type(item) is Tag and item.name == "html" and self._project.dialect.tyrano:
                any(type(inner.item) is Tag and inner.item.name == "endhtml" for inner in tokens)

    def _record(self, source: Source, opener: Token, tag: Tag, tokens: Iterator[Token]) -> None:
        macro = Macro(self._project.dialect.spelling(tag.plain("name")), source.path, opener)
        for token in tokens:
            item = token.item
            if isinstance(item, Tag) and item.name == "endmacro":
                source.macros[opener] = macro
                source.labels |= {t.item.name: t for t in macro.body if isinstance(t.item, Label)}
                return
            if refused := self._refused_in_macro(item):
                fault = Fault(
                    "bad-macro", f"a macro cannot hold {refused}", "Is [endmacro] missing?"
                )
                source.tokens.append(Token(fault, token.line, token.column))
            elif isinstance(item, Fault):
                source.tokens.append(token)
            else:
                macro.body.append(token)
        fault = Fault("unbalanced", "this [macro] has no [endmacro]")
        source.tokens.append(Token(fault, opener.line, opener.column))

    def _refused_in_macro(self, item: object) -> str:
        if isinstance(item, Tag) and item.name == "macro":
            return "another macro's definition"
        if self._project.dialect.kirikiri and isinstance(item, Label):
            return "a label"
        if self._project.dialect.kirikiri and isinstance(item, Tag) and item.get(CODE):
            return "a script block"
        return ""
