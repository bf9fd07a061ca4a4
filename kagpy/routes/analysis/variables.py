"""What the whole story does with each variable. A set of variables is the bits of an integer."""

import math
from collections.abc import Iterable

from kagpy.routes.analysis.code import forms
from kagpy.runtime.constants import constant_value, is_constant
from kagpy.runtime.evaluator import PURE, Expression, Form
from kagpy.runtime.values import NULL, Value, is_object, js_number

GETS = ("js_get", "tjs_get")
ALWAYS, CHANCE = 1, 2
"""Two bits that are no variables: the course of the story itself, and a random number."""

_MAKE_OBJECTS = {*GETS, "array", "dict", "merge", "scope", "method", "keys", "elements", "null"}
_PASS_OBJECTS = {"if", "and", "or", "default", "seq", "try", "set", "convert", "filled", "need"}


def name_of(form: Expression) -> str:
    """The variable that an expression is, or nothing. All of a scope's are `f.*`."""
    match form:
        case ["var", scope, name]:
            return f"{scope}.{name}"
        case ["global", name]:
            return f"global.{name}"
        case ["method", "hasOwnProperty", ["scope", scope], str(name)]:
            return f"{scope}.{name}"
        case ["js_get" | "tjs_get", ["scope", scope], _]:
            return f"{scope}.*"
    return ""


def everything_beside(name: str) -> str:
    return name.partition(".")[0] + ".*"


def _outcome(test: Form, value: Value) -> Value:
    return PURE[test[0]](*(constant_value(s) if is_constant(s) else value for s in test[1:]))


class Variables:
    """Each has two bits: one for how it compares with constants, and one for its very value."""

    def __init__(self, expressions: Iterable[Expression]) -> None:
        self.counters: set[str] = set()
        """Those that are added to in place."""
        self.escaped: set[str] = set()
        """The scopes that script handles as dictionaries, such as `f.*`."""
        self._numbers: dict[str, int] = {}
        self._names: list[str] = []
        self._tests: dict[str, dict[str, Form]] = {}
        self._looks: dict[tuple[str, type, Value], Value] = {}
        self._tops: dict[str, int] = {}
        self._may_hold_objects = {"mp.*", "global.preexp"}
        self._survey([form for expression in expressions for form in forms(expression)])

    def compared(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self._names)
            self._names.append(name)
        return 4 << 2 * self._numbers[name]

    def exact(self, name: str) -> int:
        return self.compared(name) << 1

    def both(self, name: str) -> int:
        return self.compared(name) * 3

    def changed_by(self, name: str) -> int:
        """All that a store into the variable bears on."""
        return self.both(name) | self.both(everything_beside(name))

    def of_scope(self, scope: str) -> int:
        return sum(self.both(name) for name in self._names if name.startswith(scope + "."))

    def listed(self, bits: int) -> list[tuple[str, bool]]:
        """The variables of a set, each with whether its very value is in it."""
        digits = f"{bits >> 2:b}"[::-1]
        pairs = (digits[i : i + 2] for i in range(0, len(digits), 2))
        return [(self._names[n], p[1:] == "1") for n, p in enumerate(pairs) if "1" in p]

    def note_test(self, name: str, test: Form) -> None:
        """`test` is a comparison of the variable with a constant."""
        self._tests.setdefault(name, {})[repr(test)] = test

    def tests(self, name: str) -> list[Form]:
        return list(self._tests.get(name, {}).values())

    def constants(self, name: str) -> list[Value]:
        tests = self.tests(name)
        return [constant_value(side) for test in tests for side in test[1:] if is_constant(side)]

    def look(self, name: str, value: Value) -> Value:
        """All that the story's comparisons can tell of a value, now or after adding to it."""
        if is_object(value) or value is NULL:
            return value
        key = name, type(value), value
        if key not in self._looks:
            self._looks[key] = self._look(name, value)
        return self._looks[key]

    def may_be_object(self, expression: Expression) -> bool:
        """TJS2's arithmetic fails on an array, a dictionary or null, and on nothing else."""
        if type(expression) is not list:
            return False
        if expression[0] in ("var", "global"):
            name = name_of(expression)
            return not self._may_hold_objects.isdisjoint((name, everything_beside(name)))
        if expression[0] in _PASS_OBJECTS:
            return any(map(self.may_be_object, expression[1:]))
        return expression[0] in _MAKE_OBJECTS

    def _look(self, name: str, value: Value) -> Value:
        if name in self.counters:
            if name not in self._tops:
                numbers = [n for n in map(js_number, self.constants(name)) if math.isfinite(n)]
                self._tops[name] = math.floor(max(numbers, default=0)) + 1
            return min(value, self._tops[name]) if type(value) is int else value
        return "".join(str(int(_outcome(test, value))) for test in self.tests(name))

    def _survey(self, every: list[Form]) -> None:
        reached_into = set()
        for form in every:
            if name := name_of(form):
                self.compared(name)
                reached_into.add(id(form[2] if form[0] == "method" else form[1]))
        loose = [form for form in every if form[0] == "scope" and id(form) not in reached_into]
        self.escaped = {f"{form[1]}.*" for form in loose}
        self._may_hold_objects |= self.escaped
        stores = [(name_of(form[1]), form[2]) for form in every if form[0] == "set"]
        while found := {
            name
            for name, value in stores
            if name not in self._may_hold_objects and self.may_be_object(value)
        }:
            self._may_hold_objects |= found
