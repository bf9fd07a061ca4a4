"""Lets slow work on a value count as steps of the story whose expression asked for it."""

from collections.abc import Callable
from contextvars import ContextVar

STEP = 32
"""A step is worth this many elements of an array."""
CHARACTERS_AN_ELEMENT = 32
LONG_STRETCH = 1000
"""After so many steps with no wait, each tag pays for every RECORD on the stage."""
RECORD = 4
PART = 8
"""The worth of an effect, an argument, or a text's segment or tag."""

meter: ContextVar[Callable[[int], None] | None] = ContextVar("meter", default=None)
"""The `count_elements` of the evaluator that is at work, if one is."""


def spend(elements: int) -> None:
    if elements >= STEP and (count := meter.get()):
        count(elements)
