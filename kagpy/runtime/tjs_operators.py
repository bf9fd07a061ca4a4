"""TJS2's operators, and the kagpy dialect's 32-bit form of three of them.

Comparisons yield a bool, which the compiler turns into 1 or 0 where TJS2 would show it.
"""

import operator
from collections.abc import Callable

from kagpy.runtime.js_operators import divide, js_same
from kagpy.runtime.values import (
    MAX_INT32,
    NULL,
    Number,
    ScriptError,
    Value,
    is_object,
    join_text,
    kag_text,
    tjs_integer,
    tjs_number,
    tjs_text,
    tjs_truth,
    wrap64,
)


def _arithmetic(apply: Callable[[Value, Value], Value], left: Value, right: Value) -> Number:
    result: Number = apply(tjs_number(left), tjs_number(right))
    return wrap64(result) if isinstance(result, int) else result


def tjs_add(left: Value, right: Value) -> Value:
    if isinstance(left, str) or isinstance(right, str):
        return join_text(tjs_text(left), tjs_text(right))
    if left is None and right is None:
        return 0.0
    return _arithmetic(operator.add, left, right)


def _in_range(apply: Callable[[Value, Value], Value], left: Value, right: Value) -> Number:
    """Integers have VNLE's range, so that a typed effect and an expression agree."""
    a, b = tjs_number(left), tjs_number(right)
    result: float = apply(float(a), float(b))
    if isinstance(a, float) or isinstance(b, float):
        return result
    if not -MAX_INT32 - 1 <= result <= MAX_INT32:
        raise ScriptError("an integer would leave the range -2147483648 to 2147483647")
    return int(result)


def kag_add(left: Value, right: Value) -> Value:
    if isinstance(left, str) or isinstance(right, str):
        return join_text(kag_text(left), kag_text(right))
    return _in_range(operator.add, left, right)


def kag_sub(left: Value, right: Value) -> Number:
    return _in_range(operator.sub, left, right)


def _divide_integers(left: Value, right: Value) -> tuple[int, int]:
    a, b = tjs_integer(left), tjs_integer(right)
    if b == 0:
        raise ScriptError("division by zero")
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return wrap64(quotient), a - quotient * b


def tjs_neg(value: Value) -> Number:
    number = -tjs_number(value)
    return wrap64(number) if isinstance(number, int) else number


def tjs_typeof(value: Value) -> str:
    if value is None:
        return "void"
    if isinstance(value, int):
        return "Integer"
    if isinstance(value, float):
        return "Real"
    return "String" if isinstance(value, str) else "Object"


def _comparable(left: Value, right: Value) -> tuple[Value, Value]:
    if isinstance(left, str) and isinstance(right, str):
        return left, right
    a, b = tjs_number(left), tjs_number(right)
    return (a, b) if type(a) is type(b) else (float(a), float(b))


def tjs_eq(left: Value, right: Value) -> bool:
    if is_object(left) or is_object(right) or left is NULL or right is NULL:
        return js_same(left, right)
    if isinstance(left, str) or isinstance(right, str):
        return tjs_text(left) == tjs_text(right)
    return bool(operator.eq(*_comparable(left, right)))


def tjs_lt(left: Value, right: Value) -> bool:
    return bool(operator.lt(*_comparable(left, right)))


def tjs_le(left: Value, right: Value) -> bool:
    return bool(operator.le(*_comparable(left, right)))


def tjs_index(key: Value, length: int) -> int:
    """The array position that a key names, or -1. A negative key counts from the end."""
    if isinstance(key, str) and not "0" <= key[:1] <= "9":
        return -1
    index = tjs_integer(key)
    return max(index + length, -1) if index < 0 else index


def tjs_get(holder: Value, key: Value) -> Value:
    if isinstance(holder, dict):
        return holder.get(tjs_key(key))
    if not isinstance(holder, str | list):
        raise ScriptError(f"cannot read `{tjs_key(key)}` of a value that has no members")
    if tjs_key(key) in ("length", "count"):
        return len(holder)
    index = tjs_index(key, len(holder))
    if 0 <= index < len(holder):
        return holder[index]
    return "" if isinstance(holder, str) else None


def tjs_key(key: Value) -> str:
    return str(tjs_integer(key)) if isinstance(key, int | float) else tjs_text(key)


OPERATORS: dict[str, Callable[..., Value]] = {
    "tjs_add": tjs_add,
    "tjs_sub": lambda a, b: _arithmetic(operator.sub, a, b),
    "tjs_mul": lambda a, b: _arithmetic(operator.mul, a, b),
    "tjs_div": lambda a, b: divide(float(tjs_number(a)), float(tjs_number(b))),
    "tjs_idiv": lambda a, b: _divide_integers(a, b)[0],
    "tjs_mod": lambda a, b: _divide_integers(a, b)[1],
    "tjs_neg": tjs_neg,
    "tjs_and": lambda a, b: tjs_integer(a) & tjs_integer(b),
    "tjs_or": lambda a, b: tjs_integer(a) | tjs_integer(b),
    "tjs_xor": lambda a, b: tjs_integer(a) ^ tjs_integer(b),
    "tjs_shl": lambda a, b: wrap64(tjs_integer(a) << (tjs_integer(b) & 63)),
    "tjs_shr": lambda a, b: tjs_integer(a) >> (tjs_integer(b) & 63),
    "tjs_ushr": lambda a, b: wrap64(tjs_integer(a) % 2**64 >> (tjs_integer(b) & 63)),
    "tjs_eq": tjs_eq,
    "tjs_same": lambda a, b: tjs_typeof(a) == tjs_typeof(b) and tjs_eq(a, b),
    "tjs_lt": tjs_lt,
    "tjs_le": tjs_le,
    "tjs_gt": lambda a, b: tjs_lt(b, a),
    "tjs_ge": lambda a, b: tjs_le(b, a),
    "tjs_get": tjs_get,
    "tjs_typeof": tjs_typeof,
    "tjs_number": tjs_number,
    "tjs_integer": tjs_integer,
    "tjs_real": lambda a: float(tjs_number(a)),
    "tjs_text": tjs_text,
    "tjs_truth": tjs_truth,
    "kag_add": kag_add,
    "kag_sub": kag_sub,
    "kag_mul": lambda a, b: _in_range(operator.mul, a, b),
    "kag_text": kag_text,
}
