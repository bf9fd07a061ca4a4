"""Writes values as JSON in a way that both runtimes can match byte for byte."""

import math

from kagpy.runtime.values import MAX_LENGTH, MAX_NESTING, NULL, Value, js_text

_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029)}
_ESCAPES |= {ord('"'): '\\"', ord("\\"): "\\\\", ord("\n"): "\\n"}
_LONG_TEXT, _CHARACTERS_A_PART = 256, 16
"""The number of parts tells how far on a value is, so a long string is followed by empty ones."""
_PARTS_A_LEVEL = 2
"""So is an array or dictionary, as it is looked for in each one around it."""


def json_text(value: Value) -> str:
    """NaN and the infinities are strings. A value in itself, too deep or too far on is null."""
    parts: list[str] = []
    _write(value, parts, [])
    return "".join(parts)


def _write(value: Value, parts: list[str], outer: list[Value]) -> None:
    if isinstance(value, str) and len(value) >= _LONG_TEXT:
        is_too_far = len(parts) > MAX_LENGTH
        parts.append("null" if is_too_far else f'"{value.translate(_ESCAPES)}"')
        parts += [] if is_too_far else [""] * (len(value) // _CHARACTERS_A_PART)
    elif isinstance(value, str):
        parts.append(f'"{value.translate(_ESCAPES)}"')
    elif isinstance(value, float) and not math.isfinite(value):
        parts.append(f'"{js_text(value)}"')
    elif value is None or value is NULL:
        parts.append("null")
    elif not isinstance(value, list | dict):
        parts.append(js_text(value))
    elif len(outer) >= MAX_NESTING or len(parts) > MAX_LENGTH or any(value is o for o in outer):
        parts.append("null")
    else:
        _write_members(value, parts, [*outer, value])


def _write_members(value: Value, parts: list[str], outer: list[Value]) -> None:
    keyed = isinstance(value, dict)
    parts += [""] * (len(outer) * _PARTS_A_LEVEL)
    parts.append("{" if keyed else "[")
    for index, member in enumerate(value):
        key = f'"{member.translate(_ESCAPES)}":' if keyed else ""
        parts.append("," + key if index else key)
        _write(value[member] if keyed else member, parts, outer)
    parts.append("}" if keyed else "]")
