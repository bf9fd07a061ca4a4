"""Translates Yarn's expressions, with its enums, smart variables and built-in functions."""

import re
from collections.abc import Callable
from typing import ClassVar

from attrs import Factory, define

from kagpy.importers import code
from kagpy.importers.code import BOOL, NUMBER, STRING, Code, Variables
from kagpy.importers.draft import Unsupported, quoted
from kagpy.importers.parser import (
    ARITHMETIC,
    COMMON_TOKENS,
    ORDERING,
    ORDERING_WORDS,
    Operators,
    Parser,
)

_ONE = code.number("1")


def shown(value: Code) -> Code:
    """Yarn prints a boolean with a capital."""
    if value.kind == BOOL:
        return code.conditional(value, code.string("True"), code.string("False"))
    return value


def as_string(value: Code) -> Code:
    value = shown(value)
    return value if value.kind == STRING else code.call("String", STRING, value)


def _math(name: str) -> Callable[..., Code]:
    return lambda *arguments: code.call(f"Math.{name}", NUMBER, *arguments)


def _as_bool(value: Code) -> Code:
    if value.kind == STRING:
        return code.binary(code.method(value, "toLowerCase", STRING), "==", code.string("true"))
    return code.call("Boolean", BOOL, value)


def _rounded(value: Code) -> Code:
    """.NET rounds a half to the even neighbour."""
    half = code.binary(code.binary(value, "-", _math("floor")(value)), "==", code.number("0.5"))
    two = code.number("2")
    even = code.binary(_math("round")(code.binary(value, "/", two)), "*", two)
    if "random" in value.text:
        return _math("round")(value)
    return code.conditional(half, even, _math("round")(value))


_FUNCTIONS: dict[tuple[str, int], Callable[..., Code]] = {
    ("string", 1): as_string,
    ("format_invariant", 1): as_string,
    ("number", 1): lambda value: code.call("Number", NUMBER, value),
    ("bool", 1): _as_bool,
    ("random", 0): _math("random"),
    ("random_range", 2): lambda low, high: code.call("intrandom", NUMBER, low, high),
    ("dice", 1): lambda sides: code.call("intrandom", NUMBER, _ONE, sides),
    ("min", 2): _math("min"),
    ("max", 2): _math("max"),
    ("floor", 1): _math("floor"),
    ("ceil", 1): _math("ceil"),
    ("int", 1): _math("trunc"),
    ("round", 1): _rounded,
    ("round_places", 2): lambda value, places: code.call(
        "Number", NUMBER, code.method(code.call("Number", NUMBER, value), "toFixed", STRING, places)
    ),
    ("inc", 1): lambda value: code.binary(_math("floor")(value), "+", _ONE),
    ("dec", 1): lambda value: code.binary(_math("ceil")(value), "-", _ONE),
    ("decimal", 1): lambda value: code.binary(value, "-", _math("trunc")(value)),
}


@define
class Declarations:
    """What a story declares anywhere, and so holds everywhere."""

    variables: Variables = Factory(Variables)
    cases: dict[str, set[Code]] = Factory(dict)
    """The values that `Enum.Case`, or `.Case`, can mean."""
    formulas: dict[str, str] = Factory(dict)
    """The source of each smart variable, by `$name`."""
    resolved: dict[str, Code | str] = Factory(dict)
    """A smart variable's code, or why it has none."""
    content: dict[str, Code] = Factory(dict)
    """For each node, whether it has anything to play."""

    def parser(self, source: str) -> YarnParser:
        return YarnParser(source, self)

    def value(self, source: str) -> Code:
        return self.parser(source).whole()

    def test(self, source: str) -> Code:
        value = self.value(source)
        self.variables.expect(value, BOOL)
        return value

    def formula(self, name: str) -> Code:
        if name not in self.resolved:
            self.resolved[name] = f"{quoted(name)} is defined by itself"
            try:
                self.resolved[name] = self.value(self.formulas[name])
            except Unsupported as reason:
                self.resolved[name] = str(reason)
        if isinstance(found := self.resolved[name], str):
            raise Unsupported(found)
        return found


class YarnParser(Parser):
    TOKEN = re.compile(COMMON_TOKENS)
    OPERATORS: ClassVar[Operators] = {
        **dict.fromkeys(("and", "&&"), (3, "&&")),
        **dict.fromkeys(("or", "||"), (3, "||")),
        **dict.fromkeys(("xor", "^"), (3, "!=")),
        **dict.fromkeys(("==", "is", "eq"), (5, "==")),
        **dict.fromkeys(("!=", "neq"), (5, "!=")),
        **ORDERING,
        **ORDERING_WORDS,
        **ARITHMETIC,
    }

    def __init__(self, source: str, declared: Declarations) -> None:
        super().__init__(source, declared.variables)
        self._declared = declared

    def assignment(self) -> list[Code]:
        place = super().word(self.take())
        operator = self.accept("to", "=", "+=", "-=", "*=", "/=", "%=").replace("to", "=")
        if not operator:
            raise self.unreadable(self.next)
        value = self.expression()
        self.variables.expect(place, value.kind)
        self.variables.expect(value, place.kind)
        return [code.assignment(place, operator, value)]

    def word(self, token: str) -> Code:
        if token in self._declared.formulas:
            return self._declared.formula(token)
        if token == "." or (token.isidentifier() and self.accept(".")):
            name = f"{token.rstrip('.')}.{self.take()}"
            values = self._declared.cases.get(name, set())
            if len(values) != 1:
                raise Unsupported(f"{quoted(name)} is not the case of exactly one enum")
            return next(iter(values))
        if token.isidentifier() and self.accept("("):
            return self._call(token, self.items(")"))
        return super().word(token)

    def _call(self, name: str, arguments: list[Code]) -> Code:
        if function := _FUNCTIONS.get((name, len(arguments))):
            return function(*arguments)
        first = arguments[0] if len(arguments) == 1 else None
        if first and name == "visited_count":
            return self.variables.visits(first)
        if first and name == "visited":
            return self.variables.has_visited(first)
        if first and name == "has_any_content" and first.constant in self._declared.content:
            return self._declared.content[first.constant]
        raise Unsupported(f"the function {quoted(name)} is not carried over")
