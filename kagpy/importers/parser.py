"""The part of reading an expression that Yarn, Harlowe and SugarCube have in common."""

import re
from collections.abc import Callable
from typing import ClassVar

from kagpy.importers import code
from kagpy.importers.code import BOOL, NUMBER, Code, Variables
from kagpy.importers.draft import Unsupported, quoted

QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
COMMON_TOKENS = rf"{QUOTED}|[0-9]++(?:\.[0-9]++)?|[$\w]++|[=!]==?|[-+*/%<>]=|&&|\|\||\S"
Operators = dict[str, tuple[int, str]]
"""For each way to write an operator, how tightly it binds, and kagpy's operator."""
ARITHMETIC: Operators = {"+": (7, "+"), "-": (7, "-"), "*": (8, "*"), "/": (8, "/"), "%": (8, "%")}
ORDERING: Operators = {sign: (6, sign) for sign in ("<", "<=", ">", ">=")}
ORDERING_WORDS: Operators = {"lt": (6, "<"), "lte": (6, "<="), "gt": (6, ">"), "gte": (6, ">=")}
_PREFIX_POWER = 9


def unquoted(token: str) -> str:
    return re.sub(r"(?s)\\(.)", lambda m: {"n": "\n", "t": "\t"}.get(m[1], m[1]), token[1:-1])


class Parser:
    """Translates as it reads. A language gives its tokens, its operators and its `word`."""

    TOKEN: ClassVar[re.Pattern[str]]
    OPERATORS: ClassVar[Operators]

    def __init__(self, source: str, variables: Variables) -> None:
        self.variables = variables
        self._source = source
        self._tokens = self.TOKEN.finditer(source)
        self.next = ""
        self.take()

    def whole(self) -> Code:
        return self.all_of(lambda: [self.expression()])[0]

    def all_of(self, read: Callable[[], list[Code]]) -> list[Code]:
        try:
            codes = read()
        except RecursionError:
            raise Unsupported("this expression is nested too deep") from None
        self.expect("")
        return [code.checked(each) for each in codes]

    def take(self) -> str:
        found = next(self._tokens, None)
        token, self.next = self.next, found[0] if found else ""
        return token

    def accept(self, *tokens: str) -> str:
        return self.take() if self.next in tokens else ""

    def expect(self, token: str) -> None:
        if (found := self.take()) != token:
            raise self.unreadable(found)

    def unreadable(self, token: str) -> Unsupported:
        where = f"at {quoted(token)}" if token else "at its end"
        return Unsupported(f"the expression {quoted(self._source)} cannot be read {where}")

    def items(self, closer: str) -> list[Code]:
        items = []
        while self.next != closer:
            items.append(self.expression())
            if not self.accept(","):
                break
        self.expect(closer)
        return items

    def expression(self, power: int = 0) -> Code:
        left = self.operand()
        while self.OPERATORS.get(self.next, (0, ""))[0] > power:
            left = self.operation(left, *self.OPERATORS[self.take()])
        return left

    def operation(self, left: Code, power: int, operator: str) -> Code:
        return self.combined(left, operator, self.expression(power))

    def combined(self, left: Code, operator: str, right: Code) -> Code:
        implied = BOOL if operator in ("&&", "||") else NUMBER if operator in "-*/%" else ""
        self.variables.expect(left, implied or right.kind)
        self.variables.expect(right, implied or left.kind)
        return code.binary(left, operator, right)

    def operand(self) -> Code:
        if sign := self.accept("-", "!", "not"):
            operand = self.expression(_PREFIX_POWER)
            self.variables.expect(operand, NUMBER if sign == "-" else BOOL)
            return code.unary("-" if sign == "-" else "!", operand)
        return self.suffixed(self._primary(self.take()))

    def _primary(self, token: str) -> Code:
        if token == "(":
            inside = self.expression()
            self.expect(")")
            return inside
        if len(token) > 1 and token[0] in "\"'":
            return code.string(unquoted(token))
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", token):
            return code.number(token)
        return Code(token, BOOL) if token in ("true", "false") else self.word(token)

    def suffixed(self, value: Code) -> Code:
        return value

    def word(self, token: str) -> Code:
        if re.fullmatch(r"\$\w+|_\w+", token):
            return self.variables.named(token.removeprefix("$"))
        raise self.unreadable(token)
