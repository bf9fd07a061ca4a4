"""A project's scripts, scanned once each, with their macro definitions set apart."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from attrs import Factory, define

from kagpy.compiler.files import UNICODE
from kagpy.compiler.project import Project
from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.syntax.scanner import Scanner, split_lines
from kagpy.syntax.tokens import CODE, Fault, Label, Tag, Token

MAX_LINES, MAX_TAGS, MAX_LINE_LENGTH = 500_000, 500_000, 1_000_000
_ALL = "*"


def _lines_of(text: str) -> list[str]:
    """What is too large to compile is told by counting, before it takes time or memory."""
    if len(text) <= min(MAX_LINES, MAX_TAGS):
        return split_lines(text)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise KagpyError(f"it has more than {MAX_LINES:,} lines. Split it into several")
    if text.count("[") > MAX_TAGS:
        raise KagpyError(f"it has more than {MAX_TAGS:,} tags. Split it into several")
    lines = split_lines(text)
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        number = 1 + lines.index(max(lines, key=len))
        raise KagpyError(f"line {number} has more than {MAX_LINE_LENGTH:,} characters")
    return lines


def _holds(tokens: list[Token], name: str) -> bool:
    return any(type(token.item) is Tag and token.item.name == name for token in tokens)


@define(eq=False)
class Macro:
    name: str
    file: str
    token: Token
    body: list[Token] = Factory(list)
    choices: list["Macro"] = Factory(list)
    """In place of a body, the definitions that it chooses between."""
    last_line: int = 0

    @property
    def place(self) -> tuple[str, int, int]:
        return self.file, self.token.line, self.token.column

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
    fingerprint: int | None = None
    assumed_encoding: str = ""
    """What it was read as, if its bytes could have been meant as another encoding."""

    @cached_property
    def returns(self) -> bool:
        return any(tag.name == "return" for tag in self.own_tags)

    @cached_property
    def outline(self) -> object:
        """All that the compiling of another script may depend on, besides the macros."""
        return list(self.labels), self.returns

    @cached_property
    def macros_by_place(self) -> dict[tuple[str, int, int], Macro]:
        return {macro.place: macro for macro in self.macros.values()}

    @cached_property
    def own_tags(self) -> list[Tag]:
        """Each distinct tag outside macros."""
        return list({t.item: 0 for t in self.tokens if isinstance(t.item, Tag)})

    def tags(self) -> list[Tag]:
        """Each distinct tag, those in macros too."""
        bodies = (token.item for macro in self.macros.values() for token in macro.body)
        return self.own_tags + list({item: 0 for item in bodies if isinstance(item, Tag)})


class Sources:
    """`earlier` has scripts that were scanned with the same settings, for use if unchanged.

    `overlay` has the text of those that an editor has not saved.
    """

    def __init__(
        self, project: Project, earlier: Mapping[str, Source], overlay: Mapping[str, str]
    ) -> None:
        self.scanned: dict[str, Source] = {}
        self._project = project
        self._earlier = dict(earlier)
        self._overlay = overlay
        self._scanner = Scanner(project.dialect.syntax)
        self._consulted: dict[str, object] | None = None

    @property
    def loaded(self) -> dict[str, Source]:
        """`scanned`, for a flow whose result then depends on all of them."""
        if self._consulted is not None and _ALL not in self._consulted:
            self._consulted[_ALL] = self.outline(_ALL)
        return self.scanned

    def load(self, path: str) -> Source:
        if path not in self.scanned:
            is_unsaved, files = path in self._overlay, self._project.files
            fingerprint = hash(self._overlay[path]) if is_unsaved else files.fingerprint(path)
            source = self._earlier.pop(path, None)
            if not source or source.fingerprint != fingerprint:
                source = self._read(path)
                source.fingerprint = fingerprint
            self.scanned[path] = source
        if self._consulted is not None:
            self._consulted.setdefault(path, self.scanned[path].outline)
        return self.scanned[path]

    def outline(self, path: str) -> object:
        if path == _ALL:
            return [(source.path, source.outline) for source in self.scanned.values()]
        return self.load(path).outline

    @contextmanager
    def noting(self, consulted: dict[str, object]) -> Iterator[None]:
        """Meanwhile, each script that is asked for leaves its outline in `consulted`."""
        self._consulted = consulted
        try:
            yield
        finally:
            self._consulted = None

    def check_entry(self, entry: str) -> None:
        """Refuse a place, named by a setting or an option, whose label does not exist."""
        file, _, label = entry.partition("*")
        labels = self.load(file).labels
        if label and label not in labels:
            hint = did_you_mean(label, labels, "*{}")
            raise KagpyError(f"there is no label `*{label}` in {file}. {hint}".strip())

    def _read(self, path: str) -> Source:
        project = self._project
        try:
            if path in self._overlay:
                text, encoding = self._overlay[path].removeprefix("\ufeff"), "utf-8"
            else:
                text, encoding = project.files.read(path, project.dialect.encodings)
            lines = _lines_of(text)
        except KagpyError as error:
            fault = Fault("unreadable-file", f"this script cannot be read: {error}")
            return Source(path, [], [Token(fault, 1, 0)])
        source = Source(path, lines)
        if not (encoding in UNICODE or text.isascii() or project.settings.encodings):
            source.assumed_encoding = encoding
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
                source.macros[opener], macro.last_line = macro, token.line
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
