"""Cuts script into tokens. What cannot be read becomes a token too, so that parsing can go on."""

import re
from functools import cache
from sys import intern
from typing import Any

from attrs import define

from kagpy.syntax.script.escapes import unescape
from kagpy.syntax.script.tree import (
    MAX_NESTING,
    Grammar,
    Refusal,
    syntax_error,
    too_deep,
    unsupported,
)

_MAX_DIGITS = 300
_MAX_REGEX_LENGTH = 1000
_RADIXES = {"0x": 16, "0b": 2, "0o": 8}
_NUMBER = (
    r"0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
)
_OPERATOR = (
    r"[~:;,()\[\]{}\#$]|\.(?:\.\.)?|\?\.(?![0-9])|<->|=>|\+\+|--|[=!]=="
    r"|(?:>>>?|<<|&&|\|\||\?\?|\*\*|[-+*/\\%&|^<>=!])=?|\?"
)
_REGEX = r"/(?:\\.|\[(?:\\.|[^\]\\\n])*+\]|[^/\\\n\[])++/[a-z]*"
_NOT_IN_NAMES = r"\x00-\x23\x25-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f\s\ud800-\udfff\ufeff"
# TJS2 takes anything outside ASCII for a letter. Elsewhere, curly quotes and full-width
# punctuation are likelier to be slips of an input method.
_PUNCTUATION = (
    r"\u2010-\u2027\u3001\u3002\u300c-\u300f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff3e\uff5b-\uff5e"
)
_WORDS_BEFORE_A_VALUE = {"return", "typeof", "case", "else", "in", "of"}


@define(eq=False, weakref_slot=False)
class Token:
    kind: str
    """One of name, operator, literal, template, refused and end."""
    text: str
    value: Any
    """A literal's value, a Refusal, or a template's pieces: strings and lists of tokens."""
    offset: int
    starts_line: bool

    def ends_value(self) -> bool:
        if self.kind == "operator":
            return self.text in (")", "]", "}", "++", "--")
        return self.text not in _WORDS_BEFORE_A_VALUE


@cache
def _pattern(grammar: Grammar) -> re.Pattern[str]:
    others, line_end = (_PUNCTUATION, r"\n") if grammar.js else ("$", "")
    strings = "|".join(rf"{q}(?:[^{q}\\{line_end}]|\\\r\n|\\[\s\S])*+{q}" for q in "'\"")
    templates = "|".join(["`"] * grammar.js + ["@[\"']"] * grammar.tjs)
    return re.compile(
        r"(?:[\s\ufeff]+|//.*|/\*[\s\S]*?\*/)*+"
        rf"(?:(?P<name>(?![0-9])[^{_NOT_IN_NAMES}{others}]++)|(?P<number>{_NUMBER})"
        rf"|(?P<comment>/\*[\s\S]*)|(?P<operator>{_OPERATOR})|(?P<string>{strings})"
        rf"|(?P<template>{templates})|(?P<unclosed>['\"].*)|(?P<end>\Z)|(?P<stray>.))"
    )


def tokenize(source: str, grammar: Grammar) -> list[Token]:
    return _Scanner(source, grammar).tokens("", 0)


def _divides(before: list[Token]) -> bool:
    """Whether a `/` after these tokens is an operator, and not the start of a regex."""
    return bool(before) and (before[-1].ends_value() or before[-2:][0].text == ".")


def _number(text: str, offset: int) -> int | float:
    if len(text) > _MAX_DIGITS:
        raise syntax_error("this number has too many digits", offset)
    if radix := _RADIXES.get(text[:2].lower()):
        return int(text, radix)
    if not text.isdigit():
        return float(text)
    return int(text, 8 if text[0] == "0" and max(text) < "8" else 10)


class _Scanner:
    def __init__(self, source: str, grammar: Grammar) -> None:
        self._source = source
        self._grammar = grammar
        self._position = 0

    def tokens(self, closer: str, depth: int) -> list[Token]:
        """Read to the end of the source or, inside a template, to the `closer` of a hole."""
        match = _pattern(self._grammar).match
        tokens: list[Token] = []
        source, braces = self._source, 0
        while found := match(source, position := self._position):
            kind = found.lastgroup or ""
            offset, self._position = found.span(kind)
            text, value = source[offset : self._position], None
            if text == closer and not braces:
                kind = "end"
            elif kind == "operator":
                braces += (text == "{") - (text == "}") if closer else 0
                if text[0] == "/" and not _divides(tokens):
                    kind, value = self._regex(offset)
            elif kind == "name":
                text = intern(text)
            elif kind != "end":
                try:
                    kind, value = self._literal(kind, text, offset, depth)
                except Refusal as refusal:
                    kind, value = "refused", refusal
            starts_line = offset > position and "\n" in source[position:offset]
            tokens.append(Token(kind, text, value, offset, starts_line))
            if kind == "end":
                break
        return tokens

    def _regex(self, offset: int) -> tuple[str, Refusal | None]:
        found = re.compile(_REGEX).match(self._source, offset, offset + _MAX_REGEX_LENGTH)
        if not found:
            return "operator", None
        self._position = found.end()
        return "refused", unsupported("a regular expression", offset)

    def _literal(self, kind: str, text: str, offset: int, depth: int) -> tuple[str, Any]:
        match kind:
            case "number":
                return "literal", _number(text, offset)
            case "string":
                return "literal", unescape(text[1:-1], self._grammar, offset)
            case "template":
                return "template", self._template(text[-1], offset, depth)
            case "comment":
                raise syntax_error("this comment has no closing `*/`", offset)
            case "unclosed":
                raise syntax_error(f"this string has no closing {text[0]}", offset)
        shown = f"`{text}`" if text.isprintable() else f"U+{ord(text):04X}"
        raise syntax_error(f"the character {shown} has no meaning here", offset)

    def _template(self, quote: str, offset: int, depth: int) -> list[str | list[Token]]:
        """`a${x}b`, @"a${x}b" or @"a&x;b"."""
        if depth > MAX_NESTING:
            self._position = len(self._source)
            raise too_deep(offset)
        stop = rf"{quote}|\$\{{" + ("" if quote == "`" else "|&")
        piece = re.compile(rf"((?:\\[\s\S]|(?!{stop})[^\\])*+)({stop})")
        pieces: list[str | list[Token]] = []
        while found := piece.match(self._source, self._position):
            self._position = found.end()
            pieces.append(found[1])
            if found[2] == quote:
                return [
                    unescape(part, self._grammar, offset) if isinstance(part, str) else part
                    for part in pieces
                ]
            pieces.append(self.tokens(";" if found[2] == "&" else "}", depth + 1))
        raise syntax_error(f"this string has no closing {quote}", offset)
