"""Exact conversion between doubles and decimal digits.

Digits come with the place of their point: ("25", 1) is 2.5, and ("25", -1) is 0.025.
"""

from decimal import ROUND_HALF_UP, Context, Decimal


def parse_real(text: str) -> float:
    """The double nearest to a well-formed decimal literal, such as `-1.5e3` or `.5`."""
    return float(text)


def shortest_digits(number: float) -> tuple[str, int]:
    """The fewest digits that read back as this positive, finite number."""
    return _split(repr(number))


def rounded_digits(number: float, count: int) -> tuple[str, int]:
    """A positive, finite number rounded to so many digits, halves to even."""
    return _split(f"{number:.{count - 1}e}")


def fixed_text(number: float, places: int) -> str:
    """A number from 0 to 1e21 with 0 to 20 decimal places, halves upward."""
    context = Context(prec=50, rounding=ROUND_HALF_UP)
    return f"{Decimal(number).quantize(Decimal(1).scaleb(-places), context=context):f}"


def _split(text: str) -> tuple[str, int]:
    mantissa, _, exponent = text.partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    return digits.rstrip("0"), len(digits) - len(fraction) + int(exponent or 0)
