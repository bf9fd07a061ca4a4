"""Numbers as each set of operators reads them from text, and writes them."""

import math
import re

from kagpy.runtime import decimals
from kagpy.runtime.effort import STEP, spend

DECIMAL = re.compile(r"[+-]?(?:Infinity|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)")
_JS_RADIX = re.compile(r"0(?:[xX][0-9a-fA-F]+|[oO][0-7]+|[bB][01]+)")
_TJS_NUMBER = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<word>true|Infinity|NaN)|0[xX](?P<hex>[0-9a-fA-F]+)|0[bB](?P<bin>[01]+)"
    r"|(?P<real>(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+)"
    r"|(?P<oct>0[0-7]*)|(?P<dec>[0-9]+))"
)
_DIGITS_OF_INFINITY = 1025
_TJS_WORDS = {"true": 1, "Infinity": math.inf, "NaN": math.nan}
_RADIXES = {"hex": 16, "bin": 2, "oct": 8, "dec": 10, "x": 16, "o": 8, "b": 2}


def digits_value(digits: str, radix: int) -> float:
    number = 0.0
    for digit in digits.lstrip("0")[:_DIGITS_OF_INFINITY]:
        number = number * radix + int(digit, 36)
    return number


def spend_on_digits(number: float) -> float:
    """Exact conversion to or from digits is slow in Godot, and more so far from 1."""
    if not (abs(number) < 1e15 and number.is_integer()):
        spend(4 * STEP if 1e-20 < abs(number) < 1e20 else 128 * STEP)
    return number


def parse_real(text: str) -> float:
    return spend_on_digits(decimals.parse_real(text))


def js_text_number(text: str) -> float:
    if DECIMAL.fullmatch(text):
        return parse_real(text)
    if _JS_RADIX.fullmatch(text):
        return digits_value(text[2:], _RADIXES[text[1].lower()])
    return math.nan


def js_real_text(number: float) -> str:
    if math.isnan(number):
        return "NaN"
    if number == 0:
        return "0"
    sign = "-" if number < 0 else ""
    if math.isinf(number):
        return sign + "Infinity"
    digits, point = decimals.shortest_digits(spend_on_digits(abs(number)))
    return sign + _place_point(digits, point, -6 < point <= 21, 1)


def tjs_text_number(text: str) -> int | float:
    found = _TJS_NUMBER.match(text)
    if not found or not found.lastgroup:
        return 0
    kind, sign = found.lastgroup, -1 if found["sign"] == "-" else 1
    if kind == "word":
        return sign * _TJS_WORDS[found[kind]]
    if kind == "real":
        return sign * parse_real(found[kind])
    # Digits before the last 64 only add multiples of 2**64, at which an int wraps.
    return sign * int(found[kind][-64:], _RADIXES[kind])


def tjs_real_text(number: float) -> str:
    if math.isnan(number):
        return "NaN"
    negative = math.copysign(1, number) < 0
    if number == 0 or math.isinf(number):
        return ("-" if negative else "+") + ("Infinity" if number else "0.0")
    digits, point = decimals.rounded_digits(spend_on_digits(abs(number)), 15)
    return ("-" if negative else "") + _place_point(digits, point, -4 < point <= 15, 2)


def _place_point(digits: str, point: int, plain: bool, exponent_width: int) -> str:
    if not plain:
        exponent = ("e-" if point < 1 else "e+") + str(abs(point - 1)).zfill(exponent_width)
        return _place_point(digits, 1, True, 0) + exponent
    if point <= 0:
        return "0." + "0" * -point + digits
    if point >= len(digits):
        return digits + "0" * (point - len(digits))
    return digits[:point] + "." + digits[point:]
