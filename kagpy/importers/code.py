"""Builds kagpy expressions, with no more parentheses than they need."""

import re
from collections.abc import Iterable

from attrs import Factory, define, frozen

from kagpy.compiler.script import ScriptCompiler
from kagpy.importers.draft import Unsupported

BOOL, NUMBER, STRING, ARRAY, MAP = "bool", "number", "string", "array", "map"
_LEVELS = {
    "??": 2, "||": 3, "&&": 4, "==": 5, "!=": 5, "===": 5, "!==": 5, "<": 6, "<=": 6, ">": 6,
    ">=": 6, "in": 6, "+": 7, "-": 7, "*": 8, "/": 8, "%": 8,
}  # fmt: skip
_ASSIGNMENT, _CONDITIONAL, _UNARY, _ATOM = 0, 1, 9, 10
EMPTY_VALUES = {BOOL: "false", NUMBER: "0", STRING: "''", ARRAY: "[]", MAP: "{}"}
VISITS = "f.kag_visits"
_MAX_LENGTH = 20_000
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@frozen
class Code:
    text: str
    kind: str = ""
    """Empty where the type is not known."""
    level: int = _ATOM
    constant: str | None = None
    """The value of a string literal."""

    def __attrs_post_init__(self) -> None:
        if len(self.text) > _MAX_LENGTH:
            raise Unsupported("this expression is too long")

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"

    @property
    def is_variable(self) -> bool:
        return self.level == _ATOM and self.text.startswith("f") and self.text[1] in ".["


TRUE, FALSE = Code("true", BOOL), Code("false", BOOL)


def literal(value: str) -> str:
    escaped = re.sub(r"['\\]", r"\\\g<0>", value).replace("\n", "\\n").replace("\t", "\\t")
    return f"'{escaped}'"


def string(value: str) -> Code:
    return Code(literal(value), STRING, constant=value)


def number(digits: str) -> Code:
    """A leading zero would make it octal, and a large integer must be a real."""
    value = float(digits)
    if value == float("inf"):
        raise Unsupported("this number is too large")
    return Code(str(int(value)) if value.is_integer() and value < 2**31 else repr(value), NUMBER)


def member(owner: Code, key: Code, kind: str = "") -> Code:
    is_name = _NAME.fullmatch(key.constant or "")
    return Code(owner.at(_ATOM) + (f".{key.constant}" if is_name else f"[{key.text}]"), kind)


def _listed(items: Iterable[Code]) -> str:
    return ", ".join(item.at(_CONDITIONAL) for item in items)


def call(name: str, kind: str, *arguments: Code) -> Code:
    return Code(f"{name}({_listed(arguments)})", kind)


def method(owner: Code, name: str, kind: str, *arguments: Code) -> Code:
    return call(f"{owner.at(_ATOM)}.{name}", kind, *arguments)


def array(items: Iterable[Code]) -> Code:
    return Code(f"[{_listed(items)}]", ARRAY)


def mapping(pairs: Iterable[tuple[str, Code]]) -> Code:
    listed = ", ".join(f"{literal(key)}: {value.at(_CONDITIONAL)}" for key, value in pairs)
    return Code(f"{{{listed}}}", MAP)


def either(items: list[Code]) -> Code:
    kinds = {item.kind for item in items}
    pick = Code(f"intrandom(0, {len(items) - 1})")
    return member(array(items), pick, kinds.pop() if len(kinds) == 1 else "")


def unary(operator: str, operand: Code) -> Code:
    return Code(operator + operand.at(_ATOM), BOOL if operator == "!" else NUMBER, _UNARY)


def binary(left: Code, operator: str, right: Code) -> Code:
    level = _LEVELS[operator]
    if operator in ("+", "??"):
        kind = STRING if STRING in (left.kind, right.kind) else left.kind or right.kind
    else:
        kind = NUMBER if level >= _LEVELS["+"] else BOOL
    return Code(f"{left.at(level)} {operator} {right.at(level + 1)}", kind, level)


def conditional(test: Code, yes: Code, no: Code) -> Code:
    text = f"{test.at(_CONDITIONAL + 1)} ? {yes.at(_CONDITIONAL + 1)} : {no.at(_CONDITIONAL)}"
    return Code(text, yes.kind if yes.kind == no.kind else "", _CONDITIONAL)


def assignment(place: Code, operator: str, value: Code) -> Code:
    if not place.is_variable:
        raise Unsupported("only a variable can be set")
    return Code(f"{place.text} {operator} {value.text}", value.kind, _ASSIGNMENT)


def checked(code: Code) -> Code:
    """Refuse here what the compiler would refuse in the project."""
    if problems := ScriptCompiler("kagpy").value(code.text).problems:
        raise Unsupported(problems[0].message)
    return code


@define
class Variables:
    """What is known of a story's variables. It is translated twice, so that all of it is known."""

    kinds: dict[str, str] = Factory(dict)
    """By the variable's expression."""
    visited: set[str] = Factory(set)
    """The places whose visits are asked for."""
    visits_any: bool = False
    parts: set[str] = Factory(set)
    """The passages that play inside others. A widget is one, named `<<name>>`."""

    def named(self, name: str, kind: str = "") -> Code:
        text = member(Code("f"), string(name)).text
        return Code(text, self.kinds.setdefault(text, kind))

    def expect(self, code: Code, kind: str) -> None:
        if self.kinds.get(code.text) == "":
            self.kinds[code.text] = kind

    def visits(self, place: Code) -> Code:
        if place.constant is None:
            self.visits_any = True
        else:
            self.visited.add(place.constant)
        return binary(member(Code(VISITS), place), "??", number("0"))

    def has_visited(self, place: Code) -> Code:
        return binary(self.visits(place), ">", number("0"))

    def count_visit(self, name: str) -> list[str]:
        """The statement that counts a visit, if anything asks for those."""
        is_asked = self.visits_any or name in self.visited
        return [f"{member(Code(VISITS), string(name)).text} += 1"] if is_asked else []

    def own_defaults(self) -> dict[str, str]:
        return {VISITS: "{}"} if self.visited or self.visits_any else {}
