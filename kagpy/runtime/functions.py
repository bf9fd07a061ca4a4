"""The built-in functions that change nothing. The compiler fills in omitted arguments."""

import math
import re
from collections.abc import Callable

from kagpy.runtime.effort import spend
from kagpy.runtime.numerals import DECIMAL, digits_value, parse_real
from kagpy.runtime.values import (
    BLANKS,
    MAX_INT32,
    Number,
    Value,
    js_int32,
    js_number,
    js_text,
    normal,
)

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_COLOR = re.compile(r"(?:0x|#)([0-9a-f]{1,8})")
_SHORT_COLOR = re.compile(r"#[0-9a-f]{3}")
_LINE_BREAK = re.compile(r"<[bB][rR] */?>")
_MARKUP = re.compile(r"</?[a-zA-Z!][^<>]*+>")
_ENTITIES = {"&nbsp;": "\u00a0", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}
_NAMED_COLORS = {
    "black": "000000", "white": "ffffff", "gray": "808080", "grey": "808080", "silver": "c0c0c0",
    "red": "ff0000", "green": "008000", "blue": "0000ff", "yellow": "ffff00", "orange": "ffa500",
    "purple": "800080", "pink": "ffc0cb", "brown": "a52a2a", "gold": "ffd700", "cyan": "00ffff",
    "aqua": "00ffff", "lime": "00ff00", "magenta": "ff00ff", "navy": "000080", "skyblue": "87ceeb",
}  # fmt: skip
_LAYER = re.compile(r"base|fix|message|(?:message)?(?:0|[1-9][0-9]{0,2})")
_WIDTH_SHIFT = 0xFEE0
_ASCII_TO_LOWER = {code: code + 32 for code in range(0x41, 0x5B)}


def _rounded(rounding: Callable[[float], int], value: Value) -> Number:
    number = js_number(value)
    return normal(math.copysign(rounding(number), number)) if math.isfinite(number) else number


def _half_up(number: float) -> int:
    below = math.floor(number)
    return below + (number - below >= 0.5)


def _extreme(sign: int, values: list[Value]) -> Number:
    best = -sign * math.inf
    for number in map(js_number, values):
        if math.isnan(number):
            return number
        if sign * number > sign * best or (number == best and math.copysign(1, number) == sign):
            best = number
    return normal(best)


def sqrt(value: Value) -> Number:
    number = js_number(value)
    return math.nan if number < 0 else normal(math.sqrt(number))


def parse_int(value: Value, base: Value) -> Number:
    text, radix = lower_ascii(js_text(value).strip(BLANKS)), js_int32(base)
    spend(len(text))
    sign = -1 if text.startswith("-") else 1
    text = text[text.startswith(("+", "-")) :]
    if radix in (0, 16) and text.startswith("0x"):
        text, radix = text[2:], 16
    radix = radix or 10
    digits = text[: len(text) - len(text.lstrip(_DIGITS[:radix]))] if 2 <= radix <= 36 else ""
    if not digits:
        return math.nan
    return normal(sign * (parse_real(digits) if radix == 10 else digits_value(digits, radix)))


def parse_float(value: Value) -> Number:
    found = DECIMAL.match(js_text(value).strip(BLANKS))
    return normal(parse_real(found[0])) if found else math.nan


def shift_codes(text: str, ranges: list[tuple[int, int, int]]) -> str:
    """Move the characters of each range, first to last, by its offset."""
    spend(len(text))
    table = {c: c + offset for first, last, offset in ranges for c in range(first, last + 1)}
    return text.translate(table)


def lower_ascii(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_ASCII_TO_LOWER)


def character(value: Value) -> str:
    """Godot's strings cannot hold NUL or half of a surrogate pair."""
    code = js_int32(value)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else "\ufffd"


def keys(value: Value) -> list[Value]:
    if isinstance(value, dict):
        return list(value)
    return [str(i) for i in range(len(value))] if isinstance(value, list | str) else []


def elements(value: Value) -> list[Value]:
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | str) else []


def to_integer(value: Value) -> int | None:
    """This and the other `to_` functions convert an attribute; None means that it is unusable."""
    number = parse_int(value, None) if isinstance(value, str) else js_number(value)
    return int(number) if abs(number) <= MAX_INT32 else None


def to_real(value: Value) -> Number | None:
    """Four decimal places are plenty for the stage, and survive any JSON parser."""
    number = float(parse_float(value))
    return normal(math.floor(number * 1e4 + 0.5) / 1e4) if abs(number) < 1e5 else None


def to_flag(value: Value) -> bool | None:
    return {"true": True, "1": True, "false": False, "0": False}.get(lower_ascii(js_text(value)))


def to_color(value: Value) -> str | None:
    """Yield `#rrggbb`, or one of the words `default` and `none`."""
    if isinstance(value, int):
        return f"#{value & 0xFFFFFF:06x}"
    text = lower_ascii(js_text(value))
    if text in ("default", "none"):
        return text
    if text in _NAMED_COLORS:
        return "#" + _NAMED_COLORS[text]
    if _SHORT_COLOR.fullmatch(text):
        return "#" + "".join(digit * 2 for digit in text[1:])
    found = _COLOR.fullmatch(text)
    return "#" + found[1].zfill(6)[-6:] if found else None


def to_layer(value: Value) -> str | None:
    text = lower_ascii(js_text(value))
    return text if _LAYER.fullmatch(text) else None


def without_markup(html: str) -> str:
    return _MARKUP.sub("", _LINE_BREAK.sub("\n", html))


def to_plain(value: Value) -> str:
    """TyranoScript reads a caption as HTML."""
    text = without_markup(js_text(value))
    for entity, meaning in _ENTITIES.items():
        text = text.replace(entity, meaning)
    return text


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "floor": lambda a: _rounded(math.floor, a),
    "ceil": lambda a: _rounded(math.ceil, a),
    "trunc": lambda a: _rounded(math.trunc, a),
    "round": lambda a: _rounded(_half_up, a),
    "abs": lambda a: normal(abs(js_number(a))),
    "max": lambda values: _extreme(1, values),
    "min": lambda values: _extreme(-1, values),
    "sqrt": sqrt,
    "parse_int": parse_int,
    "parse_float": parse_float,
    "is_nan": lambda a: math.isnan(js_number(a)),
    "is_array": lambda a: isinstance(a, list),
    "character": character,
    "widen": lambda a: shift_codes(js_text(a), [(0x21, 0x7E, _WIDTH_SHIFT), (0x20, 0x20, 0x2FE0)]),
    "narrow": lambda a: shift_codes(js_text(a), [(0xFF01, 0xFF5E, -_WIDTH_SHIFT)]),
    "keys": keys,
    "elements": elements,
    "filled": lambda a: None if a == "" else a,
    "to_integer": to_integer,
    "to_real": to_real,
    "to_flag": to_flag,
    "to_color": to_color,
    "to_layer": to_layer,
    "to_plain": to_plain,
    "to_label": lambda a: js_text(a).removeprefix("*"),
}
