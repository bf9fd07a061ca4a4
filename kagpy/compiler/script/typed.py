"""Spells expressions as VNLE's operands, conditions and effects, where that changes nothing."""

from collections.abc import Callable
from typing import Any

from kagpy.compiler.script.inference import LITERAL_TYPES, stored_value
from kagpy.runtime.constants import constant_value, is_constant
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.values import Value, js_truth
from kagpy.story.model import LIMITS, Json

_Typed = tuple[Json, str]
"""An operand and the name of its type."""

_DEFAULTS = {"integer": 0, "boolean": False, "string": ""}
_ORDERINGS = {"tjs_lt": "lt", "tjs_le": "lte", "tjs_gt": "gt", "tjs_ge": "gte"}
_GROUPS = {"and": "all", "or": "any"}


class TypedVariables:
    """Results are cached by the identity of the expression, and shared."""

    def __init__(self, types: dict[str, str]) -> None:
        self._types = types
        self.consulted: dict[str, str | None] = {}
        """The type of each variable that has been met, if it has one."""
        self.needs_expressions = False
        """Whether any `kagpy.expression` has been handed out."""
        self._cache: dict[tuple[str, int], tuple[Expression, Any]] = {}

    def operand(self, expression: Expression) -> Json:
        return self.placeholder(expression)[0]

    def placeholder(self, expression: Expression) -> _Typed:
        return self._cached("operand", expression, self._spell_operand)

    def condition(self, expression: Expression) -> Json:
        return self._cached("condition", expression, self._spell_condition)

    def effects(self, expression: Expression) -> list[Json]:
        return self._cached("effects", expression, self._spell_effects)

    def _cached[Result](
        self, use: str, expression: Expression, spell: Callable[[Expression], Result]
    ) -> Result:
        key = use, id(expression)
        if key not in self._cache:
            # Keeping the expression alive keeps its id from being used again.
            self._cache[key] = expression, spell(expression)
        result: Result = self._cache[key][1]
        return result

    def _free(self, expression: Expression) -> Json:
        self.needs_expressions = True
        return {"kind": "kagpy.expression", "expression": expression}

    def _spell_operand(self, expression: Expression) -> _Typed:
        return self._operand(expression) or (self._free(expression), "string")

    def _spell_condition(self, expression: Expression) -> Json:
        condition = self._condition(expression)
        return condition if condition and _within_limits(condition) else self._free(expression)

    def _spell_effects(self, expression: Expression) -> list[Json]:
        effects = self._effects(expression)
        return [self._free(expression)] if effects is None else effects

    def _operand(self, expression: Expression) -> _Typed | None:
        if kind := LITERAL_TYPES.get(type(expression)):
            return _literal(expression), kind
        match expression:
            case ["var", "f", key]:
                name = f"f.{key}"
                kind = self.consulted[name] = self._types.get(name)
                return ({"kind": "variable", "variableRef": name}, kind) if kind else None
        return None

    def _condition(self, expression: Expression) -> Json | None:
        if is_constant(expression):
            return _compare("eq", _literal(js_truth(constant_value(expression))), _literal(True))
        if typed := self._operand(expression):
            operand, kind = typed
            if kind == "boolean":
                return _compare("eq", operand, _literal(True))
            return _compare("ne", operand, _literal(_DEFAULTS[kind]))
        match expression:
            case ["not", inner]:
                condition = self._condition(inner)
                return condition and _negated(condition)
            case ["and" | "or" as opcode, left, right]:
                return _group(_GROUPS[opcode], self._condition(left), self._condition(right))
            case [opcode, left, right]:
                return self._comparison(opcode, left, right)
        return None

    def _comparison(self, opcode: str, left: Expression, right: Expression) -> Json | None:
        first, second = self._operand(left), self._operand(right)
        if not first or not second or first[1] != second[1]:
            return None
        # An unset variable is `==` to 0, "" and false, but `===` to none of them.
        tells_unset_apart = not any(is_constant(side) and side for side in (left, right))
        if opcode == "tjs_eq" or (opcode == "js_same" and not tells_unset_apart):
            return _compare("eq", first[0], second[0])
        if opcode in _ORDERINGS and first[1] == "integer":
            return _compare(_ORDERINGS[opcode], first[0], second[0])
        return None

    def _effects(self, expression: Expression) -> list[Json] | None:
        if is_constant(expression):
            return []
        if expression[0] in ("set", "update"):
            return self._assignment(expression[1], stored_value(expression))
        if expression[0] != "seq":
            return None
        effects: list[Json] = []
        for step in map(self._effects, expression[1:]):
            if step is None:
                return None
            effects += step
        return effects

    def _assignment(self, place: Expression, value: Expression) -> list[Json] | None:
        target = self._operand(place)
        if not target:
            return None
        name, kind = target[0]["variableRef"], target[1]
        if source := self._operand(value):
            return [_effect("set", name, source[0])] if source[1] == kind else None
        if kind != "integer" or is_constant(value) or value[0] not in ("kag_add", "kag_sub"):
            return None
        adds, start, amount = value[0] == "kag_add", value[1], value[2]
        if adds and amount == place:
            start, amount = amount, start
        if not adds and amount == -1:
            adds, amount = True, 1
        change = self._operand(amount)
        if not change or change[1] != kind:
            return None
        last = _effect("add" if adds else "subtract", name, change[0])
        if start == place:
            return [last]
        # `f.x = f.y + 1` is a `set` and an `add`, unless the `set` would change the amount.
        first = None if amount == place else self._assignment(place, start)
        return first and [*first, last]


def variable_definition(name: str, kind: str) -> Json:
    default = {"type": kind, "value": _DEFAULTS[kind]}
    return {"id": name, "name": name, "valueType": {"kind": kind}, "defaultValue": default}


def _literal(value: Value) -> Json:
    return {"kind": "literal", "value": {"type": LITERAL_TYPES[type(value)], "value": value}}


def _effect(kind: str, name: str, operand: Json) -> Json:
    return {"kind": kind, "variableRef": name, "value": operand}


def _compare(operator: str, left: Json, right: Json) -> Json:
    return {"kind": "compare", "operator": operator, "left": left, "right": right}


def _negated(condition: Json) -> Json:
    if opposite := {"eq": "ne", "ne": "eq"}.get(condition.get("operator", "")):
        return {**condition, "operator": opposite}
    return {"kind": "not", "condition": condition}


def _group(kind: str, left: Json | None, right: Json | None) -> Json | None:
    if not left or not right:
        return None
    sides = [side["conditions"] if side["kind"] == kind else [side] for side in (left, right)]
    return {"kind": kind, "conditions": sides[0] + sides[1]}


def _within_limits(condition: Json) -> bool:
    level, depth, terms = [condition], 0, 0
    while level:
        depth, terms = depth + 1, terms + len(level)
        level = [
            part
            for term in level
            for part in (
                [term["condition"]] if term["kind"] == "not" else term.get("conditions", ())
            )
        ]
    return depth <= LIMITS["maxConditionDepth"] and terms <= LIMITS["maxConditionTerms"]
