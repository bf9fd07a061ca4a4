"""VNLE's operands, conditions and effects. They run on the same operators as free expressions."""

import struct

from kagpy.runtime.effort import PART
from kagpy.runtime.evaluator import Evaluator
from kagpy.runtime.memory import Memory
from kagpy.runtime.tjs_operators import kag_add, kag_sub, tjs_eq, tjs_le, tjs_lt
from kagpy.runtime.values import ScriptError, Value, js_truth
from kagpy.story.model import Json, Story

DAMAGE = AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error
"""What comes of an operand, an attribute or a saved record that kagpy would never have written."""


def unknown(what: str, name: Value) -> ScriptError:
    return ScriptError(f"unknown {what} `{name}`", "bad-story")


def damaged(what: str, error: Exception) -> ScriptError:
    return ScriptError(f"{what} has met damaged data ({error!r:.200})", "bad-story")


class Rules:
    def __init__(self, story: Story, memory: Memory, evaluator: Evaluator) -> None:
        self._limits = story.limits
        self._memory = memory
        self._evaluator = evaluator
        self._terms = 0

    def variable(self, name: str) -> Value:
        """A variable's id is its name, such as `f.coins`."""
        scope, _, key = name.partition(".")
        return self._scope(scope).get(key)

    def set_variable(self, name: str, value: Value) -> None:
        scope, _, key = name.partition(".")
        self._memory.put(self._scope(scope), key, value)

    def operand(self, operand: Json) -> Value:
        match operand["kind"]:
            case "literal":
                return operand["value"]["value"]
            case "variable":
                return self.variable(operand["variableRef"])
            case "kagpy.expression":
                try:
                    return self._evaluator.evaluate(operand["expression"])
                except DAMAGE as error:
                    raise damaged("an expression", error) from error
        raise unknown("operand", operand["kind"])

    def arguments(self, operands: Json) -> Json:
        """Evaluate a command's arguments. A void one counts as omitted."""
        self._evaluator.count_elements(PART * len(operands))
        values = {name: self.operand(operand) for name, operand in operands.items()}
        return {name: value for name, value in values.items() if value is not None}

    def holds(self, condition: Json) -> bool:
        self._terms = 0
        return self._holds(condition, 1)

    def apply(self, effects: list[Json]) -> None:
        """Apply all of the effects or, if one fails, none."""
        self._evaluator.count_elements(PART * len(effects))
        self._memory.begin()
        try:
            for effect in effects:
                self._apply(effect)
        except ScriptError:
            self._memory.undo()
            raise

    def _scope(self, name: str) -> Json:
        if name not in self._memory.scopes:
            raise unknown("kind of variable", name)
        return self._memory.scopes[name]

    def _holds(self, condition: Json, depth: int) -> bool:
        self._terms += 1
        limits = self._limits
        if depth > limits["maxConditionDepth"] or self._terms > limits["maxConditionTerms"]:
            raise ScriptError("a condition is past the story's limits", "bad-story")
        match condition["kind"]:
            case "compare":
                left, right = self.operand(condition["left"]), self.operand(condition["right"])
                return _compare(condition["operator"], left, right)
            case "all":
                return all(self._holds(part, depth + 1) for part in condition["conditions"])
            case "any":
                return any(self._holds(part, depth + 1) for part in condition["conditions"])
            case "not":
                return not self._holds(condition["condition"], depth + 1)
            case "kagpy.expression":
                return js_truth(self.operand(condition))
        raise unknown("condition", condition["kind"])

    def _apply(self, effect: Json) -> None:
        kind = effect["kind"]
        if kind == "kagpy.expression":
            self.operand(effect)
            return
        if kind not in ("set", "add", "subtract"):
            raise unknown("effect", kind)
        name, value = effect["variableRef"], self.operand(effect["value"])
        if kind != "set":
            value = (kag_add if kind == "add" else kag_sub)(self.variable(name), value)
        self.set_variable(name, value)


def _compare(operator: str, left: Value, right: Value) -> bool:
    match operator:
        case "eq":
            return tjs_eq(left, right)
        case "ne":
            return not tjs_eq(left, right)
        case "lt":
            return tjs_lt(left, right)
        case "lte":
            return tjs_le(left, right)
        case "gt":
            return tjs_lt(right, left)
        case "gte":
            return tjs_le(right, left)
    raise unknown("comparison", operator)
