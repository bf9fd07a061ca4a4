"""What script values are, and how each set of operators converts them.

A value is None (void, undefined), NULL, a bool, int, float, str, list or dict. A JavaScript number
is an int whenever it is whole and exact. Strings are counted and compared by code point.
"""

import math
from enum import Enum
from typing import Any

from kagpy.errors import KagpyError
from kagpy.runtime.effort import CHARACTERS_AN_ELEMENT, STEP, spend
from kagpy.runtime.numerals import js_real_text, js_text_number, tjs_real_text, tjs_text_number

Value = Any
Number = int | float

MAX_SAFE_INTEGER = 2**53
MAX_INT32 = 2**31 - 1
MAX_LENGTH = 1_000_000
MAX_NESTING = 32
BLANKS = (
    " \t\n\v\f\r\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)


class Null(Enum):
    NULL = "null"


NULL = Null.NULL


class ScriptError(KagpyError):
    """An expression or tag cannot be carried out."""

    def __init__(self, message: str, code: str = "script-error") -> None:
        super().__init__(message)
        self.code = code


def is_object(value: Value) -> bool:
    return isinstance(value, list | dict)


def imported(value: Value, depth: int) -> Value:
    """A copy of a game's own data, as a script value."""
    if depth > MAX_NESTING:
        raise ScriptError(f"a value is nested more than {MAX_NESTING} deep")
    if isinstance(value, list | tuple):
        return [imported(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {str(key): imported(item, depth + 1) for key, item in value.items()}
    if type(value) is int:
        return wrap64(value)
    if value is None or value is NULL or isinstance(value, bool | float | str):
        return value
    raise ScriptError("a variable holds only numbers, text, booleans, arrays and dictionaries")


def check_length(length: int) -> None:
    if length > MAX_LENGTH:
        raise ScriptError(f"a string or array would be longer than {MAX_LENGTH}")


def join_text(left: str, right: str) -> str:
    check_length(len(left) + len(right))
    return left + right


def wrap64(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63


def wrap32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def normal(number: float) -> Number:
    """Give a JavaScript number its one representation."""
    whole = abs(number) <= MAX_SAFE_INTEGER and number.is_integer()
    return int(number) if whole and (number or math.copysign(1, number) > 0) else number


def js_truth(value: Value) -> bool:
    return is_object(value) or (value is not NULL and bool(value) and value == value)


def js_number(value: Value) -> float:
    if isinstance(value, int | float):
        return float(value)
    if value is NULL:
        return 0.0
    text = js_text(value).strip(BLANKS)
    return js_text_number(text) if text else 0.0


def js_int32(value: Value) -> int:
    number = js_number(value)
    return wrap32(int(number)) if math.isfinite(number) else 0


def js_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return js_real_text(value)
    if isinstance(value, list):
        return js_join(value, ",", [])
    if isinstance(value, dict):
        return "[object Object]"
    return "null" if value is NULL else "undefined"


def js_join(items: list[Value], separator: str, outer: list[Value]) -> str:
    """`outer` holds the arrays being joined around this one; one inside itself prints nothing."""
    if len(outer) >= MAX_NESTING or any(items is other for other in outer):
        return ""
    spend(STEP + len(items) * STEP // 4)
    parts, length = [], 0
    for item in items:
        if isinstance(item, list):
            parts.append(js_join(item, ",", [*outer, items]))
        else:
            parts.append("" if item is None or item is NULL else js_text(item))
        length += len(parts[-1]) + len(separator)
        check_length(length)
    spend(length // CHARACTERS_AN_ELEMENT)
    return separator.join(parts)


def tjs_truth(value: Value) -> bool:
    return tjs_integer(value) != 0 if isinstance(value, str) else js_truth(value)


def tjs_number(value: Value) -> Number:
    if isinstance(value, float):
        return value
    if isinstance(value, int):
        return int(value)
    if value is None:
        return 0
    if not isinstance(value, str):
        raise ScriptError("an array, dictionary or null is not a number")
    number = tjs_text_number(value)
    return wrap64(number) if isinstance(number, int) else number


def tjs_integer(value: Value) -> int:
    """A real that no integer can hold becomes 0."""
    number = tjs_number(value)
    return int(number) if -(2**63) <= number < 2**63 else 0


def tjs_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float):
        return tjs_real_text(value)
    return "" if value is None else "(object)"


def kag_text(value: Value) -> str:
    """The kagpy dialect prints as JavaScript does, but an unset variable as nothing."""
    return "" if value is None else js_text(value)
