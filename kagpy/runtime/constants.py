"""Scalar values as expressions. Numbers that JSON cannot carry exactly travel as text."""

import math
import struct

from kagpy.runtime.values import NULL, Value, wrap32

# Processors disagree on the sign of a NaN, and a story must be the same bytes everywhere.
_NAN = "000000000000f87f"


def constant(value: Value) -> Value:
    if isinstance(value, float):
        return ["real", _NAN if math.isnan(value) else struct.pack("<d", value).hex()]
    if isinstance(value, int) and value != wrap32(value):
        return ["int", str(value)]
    return ["null"] if value is NULL else value


def is_constant(expression: Value) -> bool:
    return type(expression) is not list or expression[0] in ("null", "int", "real")


def constant_value(expression: Value) -> Value:
    match expression:
        case ["null"]:
            return NULL
        case ["int", digits]:
            return int(digits)
        case ["real", bits]:
            return struct.unpack("<d", bytes.fromhex(bits))[0]
    return expression
