"""A project's scripts, scanned once each, with their macro definitions set apart."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property

from attrs import Factory, define

from kagpy.compiler.files import UNICODE, text_of
from kagpy.compiler.outlines import Outline, named_scripts, reads_frame
from kagpy.compiler.project import Project
from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.syntax.scanner import Scanner, split_lines
from kagpy.syntax.tokens import CODE, Fault, Label, Tag, Token

MAX_LINES, MAX_TAGS, MAX_LINE_LENGTH = 500_000, 500_000, 1_000_000


def digest_of(*pieces: bytes) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()[:32]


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
    choices: list[Macro] = Factory(list)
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
class _Scan:
    tokens: list[Token] = Factory(list)
    tags: dict[Tag, None] = Factory(dict)
    """Each distinct one outside macros."""
    macros: dict[Token, Macro] = Factory(dict)
    labels: dict[str, Token] = Factory(dict)
    label_positions: dict[str, int] = Factory(dict)


class Source:
    """A script is decoded when its lines are first needed, and scanned when its tokens are."""

    def __init__(
        self, path: str, content: str | bytes | KagpyError, digest: str, reader: _Reader
    ) -> None:
        self.path = path
        self.digest = digest
        """Of its content and the project's settings. Empty if nothing may be kept of it."""
        self._content = content
        self._reader = reader
        self._encoding = ""

    @cached_property
    def lines(self) -> list[str]:
        if isinstance(self._content, KagpyError):
            return []
        try:
            text, self._encoding = self._reader.decode(self._content)
            self._content = b""
            return _lines_of(text)
        except KagpyError as error:
            self._content = error
            return []

    @cached_property
    def _scan(self) -> _Scan:
        scan = self._reader.scan(self.path, self.lines)
        if isinstance(self._content, KagpyError):
            fault = Fault("unreadable-file", f"this script cannot be read: {self._content}")
            scan.tokens.append(Token(fault, 1, 0))
        if self._reader.scanner.has_given_up:
            self.digest = ""
        return scan

    @cached_property
    def outline(self) -> Outline:
        tags, scan = self.tags(), self._scan
        return Outline(
            dict.fromkeys(scan.labels),
            any(tag.name == "return" for tag in scan.tags),
            any(map(reads_frame, scan.tags)),
            bool(scan.macros),
            [tag.plain("name") for tag in tags if tag.name == "erasemacro"],
            list(dict.fromkeys(named_scripts(tags, self._reader.dialect.name))),
            self._encoding,
        )

    @property
    def tokens(self) -> list[Token]:
        """Of a macro's definition, only its `[macro]` tag is here."""
        return self._scan.tokens

    @property
    def macros(self) -> dict[Token, Macro]:
        return self._scan.macros if self.outline.has_macros else {}

    @property
    def labels(self) -> dict[str, Token]:
        return self._scan.labels

    @property
    def label_positions(self) -> dict[str, int]:
        """Where in `tokens` each label stands that is not in a macro."""
        return self._scan.label_positions

    @cached_property
    def macros_by_place(self) -> dict[tuple[str, int, int], Macro]:
        return {macro.place: macro for macro in self.macros.values()}

    def tags(self) -> list[Tag]:
        """Each distinct tag, those in macros too."""
        bodies = (token.item for macro in self._scan.macros.values() for token in macro.body)
        return [*self._scan.tags, *{item: 0 for item in bodies if isinstance(item, Tag)}]


class Sources:
    """`earlier` has scripts for use if they are unchanged, and `outlines` has some by digest.

    `overlay` has the text of those that an editor has not saved.
    """

    def __init__(
        self,
        project: Project,
        earlier: Mapping[str, Source],
        overlay: Mapping[str, str],
        outlines: Mapping[str, Outline] = {},
    ) -> None:
        self.loaded: dict[str, Source] = {}
        self._files = project.files
        self._settings = project.description().encode()
        self._earlier = dict(earlier)
        self._overlay = overlay
        self._outlines = outlines
        self._reader = _Reader(project)

    def load(self, path: str) -> Source:
        if path not in self.loaded:
            source, earlier = self._read(path), self._earlier.pop(path, None)
            if earlier and earlier.digest == source.digest != "":
                source = earlier
            source.outline = self._outlines.get(source.digest) or source.outline
            self.loaded[path] = source
        return self.loaded[path]

    def check_entry(self, entry: str) -> None:
        """Refuse a place, named by a setting or an option, whose label does not exist."""
        file, _, label = entry.partition("*")
        labels = self.load(file).outline.labels
        if label and label not in labels:
            hint = did_you_mean(label, labels, "*{}")
            raise KagpyError(f"there is no label `*{label}` in {file}. {hint}".strip())

    def _read(self, path: str) -> Source:
        if path in self._overlay:
            text = self._overlay[path]
            digest = digest_of(self._settings, b"typed", text.encode(errors="surrogatepass"))
            return Source(path, text, digest, self._reader)
        try:
            data = self._files.read_bytes(path)
        except KagpyError as error:
            return Source(path, error, "", self._reader)
        return Source(path, data, digest_of(self._settings, b"saved", data), self._reader)


class _Reader:
    def __init__(self, project: Project) -> None:
        self.dialect = project.dialect
        self.scanner = Scanner(project.dialect.syntax)
        self._is_told = bool(project.settings.encodings)

    def decode(self, content: str | bytes) -> tuple[str, str]:
        """Return the text, and its encoding if that had to be assumed."""
        if isinstance(content, str):
            return content.removeprefix("\ufeff"), ""
        text, encoding = text_of(content, self.dialect.encodings)
        return text, "" if encoding in UNICODE or text.isascii() or self._is_told else encoding

    def scan(self, path: str, lines: list[str]) -> _Scan:
        scan, tokens = _Scan(), iter(self.scanner.scan(lines))
        for token in tokens:
            scan.tokens.append(token)
            item = token.item
            if type(item) is Label:
                scan.labels[item.name] = token
                scan.label_positions[item.name] = len(scan.tokens) - 1
            elif type(item) is Tag:
                scan.tags[item] = None
                if item.name == "macro":
                    name = self.dialect.spelling(item.plain("name"))
                    self._record(scan, Macro(name, path, token), tokens)
                elif item.name == "html" and self.dialect.tyrano:
                    any(type(t.item) is Tag and t.item.name == "endhtml" for t in tokens)
        return scan

    def _record(self, scan: _Scan, macro: Macro, tokens: Iterator[Token]) -> None:
        opener = macro.token
        for token in tokens:
            item = token.item
            if isinstance(item, Tag) and item.name == "endmacro":
                scan.macros[opener], macro.last_line = macro, token.line
                scan.labels |= {t.item.name: t for t in macro.body if isinstance(t.item, Label)}
                return
            if refused := self._refused_in_macro(item):
                fault = Fault(
                    "bad-macro", f"a macro cannot hold {refused}", "Is [endmacro] missing?"
                )
                scan.tokens.append(Token(fault, token.line, token.column))
            elif isinstance(item, Fault):
                scan.tokens.append(token)
            else:
                macro.body.append(token)
        fault = Fault("unbalanced", "this [macro] has no [endmacro]")
        scan.tokens.append(Token(fault, opener.line, opener.column))

    def _refused_in_macro(self, item: object) -> str:
        if isinstance(item, Tag) and item.name == "macro":
            return "another macro's definition"
        if self.dialect.kirikiri and isinstance(item, Label):
            return "a label"
        if self.dialect.kirikiri and isinstance(item, Tag) and item.get(CODE):
            return "a script block"
        return ""
