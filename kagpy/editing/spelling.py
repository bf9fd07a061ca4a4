"""Writes text and values so that a dialect's scanner reads back just what was meant."""

import re
from collections.abc import Mapping

from kagpy.compiler.dialects import Dialect
from kagpy.errors import KagpyError
from kagpy.syntax.scanner import Scanner
from kagpy.syntax.tokens import Tag

Value = str | int | float | bool
_BARE = re.compile(r"[\w*./+-]+")
_NAME = re.compile(r"\w+")
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_MEANS_MORE = re.compile(r"[;*@#_/\s]")
"""At the start of a line."""


def spell_value(value: Value, dialect: Dialect) -> str:
    """A leading `&` or `%` keeps its meaning."""
    text = str(value).lower() if isinstance(value, bool) else _checked(str(value))
    if _BARE.fullmatch(text):
        return text
    if not dialect.tyrano:
        return '"' + re.sub(r'["`]', r"`\g<0>", text) + '"'
    quote = next((mark for mark in "\"'`" if mark not in text), "")
    if not quote or "\\" in text:
        raise KagpyError(f"TyranoScript cannot quote {text}")
    return quote + text + quote


def spell_tag(name: str, fields: Mapping[str, Value], dialect: Dialect) -> str:
    for word in fields:
        if not _NAME.fullmatch(word):
            raise KagpyError(f"`{word}` cannot name a field")
    parts = [name, *(f"{key}={spell_value(value, dialect)}" for key, value in fields.items())]
    tag = f"[{' '.join(parts)}]"
    items = [token.item for token in Scanner(dialect.syntax).scan([_checked(tag)])]
    if not (isinstance(items[0], Tag) and items[0].name == dialect.spelling(name)):
        raise KagpyError(f"`{name}` cannot be written as a tag")
    return tag


def spell_text(text: str, dialect: Dialect, starts_line: bool) -> str:
    """A line break becomes `[r]`. Nothing else in the text becomes markup."""
    pieces = [_checked(piece) for piece in re.split(r"\r\n?|\n", text.replace("\t", " "))]
    if dialect.tyrano:
        spelt = "[r]".join(re.sub(r"[\[\\]", r"\\\g<0>", piece) for piece in pieces)
    else:
        spelt = "[r]".join(piece.replace("[", "[[") for piece in pieces)
    if not (starts_line and _MEANS_MORE.match(spelt)):
        return spelt
    return "\\" + spelt if dialect.tyrano else f'[ch text="{spelt[0]}"]{spelt[1:]}'


def _checked(text: str) -> str:
    if found := _UNWRITABLE.search(text):
        raise KagpyError(f"a script cannot hold the character U+{ord(found[0]):04X} here")
    return text
