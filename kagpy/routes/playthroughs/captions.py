"""Finds the option that a playthrough means, though its caption has been touched up since."""

import regex
from rapidfuzz.distance import OSA

from kagpy.routes.playthroughs.playthrough import Step
from kagpy.wording import tidy

_LETTERS_A_TYPO = 10


def bare(caption: str) -> str:
    """Without case, spacing and punctuation. A sign or a point in a number stays."""
    return "".join(regex.findall(r"[-+.]?\p{N}|[\p{L}\p{M}\p{S}]", caption.casefold()))


def matches(wanted: str, captions: list[str]) -> list[int]:
    """The picks that fit best: as written, else but for punctuation, else but for a typo."""
    numbered = list(enumerate(captions, 1))
    return (
        [pick for pick, caption in numbered if tidy(caption) == wanted]
        or [pick for pick, caption in numbered if bare(caption) == bare(wanted) != ""]
        or [pick for pick, caption in numbered if _is_typo(bare(wanted), bare(caption))]
    )


def pick_for(step: Step, captions: list[str]) -> int:
    """0 unless exactly one option fits."""
    if step.value is not None:
        return step.value if step.value <= len(captions) else 0
    fitting = matches(step.text, captions)
    return fitting[0] if len(fitting) == 1 else 0


def _is_typo(old: str, new: str) -> bool:
    """Another number is another option."""
    numbers = [regex.findall(r"[-+.]?\p{N}", text) for text in (old, new)]
    return numbers[0] == numbers[1] and 0 < OSA.distance(old, new) <= len(old) // _LETTERS_A_TYPO
