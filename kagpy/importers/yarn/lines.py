"""Takes one line of a Yarn node apart: its text, values, condition, hashtags and comment."""

import re

from attrs import Factory, define

from kagpy.importers.draft import Unsupported
from kagpy.importers.sources import Origin

_STRING = r'"(?:[^"\\]|\\.)*+"'
VALUE = rf'\{{(?:{_STRING}|[^"{{}}])*+\}}'
_PIECE = re.compile(
    rf'(?P<comment>//.*)|#(?P<tag>(?:(?!//)[^\s#])++)|<<(?P<command>(?:{_STRING}|(?!>>)[^"])*+)>>'
    rf"|(?P<text>{VALUE}|\\.|(?!<<)[^{{\\]|\\$)"
)


@define
class Line:
    origin: Origin
    source: str
    indent: int
    arrow: str = ""
    """`->` for an option, `=>` in a line group."""
    text: str = ""
    """As it is written, with its escapes, markup and values."""
    command: str | None = None
    """What stands in `<<` and `>>`. After text, that is a condition."""
    tags: list[str] = Factory(list)
    comment: str = ""
    fault: str = ""

    @property
    def keyword(self) -> str:
        """The first word of a line that is a command."""
        found = None if self.text or self.arrow else re.match(r"\w+(?![\w{])", self.command or "")
        return found[0] if found else ""

    @property
    def argument(self) -> str:
        return (self.command or "")[len(self.keyword) :].strip()


def read_line(origin: Origin, whole: str) -> list[Line]:
    """Commands may stand side by side, and each then counts as a line."""
    source = whole.strip()
    indent = len(whole[: len(whole) - len(whole.lstrip())].replace("\t", " " * 8))
    arrow = source[:2] if source.startswith(("->", "=>")) else ""
    try:
        return _split(Line(origin, source, indent, arrow))
    except Unsupported as reason:
        return [Line(origin, source, indent, fault=str(reason))]


def _split(line: Line) -> list[Line]:
    source, position = line.source, len(line.arrow)
    lines, texts, start = [line], list[str](), 0
    while position < len(source):
        piece = _PIECE.match(source, position)
        if not piece:
            raise Unsupported("a `{`, `<<` or quote is not closed on its line")
        is_content = piece.lastgroup in ("text", "command") and not piece[0].isspace()
        if is_content and line.command is not None and not (texts or line.arrow):
            line.source, start = source[start:position].strip(), position
            lines.append(line := Line(line.origin, "", line.indent))
        position = piece.end()
        if piece.lastgroup == "comment":
            line.comment = piece[0][2:].strip("/ \t")
        elif piece.lastgroup == "tag":
            line.tags.append(piece["tag"])
        elif is_content and (line.command is not None or (line.tags and piece["text"])):
            raise Unsupported("this line goes on after its hashtag or condition")
        elif piece.lastgroup == "command":
            line.command = piece["command"].strip()
        elif texts or is_content:
            texts.append(piece[0])
    line.source, line.text = source[start:], "".join(texts).rstrip()
    return lines
