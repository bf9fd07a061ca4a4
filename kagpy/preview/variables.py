"""Lists a story's variables, and reads the values that an author types for them."""

import orjson

from kagpy.errors import KagpyError
from kagpy.runtime.json_text import json_text
from kagpy.runtime.memory import STORED_SCOPES, Memory
from kagpy.runtime.values import MAX_NESTING, MAX_SAFE_INTEGER, Value, normal
from kagpy.story.model import Json

_SCOPES = (*STORED_SCOPES, "mp", "global")


def spelled_variables(memory: Memory) -> dict[str, str]:
    """Each value as JSON, by a name such as `f.coins`."""
    return {
        f"{scope}.{name}": json_text(value)
        for scope in _SCOPES
        for name, value in sorted(memory.scope(scope).items())
        if value is not None
    }


def holder_of(memory: Memory, variable: str) -> tuple[Json, str]:
    scope, _, name = variable.strip().partition(".")
    if scope not in _SCOPES or not name:
        raise KagpyError("a variable's name begins with `f.`, `sf.` or `tf.`")
    return memory.scope(scope), name


def read_value(typed: str) -> Value:
    """JSON, or else the words as they are. `null` unsets a variable."""
    try:
        return _as_script_value(orjson.loads(typed), 0)
    except orjson.JSONDecodeError as error:
        if typed.lstrip().startswith(("[", "{", '"')):
            raise KagpyError(f"that is not JSON: {error}") from None
        return typed.strip()


def _as_script_value(value: Value, depth: int) -> Value:
    if depth > MAX_NESTING:
        raise KagpyError(f"a value may be nested {MAX_NESTING} deep at most")
    if isinstance(value, list):
        return [_as_script_value(member, depth + 1) for member in value]
    if isinstance(value, dict):
        return {key: _as_script_value(member, depth + 1) for key, member in value.items()}
    is_inexact = type(value) is float or (type(value) is int and abs(value) > MAX_SAFE_INTEGER)
    return normal(float(value)) if is_inexact else value
