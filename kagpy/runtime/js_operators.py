"""JavaScript's operators. The compiler names them by their keys in OPERATORS."""

import math
from collections.abc import Callable

from kagpy.runtime.values import (
    NULL,
    Number,
    ScriptError,
    Value,
    is_object,
    join_text,
    js_int32,
    js_number,
    js_text,
    js_truth,
    normal,
    wrap32,
)


def _primitive(value: Value) -> Value:
    return js_text(value) if is_object(value) else value


def js_add(left: Value, right: Value) -> Value:
    left, right = _primitive(left), _primitive(right)
    if isinstance(left, str) or isinstance(right, str):
        return join_text(js_text(left), js_text(right))
    return normal(js_number(left) + js_number(right))


def divide(left: float, right: float) -> float:
    if right != 0:
        return left / right
    return left * math.copysign(math.inf, right)


def js_mod(left: Value, right: Value) -> Number:
    a, b = js_number(left), js_number(right)
    return math.nan if b == 0 or math.isinf(a) else normal(math.fmod(a, b))


def js_pow(left: Value, right: Value) -> Number:
    base, power = js_number(left), js_number(right)
    if math.isnan(power) or (abs(base) == 1 and math.isinf(power)):
        return math.nan
    if -math.inf < base < 0 and math.isfinite(power) and not power.is_integer():
        return math.nan
    try:
        return normal(math.pow(base, power))
    except OverflowError, ValueError:
        return math.copysign(math.inf, base) if power % 2 == 1 else math.inf


def js_typeof(value: Value) -> str:
    if value is None:
        return "undefined"
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float):
        return "number"
    return "string" if isinstance(value, str) else "object"


def js_same(left: Value, right: Value) -> bool:
    kind = js_typeof(left)
    if kind != js_typeof(right):
        return False
    if kind == "number":
        return float(left) == float(right)
    return left is right if kind == "object" else bool(left == right)


def js_eq(left: Value, right: Value) -> bool:
    absent = [side is None or side is NULL for side in (left, right)]
    if any(absent):
        return all(absent)
    if js_typeof(left) == js_typeof(right):
        return js_same(left, right)
    left, right = _primitive(left), _primitive(right)
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    return js_number(left) == js_number(right)


def _ordered(left: Value, right: Value) -> tuple[Value, Value]:
    left, right = _primitive(left), _primitive(right)
    if isinstance(left, str) and isinstance(right, str):
        return left, right
    return js_number(left), js_number(right)


def js_lt(left: Value, right: Value) -> bool:
    left, right = _ordered(left, right)
    return bool(left < right)


def js_le(left: Value, right: Value) -> bool:
    left, right = _ordered(left, right)
    return bool(left <= right)


def js_index(key: Value) -> int:
    """The array position that a key names, or -1."""
    text = js_text(key)
    plain = text.isascii() and text.isdigit() and len(text) < 10 and text == str(int(text))
    return int(text) if plain else -1


def js_get(holder: Value, key: Value) -> Value:
    if isinstance(holder, dict):
        return holder.get(js_text(key))
    if holder is None or holder is NULL:
        raise ScriptError(f"cannot read `{js_text(key)}` of {js_text(holder)}")
    if not isinstance(holder, str | list):
        return None
    if js_text(key) == "length":
        return len(holder)
    index = js_index(key)
    return holder[index] if 0 <= index < len(holder) else None


OPERATORS: dict[str, Callable[..., Value]] = {
    "js_add": js_add,
    "js_sub": lambda a, b: normal(js_number(a) - js_number(b)),
    "js_mul": lambda a, b: normal(js_number(a) * js_number(b)),
    "js_div": lambda a, b: normal(divide(js_number(a), js_number(b))),
    "js_mod": js_mod,
    "js_pow": js_pow,
    "js_neg": lambda a: normal(-js_number(a)),
    "js_and": lambda a, b: js_int32(a) & js_int32(b),
    "js_or": lambda a, b: js_int32(a) | js_int32(b),
    "js_xor": lambda a, b: js_int32(a) ^ js_int32(b),
    "js_shl": lambda a, b: wrap32(js_int32(a) << (js_int32(b) & 31)),
    "js_shr": lambda a, b: js_int32(a) >> (js_int32(b) & 31),
    "js_ushr": lambda a, b: (js_int32(a) & 0xFFFFFFFF) >> (js_int32(b) & 31),
    "js_eq": js_eq,
    "js_same": js_same,
    "js_lt": js_lt,
    "js_le": js_le,
    "js_gt": lambda a, b: js_lt(b, a),
    "js_ge": lambda a, b: js_le(b, a),
    "js_get": js_get,
    "js_typeof": js_typeof,
    "js_number": lambda a: normal(js_number(a)),
    "js_text": js_text,
    "js_truth": js_truth,
    "not": lambda a: not js_truth(a),
}
