"""The tree that script is parsed into, and the ways in which script can be refused."""

from typing import Any, NamedTuple

MAX_NESTING = 40


class Grammar(NamedTuple):
    """Whose syntax is accepted beyond what TJS2 and JavaScript share. With both, JavaScript's
    reading wins wherever they disagree."""

    tjs: bool
    js: bool


class Node(NamedTuple):
    """A piece of script. An omitted part is a `literal` of None.

    kind                              value              parts
    literal                           the scalar
    name                              its spelling
    array, template, comma                               the items
    dictionary                                           key, value, key, value...
    member                                               holder, key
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
    parts: tuple["Node", ...] = ()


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
