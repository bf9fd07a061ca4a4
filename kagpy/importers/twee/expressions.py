"""Translates the expressions of Harlowe, and the JavaScript of SugarCube and Chapbook."""

import re
from typing import ClassVar

from kagpy.importers import code
from kagpy.importers.code import ARRAY, BOOL, MAP, NUMBER, STRING, Code, Variables
from kagpy.importers.draft import Unsupported, quoted
from kagpy.importers.parser import (
    ARITHMETIC,
    COMMON_TOKENS,
    ORDERING,
    ORDERING_WORDS,
    Operators,
    Parser,
    unquoted,
)

HERE = "kag_passage"
PREVIOUS = "kag_previous"
"""The variable that names the passage before this one."""
HISTORY = "kag_history"
"""The variable that lists every passage before this one."""
_ZERO, _ONE = code.number("0"), code.number("1")
_COMPARES = 4
"""Operators that bind tighter than this, and looser than `+`, are comparisons."""
_MATH = ("floor", "ceil", "round", "trunc", "abs", "sqrt", "pow", "min", "max")


def macro_name(written: str) -> str:
    """Harlowe ignores letter case, hyphens and underscores."""
    return re.sub(r"[-_(:]", "", written).lower()


def is_widget(passage: str) -> bool:
    return passage.startswith("<<")


def arguments_of(widget: str, variables: Variables) -> Code:
    """Each widget has its own, so that it can use another."""
    return variables.named(f"kag_args_{widget.strip('<>')}", ARRAY)


class TwineParser(Parser):
    def __init__(self, source: str, variables: Variables, passage: str) -> None:
        super().__init__(source, variables)
        self._name = passage

    @property
    def passage(self) -> Code:
        """The one that is being played."""
        is_part = self._name in self.variables.parts
        return self.variables.named(HERE, STRING) if is_part else code.string(self._name)

    def arguments(self) -> list[Code]:
        return self.all_of(lambda: self.items(""))

    def assigned(self, place: Code, operator: str, value: Code) -> Code:
        self.variables.expect(place, value.kind if operator == "=" else "")
        return code.assignment(place, operator, value)


class HarloweParser(TwineParser):
    TOKEN = re.compile(
        r"(?<=[\w)\"'])'s\b|\([A-Za-z][\w-]*+:|\b(?:is\s+not\s+in|is\s+not|is\s+in)\b"
        rf"|\bdoes\s+not\s+contain\b|[0-9]++(?:st|nd|rd|th)\b|{COMMON_TOKENS}"
    )
    OPERATORS: ClassVar[Operators] = {
        "and": (3, "&&"), "or": (3, "||"), "is": (5, "=="), "is not": (5, "!="),
        "contains": (5, "contains"), "does not contain": (5, "!contains"),
        "is in": (5, "within"), "is not in": (5, "!within"), **ORDERING, **ARITHMETIC,
    }  # fmt: skip
    _it: Code | None = None
    _compared: str = ""
    """The last comparison's operator. `$a is 1 or 2` leaves it and its subject out."""

    def statements(self) -> list[Code]:
        statements = []
        while self.next:
            self._it = None
            first = self.expression()
            if self.accept("into"):
                place, value = self.expression(), first
            else:
                if not self.accept("to", "="):
                    raise self.unreadable(self.next)
                place = self._it = first
                value = self.expression()
            is_shared = value.is_variable and value.kind in (ARRAY, MAP)
            if is_shared and value.kind == MAP:
                raise Unsupported("copying a datamap is not carried over")
            value = code.method(value, "slice", ARRAY, _ZERO) if is_shared else value
            statements.append(self.assigned(place, "=", value))
            self.accept(",")
        return statements

    def operand(self) -> Code:
        is_elided = _COMPARES < self.OPERATORS.get(self.next, (0, ""))[0] < ARITHMETIC["+"][0]
        return self._it if is_elided and self._it else super().operand()

    def operation(self, left: Code, power: int, operator: str) -> Code:
        if _COMPARES < power < ARITHMETIC["+"][0]:
            self._it, self._compared = left, operator
        subject, compared = self._it, self._compared
        right = self.expression(power)
        if power < _COMPARES and right.kind not in (BOOL, "") and subject and compared:
            right = self.combined(subject, compared, right)
        if power < _COMPARES and {left.kind, right.kind} - {BOOL, ""}:
            raise Unsupported("this shortened comparison is not carried over")
        return self.combined(left, operator, right)

    def combined(self, left: Code, operator: str, right: Code) -> Code:
        if operator in ("!contains", "!within"):
            return code.unary("!", self.combined(left, operator[1:], right))
        if operator == "within":
            return self.combined(right, "contains", left)
        if operator == "contains" and left.kind == MAP:
            return code.binary(right, "in", left)
        if operator == "contains":
            return code.method(left, "includes", BOOL, right)
        if operator == "+" and ARRAY in (left.kind, right.kind):
            return code.method(left, "concat", ARRAY, right)
        if {left.kind, right.kind} & {ARRAY, MAP} or (operator, left.kind) == ("-", STRING):
            raise Unsupported(f"`{operator}` on arrays, datamaps or text is not carried over")
        return super().combined(left, operator, right)

    def suffixed(self, value: Code) -> Code:
        while self.accept("'s"):
            value = self._part(value, self.operand() if self.next == "(" else self.take())
        return value

    def _part(self, owner: Code, key: Code | str) -> Code:
        if isinstance(key, Code):
            is_position = key.kind == NUMBER or owner.kind == ARRAY
            return code.member(owner, code.binary(key, "-", _ONE) if is_position else key)
        if position := re.fullmatch(r"([0-9]{1,9})(?:st|nd|rd|th)", key):
            return code.member(owner, Code(str(int(position[1]) - 1)))
        if key == "last":
            return code.member(owner, Code("-1"))
        if key[:1] in ("'", '"'):
            return code.member(owner, code.string(unquoted(key)))
        if not key.isidentifier() or key[0] == "_" or key in ("random", "any", "all", "some"):
            raise self.unreadable(key)
        return code.member(owner, code.string(key), NUMBER if key == "length" else "")

    def word(self, token: str) -> Code:
        if self.accept("of"):
            return self._part(self.operand(), token)
        if token in ("it", "its") and self._it:
            return self._it if token == "it" else self._part(self._it, self.take())
        if token in ("visit", "visits"):
            return self.variables.visits(self.passage)
        if token.startswith("(") and token.endswith(":"):
            return self.macro(macro_name(token), self.items(")"))
        return super().word(token)

    def macro(self, name: str, given: list[Code]) -> Code:
        match name, given:
            case "a" | "array", _:
                return code.array(given)
            case "dm" | "datamap", _ if (
                all(key.constant for key in given[::2]) and len(given) % 2 == 0
            ):
                return code.mapping(
                    zip([k.constant or "" for k in given[::2]], given[1::2], strict=True)
                )
            case "either", [_, *_]:
                return code.either(given)
            case "random", [low, high]:
                return code.call("intrandom", NUMBER, low, high)
            case "cond", [test, yes, no]:
                return code.conditional(test, yes, no)
            case "str" | "string" | "text", [value] if value.kind != ARRAY:
                return code.call("String", STRING, value)
            case "num" | "number", [value]:
                return code.call("Number", NUMBER, value)
            case "uppercase" | "lowercase", [value]:
                return code.method(value, f"to{name[:5].title()}Case", STRING)
            case "visited", [passage]:
                return self.variables.has_visited(passage)
            case "history", []:
                return self.variables.named(HISTORY, ARRAY)
            case _ if name in _MATH:
                return code.call(f"Math.{name}", NUMBER, *given)
        raise Unsupported(f"the macro {quoted(f'({name}:)')} is not carried over")


class JavaScriptParser(TwineParser):
    """SugarCube's, with its operator words."""

    TOKEN = re.compile(rf"\+\+|--|\?\?|{COMMON_TOKENS}")
    OPERATORS: ClassVar[Operators] = {
        "??": (2, "??"), "or": (3, "||"), "||": (3, "||"), "and": (4, "&&"), "&&": (4, "&&"),
        "is": (5, "==="), "===": (5, "==="), "isnot": (5, "!=="), "!==": (5, "!=="),
        "eq": (5, "=="), "==": (5, "=="), "neq": (5, "!="), "!=": (5, "!="),
        **ORDERING, **ORDERING_WORDS, **ARITHMETIC,
    }  # fmt: skip

    def statements(self) -> list[Code]:
        statements = []
        while self.next:
            step = self.accept("++", "--")
            value = self.expression()
            if step := step or self.accept("++", "--"):
                value = self.assigned(value, f"{step[0]}=", _ONE)
            elif operator := self.accept("to", "=", "+=", "-=", "*=", "/=", "%="):
                value = self.assigned(value, operator.replace("to", "="), self.expression())
            statements.append(value)
            self.accept(",", ";")
        return statements

    def expression(self, power: int = 0) -> Code:
        value = super().expression(power)
        if power or not self.accept("?"):
            return value
        yes = self.expression()
        self.expect(":")
        return code.conditional(value, yes, self.expression())

    def operand(self) -> Code:
        return (
            code.call("Number", NUMBER, self.operand()) if self.accept("+") else super().operand()
        )

    def suffixed(self, value: Code) -> Code:
        while opener := self.accept(".", "["):
            if opener == "[":
                value = code.member(value, self.expression())
                self.expect("]")
            elif not (name := self.take()).isidentifier():
                raise self.unreadable(name)
            elif self.accept("("):
                name = "includes" if name == "contains" else name
                value = code.method(value, name, "", *self.items(")"))
            else:
                value = code.member(value, code.string(name))
        return value

    def word(self, token: str) -> Code:
        if token == "[":
            return code.array(self.items("]"))
        if token == "{":
            return self._object()
        if token in ("def", "ndef"):
            return code.binary(self.operand(), "!==" if token == "def" else "===", Code("void"))
        if token in ("Math", "null", "undefined"):
            return Code(token)
        if token.isidentifier() and self.accept("("):
            return self._function(token, self.items(")"))
        return self.variable(token)

    def variable(self, token: str) -> Code:
        if token in ("_args", "$args") and is_widget(self._name):
            return arguments_of(self._name, self.variables)
        return super().word(token)

    def _object(self) -> Code:
        pairs = []
        while not self.accept("}"):
            key = self.take()
            self.expect(":")
            pairs.append((unquoted(key) if key[0] in "\"'" else key, self.expression()))
            self.accept(",")
        return code.mapping(pairs)

    def _function(self, name: str, given: list[Code]) -> Code:
        match name, given:
            case "random", [_] | [_, _]:
                return code.call("intrandom", NUMBER, *[_ZERO, *given][-2:])
            case "either", [_, *_] if all(item.kind in (STRING, NUMBER, BOOL) for item in given):
                return code.either(given)
            case "visited", [] | [_]:
                return self.variables.visits(given[0] if given else self.passage)
            case "hasVisited", [passage]:
                return self.variables.has_visited(passage)
            case "passage", []:
                return self.passage
            case "previous", []:
                return self.variables.named(PREVIOUS, STRING)
            case "Number" | "String" | "Boolean" | "parseInt" | "parseFloat" | "isNaN", _:
                return code.call(name, "", *given)
        raise Unsupported(f"this use of {quoted(f'{name}()')} is not carried over")


class ChapbookParser(JavaScriptParser):
    """A variable has no `$`."""

    def variable(self, token: str) -> Code:
        if token in ("config", "random", "trail", "now", "engine", "story", "sound", "browser"):
            raise Unsupported(f"Chapbook's {quoted(token)} is not carried over")
        return self.variables.named(token) if token.isidentifier() else super().variable(token)
