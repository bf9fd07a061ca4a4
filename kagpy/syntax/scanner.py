"""Turns a script's lines into labels, tags and text."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from kagpy.syntax.slips import find_slip, may_be_slip
from kagpy.syntax.tags import KIRIKIRI_TAG, TYRANO_TAG, kirikiri_tag, tyrano_tag
from kagpy.syntax.tokens import CODE, SPEAKER_TAG, Attribute, Fault, Label, Tag, Token

if TYPE_CHECKING:
    import regex

_LINE_END = re.compile(r"\r\n?|\n")
_LINE_MARKS = frozenset(";*@[/_")
_BACKSLASH = re.compile(r"\\(.?)")
_EXACT_OPENERS = ("[iscript]", "[iscript]\\", "@iscript")
_EXACT_CLOSER = re.compile(r"^\t*(?:\[endscript\]\\?|@endscript)$")
_CLOSER = re.compile(r"(?i)\[\s*endscript[^\]]*\]|^\s*@endscript.*")
_BREAK = Tag("r", (Attribute("eol", "true"),))
_PATTERN_SECONDS = 1
MAX_CHAIN = 20
"""Of script blocks, each of which opens on the line where the last one closes."""

Lines = Iterator[tuple[int, str]]


@frozen
class Syntax:
    """How a dialect, with a project's settings, reads its lines."""

    indent: str | None
    """What is dropped from the start of a line. None is all white space."""
    trims_ends: bool
    """Whether that is dropped from its end too, and from a label's name."""
    tyrano_tags: bool
    speaker_lines: bool
    """Whether `#name`, and `/*` and `*/` on lines of their own, mean anything."""
    exact: bool
    """KiriKiri's ways: repeated labels are numbered, and `[iscript]` must be a whole line."""
    strict: bool
    """Whether what the original engines let pass is an error."""
    ignore_cr: bool = True
    keep_spaces: int = 2
    speaker_pattern: regex.Pattern[str] | None = None


def split_lines(text: str) -> list[str]:
    lines = _LINE_END.split(text) if "\r" in text else text.split("\n")
    return lines if lines[-1] else lines[:-1]


def speaker_tag(name: str, face: str = "") -> Tag:
    form = name[0] if name.startswith(("&", "%")) else ""
    attributes = [Attribute("name", name[len(form) :], form, 1)]
    if face:
        form = face[0] if face.startswith(("&", "%")) else ""
        attributes.append(Attribute("face", face[len(form) :], form, len(name) + 2))
    return Tag(SPEAKER_TAG, tuple(attributes))


def _piece_finder(tyrano_tags: bool) -> Callable[[str, int], list[tuple[str, str, str]]]:
    """A piece is some text, and the tag or the unclosed tag after it. Any of them may be empty."""
    if not tyrano_tags:
        tag = rf"\[[^\]\"'`]*+\]|{KIRIKIRI_TAG}"
        return re.compile(rf"(?s)(?=.)([^\[]*(?:\[\[[^\[]*)*)(?:({tag})|(.*))").findall
    import regex

    return regex.compile(rf"(?s)(?=.)((?:[^\[\\]++|\\.?)*+)(?:(?P<tag>{TYRANO_TAG})|(.*))").findall


class Scanner:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._pieces = _piece_finder(syntax.tyrano_tags)
        self._pattern = syntax.speaker_pattern
        self._script_opener = None if syntax.exact else "iscript"
        """The tag that opens a block of script wherever it stands."""
        self._tags: dict[str, Tag] = {}
        self._tokens: list[Token] = []
        self._labels: dict[str, int] = {}
        self._last_label = ""

    @property
    def has_given_up(self) -> bool:
        """Whether the speaker pattern has been dropped as too slow, which another run may not."""
        return self._pattern is not self._syntax.speaker_pattern

    def scan(self, source: list[str]) -> list[Token]:
        syntax, lines = self._syntax, enumerate(source, 1)
        self._tokens, self._labels, self._last_label = [], {}, ""
        for number, whole in lines:
            line = whole.lstrip(syntax.indent)
            column = len(whole) - len(line)
            if syntax.trims_ends:
                line = line.rstrip(syntax.indent)
            first = line[:1]
            if first == "#" and syntax.speaker_lines:
                tag = self._tags.get(line) or self._speaker(line)
                self._tokens.append(Token(tag, number, column))
            elif first in _LINE_MARKS and self._marked_line(line, number, column, lines):
                continue
            elif syntax.ignore_cr:
                self._text_line(line, number, column, lines)
            else:
                self._text_line(line.removesuffix("\\"), number, column, lines)
                if not line.endswith(("\\", "[p]")):
                    self._tokens.append(Token(_BREAK, number, len(whole)))
        return self._tokens

    def _marked_line(self, line: str, number: int, column: int, lines: Lines) -> bool:
        """Read a line that its first character sets apart from text. Return whether it is one."""
        syntax, first = self._syntax, line[0]
        if first == "*":
            self._label(line, number, column)
        elif syntax.exact and line in _EXACT_OPENERS:
            self._script(Token(Tag("iscript"), number, column), "", lines)
        elif first == "@":
            tag = self._parsed(line, line[1:])
            if tag.name == self._script_opener:
                self._script(Token(tag, number, column), "", lines)
            else:
                self._tokens.append(Token(tag, number, column))
        elif line == "/*" and syntax.speaker_lines:
            self._skip_comment(number, column, lines)
        elif first == "_" and syntax.tyrano_tags:
            self._text_line(line[1:], number, column + 1, lines)
        else:
            return first == ";"
        return True

    def _fault(self, fault: Fault, number: int, column: int) -> None:
        self._tokens.append(Token(fault, number, column))

    def _parsed(self, written: str, inside: str) -> Tag:
        if written not in self._tags:
            if self._syntax.tyrano_tags:
                self._tags[written] = tyrano_tag(inside, self._syntax.keep_spaces)
            else:
                self._tags[written] = kirikiri_tag(inside, self._syntax.strict)
        return self._tags[written]

    def _speaker(self, line: str) -> Tag:
        self._tags[line] = speaker_tag(*line[1:].strip().split(":")[:2])
        return self._tags[line]

    def _skip_comment(self, number: int, column: int, lines: Lines) -> None:
        if not any(line.strip() == "*/" for _, line in lines):
            message, hint = "this comment runs to the end of the file", "Close it with a line `*/`."
            self._fault(Fault("unbalanced", message, hint, 0, self._syntax.strict), number, column)

    def _label(self, line: str, number: int, column: int) -> None:
        syntax, name = self._syntax, line[1:].partition("|")[0]
        name = name.strip() if syntax.trims_ends else name
        if syntax.exact and line != "*":
            name = self._last_label = name or self._last_label
        if not name:
            is_error = syntax.strict or (syntax.exact and line != "*")
            self._fault(Fault("syntax", "this label has no name", "", 0, is_error), number, column)
            return
        if "[" in name and "]" in name:
            message = "a line that starts with `*` is a label, so its text and tags never play"
            hint = 'To print the star, write `[ch text="*"]`.'
            self._fault(Fault("odd-syntax", message, hint, 0, syntax.strict), number, column)
        count = self._labels[name] = self._labels.get(name, 0) + 1
        if count == 1 or syntax.exact:
            label = Label(name if count == 1 else f"{name}:{count}")
            self._tokens.append(Token(label, number, column))
        if count > 1 and not line.startswith("*|"):
            message = f"`*{name}` already stands earlier in this file, and targets find that one"
            self._fault(Fault("repeated-label", message, "", 0, syntax.strict), number, column)

    def _text_line(self, line: str, number: int, column: int, lines: Lines, chain: int = 0) -> None:
        start = self._named_speaker(line, number, column) if self._pattern else 0
        place, tokens = column + start, self._tokens
        for text, written, unclosed in self._pieces(line, start):
            if text:
                if may_be_slip(text):
                    self._slip(text, number, place)
                is_plain = not ("[" in text or "\\" in text or "\t" in text)
                if shown := text if is_plain else self._unescaped(text):
                    tokens.append(Token(shown, number, place))
                place += len(text)
            if written:
                tag = self._tags.get(written) or self._parsed(written, written[1:-1])
                token = Token(tag, number, place)
                place += len(written)
                if tag.name == self._script_opener:
                    self._script(token, line[place - column :], lines, place, chain + 1)
                    return
                tokens.append(token)
            elif unclosed:
                self._open_tag(unclosed, number, place)

    def _slip(self, written: str, number: int, column: int) -> None:
        last = self._tokens[-1] if self._tokens else None
        before = last.item if last and last.line == number and type(last.item) is Tag else None
        if fault := find_slip(written, before):
            self._fault(fault, number, column)

    def _unescaped(self, text: str) -> str:
        if self._syntax.tyrano_tags:
            return _BACKSLASH.sub(r"\1", text)
        return text.replace("[[", "[").replace("\t", "")

    def _named_speaker(self, line: str, number: int, column: int) -> int:
        """Take the speaker from the start of a line, and return where its text begins."""
        try:
            found = self._pattern.match(line, timeout=_PATTERN_SECONDS) if self._pattern else None
        except TimeoutError:
            found = self._pattern = None
            message = "the speaker pattern of kagpy.toml takes too long on this line"
            self._fault(Fault("bad-value", message), number, column)
        if not found:
            return 0
        name = Attribute("name", (found[1] or "").strip())
        self._tokens.append(Token(Tag(SPEAKER_TAG, (name,)), number, column))
        return found.end()

    def _open_tag(self, written: str, number: int, column: int) -> None:
        message = "this tag, or a quote in it, is not closed on its line"
        if self._syntax.tyrano_tags:
            self._fault(Fault("odd-syntax", message, "", 0, False), number, column)
            tag = self._parsed(written, written[1:].removesuffix("]"))
            self._tokens.append(Token(tag, number, column))
        else:
            hint = "End it with `]`. To print a bracket, type `[[`."
            self._fault(Fault("syntax", message, hint), number, column)

    def _script(
        self, token: Token, line: str, lines: Lines, column: int = 0, chain: int = 1
    ) -> None:
        """The block's first line is what follows the tag on its own, from `column` on."""
        assert isinstance(token.item, Tag)
        if chain > MAX_CHAIN:
            message = f"more than {MAX_CHAIN} blocks in a row open where the last one closes"
            hint = "Begin a new line for this [iscript]."
            self._fault(Fault("syntax", message, hint), token.line, token.column)
            return
        closer, number = _EXACT_CLOSER if self._syntax.exact else _CLOSER, token.line
        code = []
        while not (found := closer.search(line)):
            if self._syntax.tyrano_tags:
                line = "" if line.lstrip().startswith(";") else line
            code.append(line)
            (number, line), column = next(lines, (0, "")), 0
            if not number:
                message = "this [iscript] has no [endscript]"
                self._fault(Fault("unbalanced", message), token.line, token.column)
                return
        block = Attribute(CODE, "\n".join([*code, line[: found.start()]]))
        token.item = evolve(token.item, attributes=(*token.item.attributes, block))
        self._tokens.append(token)
        self._text_line(line[found.end() :].rstrip(), number, column + found.end(), lines, chain)
