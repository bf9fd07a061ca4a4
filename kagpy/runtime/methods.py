"""Methods of strings, arrays and numbers, under JavaScript's names where it has them."""

import math

from kagpy.runtime import decimals
from kagpy.runtime.effort import CHARACTERS_AN_ELEMENT, STEP, spend
from kagpy.runtime.functions import shift_codes
from kagpy.runtime.js_operators import js_same, js_typeof
from kagpy.runtime.memory import Memory
from kagpy.runtime.numerals import spend_on_digits
from kagpy.runtime.tjs_operators import tjs_lt
from kagpy.runtime.values import (
    BLANKS,
    MAX_INT32,
    ScriptError,
    Value,
    check_length,
    js_join,
    js_number,
    js_text,
    tjs_text,
)

# The capitals of ASCII, Latin-1, Greek, Cyrillic and full-width Latin: hosts differ on the rest.
_TO_LOWER = [
    (0x41, 0x5A, 32), (0xC0, 0xD6, 32), (0xD8, 0xDE, 32), (0x391, 0x3A1, 32), (0x3A3, 0x3AB, 32),
    (0x400, 0x40F, 80), (0x410, 0x42F, 32), (0xFF21, 0xFF3A, 32),
]  # fmt: skip
_TO_UPPER = [(first + offset, last + offset, -offset) for first, last, offset in _TO_LOWER]
_TEXT_SEARCHES = ("indexOf", "includes", "split", "splitAny", "replace", "replaceAll")
_ARRAY_SEARCHES = ("indexOf", "includes", "remove")
_COMPARISONS_AN_ELEMENT = 512
_SORT_PASSES = 16


def call_method(memory: Memory, name: str, holder: Value, arguments: list[Value]) -> Value:
    first, second = [*arguments, None, None][:2]
    if name == "toString" and first is None and holder is not None:
        return js_text(holder)
    if isinstance(holder, str):
        return _string_method(name, holder, first, second)
    if isinstance(holder, list):
        return _array_method(memory, name, holder, arguments)
    if isinstance(holder, dict) and name == "hasOwnProperty":
        return js_text(first) in holder
    if js_typeof(holder) == "number" and name == "toFixed":
        return _fixed(float(holder), _clamp(first, 0, 20))
    raise _no_method(name, holder)


def _no_method(name: str, holder: Value) -> ScriptError:
    return ScriptError(f"cannot call `{name}` on a value of type {js_typeof(holder)}")


def _clamp(value: Value, low: int, high: int) -> int:
    number = js_number(value)
    return int(min(max(0 if math.isnan(number) else number, low), high))


def _position(value: Value, length: int, omitted: int) -> int:
    """A negative position counts from the end."""
    index = omitted if value is None else _clamp(value, -length, length)
    return index + length if index < 0 else index


def _fixed(number: float, places: int) -> str:
    if not abs(number) < 1e21:
        return js_text(number)
    return ("-" if number < 0 else "") + decimals.fixed_text(spend_on_digits(abs(number)), places)


def _string_method(name: str, text: str, first: Value, second: Value) -> Value:
    length, part = len(text), js_text(first)
    if name in _TEXT_SEARCHES:  # At worst, Godot compares all of the part at each place.
        spend(length * len(part) // _COMPARISONS_AN_ELEMENT)
    match name:
        case "charAt" | "charCodeAt":
            index = _clamp(first, -1, length)
            found = text[index] if 0 <= index < length else ""
            return found if name == "charAt" else ord(found) if found else math.nan
        case "indexOf":
            return text.find(part, _clamp(second, 0, length))
        case "includes":
            return part in text
        case "startsWith":
            return text.startswith(part)
        case "endsWith":
            return text.endswith(part)
        case "slice":
            return text[_position(first, length, 0) : _position(second, length, length)]
        case "substring":
            ends = _clamp(first, 0, length), length if second is None else _clamp(second, 0, length)
            return text[min(ends) : max(ends)]
        case "substr":
            count = length if second is None else _clamp(second, 0, length)
            return text[_position(first, length, 0) :][:count]
        case "split":
            return [text] if first is None else text.split(part) if part else list(text)
        case "splitAny":
            for separator in part[1:]:
                text = text.replace(separator, part[0])
            return text.split(part[0]) if part else [text]
        case "replace" | "replaceAll":
            other, count = js_text(second), 1 if name == "replace" else text.count(part)
            spend(count)
            check_length(length + count * len(other))
            return text.replace(part, other, count)
        case "repeat":
            count = _clamp(first, 0, MAX_INT32)
            check_length(length * count)
            return text * count
        case "padStart":
            missing = _clamp(first, length, MAX_INT32) - length
            check_length(length + missing)
            filler = " " if second is None else js_text(second)
            return (filler * (missing // max(len(filler), 1) + 1))[:missing] + text
        case "trim":
            return text.strip(BLANKS)
        case "toUpperCase":
            return shift_codes(text, _TO_UPPER)
        case "toLowerCase":
            return shift_codes(text, _TO_LOWER)
    raise _no_method(name, text)


def _array_method(memory: Memory, name: str, array: list[Value], arguments: list[Value]) -> Value:
    length = len(array)
    first, second = [*arguments, None, None][:2]
    if name in _ARRAY_SEARCHES and isinstance(first, str):
        spend(length * (len(first) // CHARACTERS_AN_ELEMENT))
    match name:
        case "push" | "unshift":
            memory.splice(array, length if name == "push" else 0, 0, arguments)
            return len(array)
        case "pop" | "shift":
            start = length - 1 if name == "pop" else 0
            return memory.splice(array, start, 1, [])[0] if array else None
        case "splice":
            start = _position(first, length, 0)
            count = length - start if len(arguments) == 1 else _clamp(second, 0, length - start)
            return memory.splice(array, start, count, arguments[2:])
        case "slice":
            return array[_position(first, length, 0) : _position(second, length, length)]
        case "concat":
            joined = array.copy()
            for argument in arguments:
                joined += argument if isinstance(argument, list) else [argument]
                check_length(len(joined))
            return joined
        case "indexOf" | "includes":
            places = range(_position(second, length, 0), length)
            index = next((i for i in places if js_same(array[i], first)), -1)
            return index if name == "indexOf" else index >= 0
        case "join":
            return js_join(array, "," if first is None else js_text(first), [])
        case "joinTjs":
            return js_join([tjs_text(item) for item in array], tjs_text(first), [])
        case "reverse":
            items = array[::-1]
        case "sort":
            _spend_on_sorting(array)
            items = sorted(array, key=lambda item: (item is None, js_text(item)))
        case "sortTjs":
            _spend_on_sorting(array)
            items = _merge_sorted(array)
        case "remove":
            items = [item for item in array if not js_same(item, first)]
        case "assign" if isinstance(first, list):
            items = first.copy()
        case _:
            raise _no_method(name, array)
    memory.splice(array, 0, length, items)
    return array


def _spend_on_sorting(items: list[Value]) -> None:
    spend(len(items) * STEP // 2)
    characters = sum(len(item) for item in items if isinstance(item, str))
    spend(characters * _SORT_PASSES // CHARACTERS_AN_ELEMENT)


def _merge_sorted(items: list[Value]) -> list[Value]:
    """TJS2's `<` is no total order on mixed values, so both runtimes must take the same steps."""
    if len(items) < 2:
        return items.copy()
    middle = len(items) // 2
    left, right = _merge_sorted(items[:middle]), _merge_sorted(items[middle:])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if tjs_lt(right[j], left[i]):
            merged.append(right[j])
            j += 1
        else:
            merged.append(left[i])
            i += 1
    return merged + left[i:] + right[j:]
