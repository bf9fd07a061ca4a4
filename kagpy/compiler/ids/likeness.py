"""Judges whether one line is another with a few letters changed."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

UNLIKE, NEAR, ALIKE = 0, 1, 2
_COMPARED_LENGTH = 2000
"""Comparing costs the square of the length."""
_TELLING_BYTES = 16
_TELLING_REST = 20
"""Of a line that is half rewritten, so many letters must be left."""
_QUOTES = " \"'“”‘’「」『』（）()"
_MARKS = f"{_QUOTES}.。!！?？…"


@cache
def _distance() -> Callable[..., int]:
    """Most compilations compare no lines, and must not pay for the import."""
    from rapidfuzz.distance import OSA

    return OSA.distance


def is_telling(text: str) -> bool:
    """Whether a writer is unlikely to come to the same words twice by chance."""
    return len(text) >= _TELLING_BYTES or len(text.encode(errors="replace")) >= _TELLING_BYTES


def likeness(old: str, new: str) -> int:
    longest = max(len(old), len(new))
    if longest > _COMPARED_LENGTH:
        return likeness(old[:_COMPARED_LENGTH], new[:_COMPARED_LENGTH])
    changes = _distance()(old, new)
    if changes * 4 <= longest or (changes == 1 and longest > 2):
        return ALIKE
    return NEAR if changes * 2 <= longest else UNLIKE


def kinship(old: str, new: str) -> int:
    """A weight for two lines in the same place. It is 0 if chance may have made them alike."""
    if old == new:
        return 16
    old, new = old[:_COMPARED_LENGTH], new[:_COMPARED_LENGTH]
    changes, longest = _distance()(old, new), max(len(old), len(new))
    if changes * 4 <= longest or changes == 1:
        return 8 if changes == 1 else 6
    if longest - changes >= max(changes, _TELLING_REST):
        return 4
    part, whole = sorted([old.strip(_QUOTES), new.strip(_QUOTES)], key=len)
    if part and whole.startswith(part):
        return 3  # Of a line that is cut in two, the first half is its heir.
    return 2 if part and whole.endswith(part) else 0


def stands_out(old: str, new: str, all_old: list[str], all_new: list[str]) -> bool:
    """Whether the two are very alike, and each is far less like any other line."""
    from rapidfuzz import process

    if len(new) > _COMPARED_LENGTH:
        return False
    changes = _distance()(old, new)
    if changes > max(len(new) // 8, 1):
        return False
    return all(
        len(process.extract(text, others, scorer=_distance(), score_cutoff=2 * changes + 1)) == 1
        for text, others in ((new, all_old), (old, all_new))
    )


def likely_pairs(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[int, int]]:
    """Pairs that begin or end in the same way, found without comparing all with all."""
    if not (old and new):
        return
    names = [*old, *new]
    texts = [text.strip(_MARKS) for text in (*old.values(), *new.values())]
    border = len(old)
    for spellings in (texts, [text[::-1] for text in texts]):
        for a, b in pairwise(sorted(range(len(names)), key=spellings.__getitem__)):
            if (a < border) != (b < border) and _share_a_quarter(spellings[a], spellings[b]):
                yield (names[a], names[b]) if a < b else (names[b], names[a])


def _share_a_quarter(first: str, second: str) -> bool:
    return second.startswith(first[: len(first) // 4])
