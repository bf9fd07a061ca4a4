"""Tells what is being typed. A half-typed tag is beyond the scanner, so this reads it loosely."""

import re
from typing import NamedTuple

from kagpy.compiler.dialects import Dialect
from kagpy.syntax.tokens import SPEAKER_TAG

_VALUE = r""""(?P<double>(?:[^"`]|`.?)*+)"?|'(?P<single>[^']*+)'?|(?P<bare>[^\s\]]*+)"""
_ATTRIBUTE = re.compile(rf"\s*+(?P<name>[^\s=\]]*+)(?:\s*+=\s*+(?P<form>&?)(?:{_VALUE}))?")
_NAME = re.compile(r"[ \t]*+([^\s\]]*)")
_OPENER = {False: re.compile(r"\[\[|(\[)"), True: re.compile(r"\\.|(\[)")}
_SPEAKER = re.compile(r"\s*#([^:]*)(?::(.*))?")
_BLOCK = re.compile(r"(?i)[\[@]\s*(iscript|endscript)\b")


class Cursor(NamedTuple):
    tag: str
    part: str
    """`tag` or `field` in one of those names, or `value`."""
    start: int
    end: int
    """The columns of that name or value."""
    field: str
    values: dict[str, str]
    """All that the tag has, on both sides of the cursor."""


def is_in_script(lines: list[str], number: int, column: int) -> bool:
    for line in (lines[number - 1][:column], *reversed(lines[: number - 1])):
        if (
            "script" in line
            and not line.lstrip().startswith(";")
            and (tags := _BLOCK.findall(line))
        ):
            return bool(tags[-1].lower() == "iscript")
    return False


def cursor_at(line: str, column: int, dialect: Dialect) -> Cursor | None:
    indent = len(line) - len(line.lstrip(dialect.syntax.indent))
    first = line[indent : indent + 1]
    if first in (";", "*") or column <= indent:
        return None
    if first == "#" and dialect.syntax.speaker_lines and (found := _SPEAKER.match(line)):
        group, field = (2, "face") if column > found.end(1) else (1, "name")
        return Cursor(SPEAKER_TAG, "value", *found.span(group), field, {"name": found[1].strip()})
    if first == "@":
        return _in_tag(line, indent + 1, column, dialect)[0]
    position = indent
    while opener := _OPENER[dialect.tyrano].search(line, position, column):
        position = opener.end()
        if opener[1]:
            cursor, position = _in_tag(line, position, column, dialect)
            if position >= column:
                return cursor
    return None


def _in_tag(line: str, position: int, column: int, dialect: Dialect) -> tuple[Cursor | None, int]:
    """Also returns where the tag ends."""
    head = _NAME.match(line, position)
    assert head
    tag, position, values = dialect.spelling(head[1]), head.end(), dict[str, str]()
    cursor = Cursor(tag, "field", column, column, "", values)
    if column <= position:
        cursor = Cursor(tag, "tag", min(head.start(1), column), position, "", values)
    while (found := _ATTRIBUTE.match(line, position)) and found.end() > position:
        name, position = dialect.spelling(found["name"]), found.end()
        group = next((g for g in ("double", "single", "bare") if found[g] is not None), "")
        values[name] = found["form"] + found[group] if group else ""
        if name and found.start("name") <= column <= found.end("name"):
            cursor = Cursor(tag, "field", *found.span("name"), name, values)
        elif group and found.end("name") < column <= position:
            start, end = found.span(group)
            if column < start and line[column].isspace():
                start = end = position = column  # In `target=| cond=x`, what follows is no value.
                values[name] = ""
            cursor = Cursor(tag, "value", start, end, name, values)
    return (cursor if cursor.start <= column <= cursor.end else None), position
