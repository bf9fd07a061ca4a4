"""The tree that script is parsed into, and the ways in which script can be refused."""

from typing import Any, NamedTuple

from attrs import define

MAX_NESTING = 40
_MAX_PATH_KEYS = 6
"""More than any built-in name has."""


class Grammar(NamedTuple):
    """Whose syntax is accepted beyond what TJS2 and JavaScript share. With both, JavaScript's
    reading wins wherever they disagree."""

    tjs: bool
    js: bool


@define(eq=False, weakref_slot=False)
class Node:
    """A piece of script. An omitted part is a `literal` of None.

    kind                              value              parts
    literal                           the scalar
    name                              its spelling
    array, template, comma                               the items
    dictionary                                           key, value, key, value...
    member                            `a.b.c`, or ""     holder, key
    call, new                                            callee, arguments...
    prefix, postfix                   the operator       operand
    binary, assign                    the operator       left, right
    swap                                                 left, right
    conditional, if                                      test, then, otherwise
    program                           every `var` name   statements
    block                                                statements
    declare                           the keyword        a `variable` for each name
    variable                          its name           the initial value, if any
    for                                                  start, test, step, body
    do                                                   body, test
    each                              "in" or "of"       `name` or `declare`, collection, body
    switch                                               subject, each `case` and `default`
    case                                                 value, statements...
    default                                              statements
    leave                             the keyword
    refused, definition               the Refusal
    """

    kind: str
    offset: int
    value: Any = None
    parts: tuple[Node, ...] = ()


def member(holder: Node, key: Node) -> Node:
    """It has a dotted spelling if it leads from a name through keys that are written out."""
    start = holder.value if holder.kind in ("name", "member") else ""
    is_spelt = start and key.kind == "literal" and type(key.value) is str
    path = f"{start}.{key.value}" if is_spelt and start.count(".") < _MAX_PATH_KEYS else ""
    return Node("member", holder.offset, path, (holder, key))


class Refusal(Exception):
    """Script that is malformed or unsupported, at an offset in its source."""

    def __init__(self, code: str, message: str, offset: int) -> None:
        super().__init__(message)
        self.code = code
        self.offset = offset


def syntax_error(message: str, offset: int) -> Refusal:
    return Refusal("script-syntax", message, offset)


def unsupported(thing: str, offset: int) -> Refusal:
    return Refusal("unsupported-script", f"{thing} is not supported", offset)


def too_deep(offset: int) -> Refusal:
    return syntax_error("this is nested or chained too deeply; split it into steps", offset)
