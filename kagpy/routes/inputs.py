"""Decides which texts are worth typing into a field, or giving as the result of a command."""

import math

from kagpy.routes.analysis.liveness import Liveness
from kagpy.runtime.values import Value, js_text
from kagpy.story.model import Json

_SCORES = ("10", "100", "1000")
"""A minigame's result is often added to a total, and only that is compared."""


def texts_for(box: Json, liveness: Liveness) -> tuple[list[str], bool]:
    """Return the texts, and whether any other would act like one of them.

    The first leaves the box as it is.
    """
    present = js_text(box["value"])
    if not liveness.heeds_input(box):
        return [present], True
    if box["type"] == "boolean":
        return [present, js_text(not box["value"])], True
    variables, name = liveness.variables, box["name"].strip()
    constants = variables.constants(name)
    is_whole = box["type"] == "integer"
    texts = [text for constant in constants for text in _near(constant, is_whole)]
    texts += ["1", "-1"] if is_whole else ["", "x" + "x" * max(map(len, texts), default=0), "1"]
    is_all = bool(liveness.tests_that_tell_all(name))
    texts += _SCORES if is_whole and not is_all else ()
    distinct: dict[Value, str] = {}
    for text in (present, *texts):
        look = variables.look(name, int(text) if is_whole else text) if is_all else text
        distinct.setdefault(look, text)
    return list(distinct.values()), is_all


def _near(constant: Value, is_whole: bool) -> list[str]:
    if isinstance(constant, str):
        is_digits = constant.isascii() and constant.isdigit() and len(constant) < 10
        return [constant] if is_digits or not is_whole else []
    if not isinstance(constant, int | float) or not abs(constant) < 2**31 - 2:
        return []
    whole = [str(math.floor(constant) + step) for step in (0, 1, -1)]
    return whole if is_whole else [js_text(constant), *whole]
