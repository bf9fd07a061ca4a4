"""Stands in for the story's random numbers, so that every result of a draw can be tried.

A draw is one of `SIDES` numbers. A cell is a range of them that all give the story one result.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from kagpy.routes.analysis.code import Code, forms
from kagpy.routes.analysis.variables import name_of
from kagpy.runtime.evaluator import PURE, Expression, Form
from kagpy.runtime.random import Random
from kagpy.runtime.values import ScriptError, Value

SIDES = 2**32
MOST_CELLS = 1000
Cell = tuple[int, int]
ANY: Cell = (0, SIDES)

_SAMPLES = [(n, n + 1) for n in (0, *range(SIDES // 32, SIDES, SIDES // 16), SIDES - 1)]
_RAREST = 1e-5
"""A run of draws that is less likely takes too long to find a seed for."""
_SLOPES = {
    *(f"{kind}_{name}" for kind in ("js", "tjs", "kag") for name in ("add", "sub", "mul")),
    "js_number", "tjs_number", "tjs_real", "js_neg", "tjs_neg",
}  # fmt: skip
_STEPS = {
    *(f"{kind}_{name}" for kind in ("js", "tjs") for name in ("lt", "le", "gt", "ge")),
    "floor", "ceil", "round", "trunc", "tjs_integer", "parse_int",
}  # fmt: skip
_READS = {*PURE, "var", "global", "scope", "null", "int", "real", "array"}


class Dice(Random):
    """`draw` is told how many whole results there are, or 0 for a real, and gives a side."""

    def __init__(self, draw: Callable[[int], int]) -> None:
        super().__init__(0)
        self._draw = draw

    def real(self) -> float:
        return self._draw(0) / SIDES

    def between(self, low: int, high: int) -> int:
        return low + int(self._draw(high - low + 1) / SIDES * (high - low + 1))


def is_sample(cells: list[Cell]) -> bool:
    return cells is _SAMPLES


def even_cells(count: int) -> list[Cell]:
    if count > MOST_CELLS:
        return _SAMPLES
    return list(pairwise(-(-number * SIDES // count) for number in range(count + 1)))


class Cutter:
    """Finds the cells of `Math.random()` where it is scaled and then rounded or compared.

    `value_at` evaluates an expression with the draw fixed. `tests_of` gives the comparisons of a
    variable that is put to no other use, for a draw that is stored first.
    """

    def __init__(
        self, value_at: Callable[[Expression, int], Value], tests_of: Callable[[str], list[Form]]
    ) -> None:
        self._tests_of = tests_of
        self._value_at = value_at
        self._stairs: dict[int, list[tuple[list[Form], Code]] | None] = {}
        self._cells: dict[tuple[int, str], list[Cell]] = {}

    def cells(self, code: Code) -> list[Cell]:
        """A draw is not known by its place in the code, so it gets the cuts of all of them."""
        if id(code) not in self._stairs:
            found = list(self._stairs_of(code))
            draws = sum(form[0] == "random" for form in forms(["seq", *code]))
            self._stairs[id(code)] = found if len(found) == draws > 0 else None
        stairs = self._stairs[id(code)]
        if stairs is None:
            return _SAMPLES
        key = id(code), repr([self._value(e, 0) for _, operands in stairs for e in operands])
        if key not in self._cells:
            cuts = {0, SIDES}.union(*(self._cuts(form) for steps, _ in stairs for form in steps))
            self._cells[key] = list(pairwise(sorted(cuts))) if len(cuts) <= MOST_CELLS else _SAMPLES
        return self._cells[key]

    def _value(self, expression: Expression, side: int) -> str:
        try:
            return repr(self._value_at(expression, side))
        except ScriptError:
            return ""

    def _cuts(self, form: Form) -> list[int]:
        """The form only rises or only falls, so equal ends have no cut between them."""
        cuts: list[int] = []
        spans = [(0, self._value(form, 0), SIDES - 1, self._value(form, SIDES - 1))]
        while spans and len(cuts) <= MOST_CELLS:
            low, first, high, last = spans.pop()
            if first != last and high - low == 1:
                cuts.append(high)
            elif first != last:
                middle = (low + high) // 2
                value = self._value(form, middle)
                spans += (low, first, middle, value), (middle, value, high, last)
        return cuts

    def _stairs_of(self, code: Code) -> Iterator[tuple[list[Form], Code]]:
        """For each draw, the forms that turn it into steps, and their other operands."""
        for form in forms(["seq", *code]):
            if form[0] == "set" and form[1][0] == "var":
                tests = self._tests_of(name_of(form[1]))
                steps = [[form[2] if part == form[1] else part for part in test] for test in tests]
            else:
                steps = [form]
            operands = _beside_the_draw(steps[0]) if steps and all(map(_is_step, steps)) else None
            if operands is not None:
                yield steps, operands


def _is_step(form: Form) -> bool:
    return form[0] in _STEPS or (form[0] == "js_or" and form[2] == 0)


def _beside_the_draw(form: Form) -> Code | None:
    others = [e for e in form[1:] if all(part[0] in _READS for part in forms(e))]
    unsettled = [e for e in form[1:] if not any(e is other for other in others)]
    if len(unsettled) != 1 or unsettled[0][0] not in (*_SLOPES, "random"):
        return None
    inner = [] if unsettled[0][0] == "random" else _beside_the_draw(unsettled[0])
    return None if inner is None else others + inner


def seed_for(draws: list[Cell], is_late: Callable[[], bool]) -> int | None:
    """A seed whose draws fall into these cells, one after another."""
    likelihood = math.prod((high - low) / SIDES for low, high in draws)
    if likelihood < _RAREST:
        return None
    for seed in range(math.ceil(20 / likelihood)):
        draw = Random(seed).real
        if all(low <= draw() * SIDES < high for low, high in draws):
            return seed
        if seed % 1024 == 1023 and is_late():
            break
    return None
