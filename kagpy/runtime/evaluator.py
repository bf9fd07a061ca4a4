"""Runs compiled expressions: a JSON scalar is itself, and a list is an opcode and its operands."""

from collections.abc import Callable

from kagpy.runtime import js_operators, tjs_operators
from kagpy.runtime.constants import constant_value
from kagpy.runtime.effort import CHARACTERS_AN_ELEMENT, STEP, meter
from kagpy.runtime.functions import FUNCTIONS, lower_ascii
from kagpy.runtime.memory import Memory
from kagpy.runtime.methods import call_method
from kagpy.runtime.values import (
    NULL,
    ScriptError,
    Value,
    check_length,
    js_int32,
    js_text,
    js_truth,
)
from kagpy.story.model import Story

Expression = Value
Form = list[Expression]

PURE: dict[str, Callable[..., Value]] = {
    **js_operators.OPERATORS,
    **tjs_operators.OPERATORS,
    **FUNCTIONS,
}
"""The opcodes that depend only on the values of their operands."""
_QUICK_METHODS = ("push", "pop", "charAt", "charCodeAt", "hasOwnProperty")
_GETS = ("js_get", "tjs_get")
_PIECES_A_STEP = 12
_LISTINGS = ("keys", "elements")


def look_up(table: dict[str, str], name: str) -> str | None:
    """Find a file by its path or, failing that, by its name alone."""
    key = lower_ascii(name).replace("\\", "/")
    return table.get(key) or table.get(key.rpartition("/")[2])


class Evaluator:
    """Each `op_` method is the opcode of that name, and evaluates its own operands."""

    def __init__(self, story: Story, memory: Memory) -> None:
        self.steps = 0
        """Nodes and turns of loops since the story last waited."""
        self.problems: list[tuple[str, str, int]] = []
        """The code, message and line (0 for the node's own) of failures that play goes on after."""
        self._story = story
        self._memory = memory
        self._leaving = ""
        self._pieces = 0
        """Forms evaluated since the last step."""
        self._forms: dict[str, Callable[[Form], Value]] = {
            name[3:]: getattr(self, name) for name in dir(self) if name.startswith("op_")
        }

    def evaluate(self, expression: Expression) -> Value:
        self._pieces = 0
        earlier = meter.set(self.count_elements)
        try:
            return self._value(expression)
        finally:
            meter.reset(earlier)

    def _value(self, expression: Expression) -> Value:
        if type(expression) is not list:
            return expression
        self._pieces += 1
        if self._pieces == _PIECES_A_STEP:
            self._pieces = 0
            self.count_step()
        if form := self._forms.get(expression[0]):
            return form(expression)
        if expression[0] in PURE:
            return self._apply(expression[0], *[self._value(part) for part in expression[1:]])
        raise ScriptError(f"unknown opcode `{expression[0]}`", "bad-story")

    def count_step(self) -> None:
        self.steps += 1
        limit = self._story.limits["maxAutomaticTransitions"]
        if self.steps > limit:
            raise ScriptError(f"the story took {limit} steps without waiting", "endless-loop")

    def count_elements(self, count: int) -> None:
        """Work on many things counts as many steps, so that it ends before time or memory do."""
        if count >= STEP:
            self.steps += count // STEP
            if self.steps > self._story.limits["maxAutomaticTransitions"]:
                message = "the story handled too much text or data without waiting"
                raise ScriptError(message, "endless-loop")

    def _apply(self, opcode: str, *operands: Value) -> Value:
        for operand in operands[opcode in _GETS :]:
            if type(operand) is str:
                self._count_size(operand)
        value = PURE[opcode](*operands)
        if opcode in _LISTINGS:
            self._count_size(value)
        return value

    def _count_size(self, value: Value) -> None:
        if type(value) is str:
            self.count_elements(len(value) // CHARACTERS_AN_ELEMENT)
        elif type(value) is list:
            self.count_elements(len(value))

    def op_null(self, form: Form) -> Value:
        return NULL

    def op_int(self, form: Form) -> Value:
        """Godot reads JSON numbers as inexact doubles, so large and real ones travel as text."""
        return constant_value(form)

    def op_real(self, form: Form) -> Value:
        return constant_value(form)

    def op_array(self, form: Form) -> list[Value]:
        self.count_elements(len(form))
        return [self._value(item) for item in form[1:]]

    def op_dict(self, form: Form) -> Value:
        items = self.op_array(form)
        return {js_text(items[i]): items[i + 1] for i in range(0, len(items), 2)}

    def op_merge(self, form: Form) -> Value:
        return {key: value for part in self.op_array(form) for key, value in part.items()}

    def op_scope(self, form: Form) -> Value:
        return self._memory.scope(form[1])

    def op_var(self, form: Form) -> Value:
        return self._memory.scope(form[1]).get(form[2])

    def op_global(self, form: Form) -> Value:
        if form[1] not in self._memory.scopes["global"]:
            raise ScriptError(f"`{form[1]}` is not defined")
        return self._memory.scopes["global"][form[1]]

    def op_in_macro(self, form: Form) -> Value:
        return bool(self._memory.frames)

    def op_set(self, form: Form) -> Value:
        holder, key = self._locate(form[1])
        return self._store(form[1][0], holder, key, self._value(form[2]))

    def op_update(self, form: Form) -> Value:
        """[place, opcode, operand], then for `x++` the opcode that converts the old value."""
        holder, key = self._locate(form[1])
        old = holder.get(key) if form[1][0] == "var" else self._apply(form[1][0], holder, key)
        new = self._store(form[1][0], holder, key, self._apply(form[2], old, self._value(form[3])))
        return PURE[form[4]](old) if len(form) > 4 else new

    def op_delete(self, form: Form) -> Value:
        holder, key = self._locate(form[1])
        if isinstance(holder, dict):
            self.count_elements(len(holder))
            self._memory.remove(holder, self._key(form[1][0], key))
        else:
            self._store(form[1][0], holder, key, None)
        return True

    def op_clear(self, form: Form) -> Value:
        self._memory.clear(self._memory.scope(form[1]))

    def op_method(self, form: Form) -> Value:
        name, holder, *arguments = self.op_array(form)
        if name not in _QUICK_METHODS:
            self._count_size(holder)
        for argument in arguments:
            self._count_size(argument)
        value = call_method(self._memory, name, holder, arguments)
        self._count_size(value)
        return value

    def op_random(self, form: Form) -> Value:
        return self._memory.random.real()

    def op_random_between(self, form: Form) -> Value:
        ends = [js_int32(end) for end in self.op_array(form)]
        return self._memory.random.between(min(ends), max(ends))

    def op_if(self, form: Form) -> Value:
        return self._value(form[2] if js_truth(self._value(form[1])) else form[3])

    def op_and(self, form: Form) -> Value:
        left = self._value(form[1])
        return self._value(form[2]) if js_truth(left) else left

    def op_or(self, form: Form) -> Value:
        left = self._value(form[1])
        return left if js_truth(left) else self._value(form[2])

    def op_default(self, form: Form) -> Value:
        left = self._value(form[1])
        return self._value(form[2]) if left is None or left is NULL else left

    def op_seq(self, form: Form) -> Value:
        value = None
        for statement in form[1:]:
            value = self._value(statement)
            if self._leaving:
                break
        return value

    def op_loop(self, form: Form) -> Value:
        """[test, body, step]"""
        while js_truth(self._value(form[1])):
            self._pieces = 0
            self.count_step()
            self._value(form[2])
            leaving, self._leaving = self._leaving, ""
            if leaving == "break":
                break
            self._value(form[3])

    def op_leave(self, form: Form) -> Value:
        """["break"] or ["continue"]; the compiler allows them only in loops."""
        self._leaving = form[1]

    def op_try(self, form: Form) -> Value:
        """[expression, line, quiet]: a failure yields void. Quiet hides only a `script-error`."""
        try:
            return self._value(form[1])
        except ScriptError as error:
            if error.code == "endless-loop":
                raise
            if not form[3] or error.code != "script-error":
                self.problems.append((error.code, str(error), form[2]))
            return None

    def op_fail(self, form: Form) -> Value:
        raise ScriptError(form[2], form[1])

    def op_convert(self, form: Form) -> Value:
        """[expression, opcode...] applies each in turn. Void stays void: an omitted attribute."""
        value = self._value(form[1])
        for opcode in form[2:]:
            if value is not None:
                value = self._apply(opcode, value)
        return value

    def op_lookup(self, form: Form) -> Value:
        """[table, name] yields a file's path; a missing file is a problem, and yields ""."""
        name = self._value(form[2])
        if name is None:
            return None
        path = look_up(self._story.tables.get(form[1], {}), name)
        if path is None:
            self.problems.append(("missing-file", f"there is no file `{name}`", 0))
        return path or ""

    def _locate(self, place: Form) -> tuple[Value, Value]:
        if place[0] == "var":
            return self._memory.scope(place[1]), place[2]
        return self._value(place[1]), self._value(place[2])

    def _key(self, opcode: str, key: Value) -> str:
        self._count_size(key)
        return tjs_operators.tjs_key(key) if opcode == "tjs_get" else js_text(key)

    def _store(self, opcode: str, holder: Value, key: Value, value: Value) -> Value:
        name = self._key(opcode, key)
        if type(value) is str:
            self._count_size(value)
        if isinstance(holder, dict):
            self._memory.put(holder, name, value)
            return value
        if not isinstance(holder, list):
            raise ScriptError(f"cannot set `{name}` of a value that has no members")
        length = len(holder)
        if name == "length" or (name == "count" and opcode == "tjs_get"):
            self._resize(holder, max(js_int32(value), 0))
            return value
        tjs = opcode == "tjs_get"
        index = tjs_operators.tjs_index(key, length) if tjs else js_operators.js_index(key)
        if index < 0:
            raise ScriptError(f"cannot set `{name}` of an array")
        check_length(index)
        if index >= length:
            self._resize(holder, index + 1)
        self._memory.splice(holder, index, 1, [value])
        return value

    def _resize(self, array: list[Value], length: int) -> None:
        check_length(length)
        kept = min(length, len(array))
        self.count_elements(length - kept)
        self._memory.splice(array, kept, len(array) - kept, [None] * (length - kept))
