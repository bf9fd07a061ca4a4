"""Finds the name that a misspelt one was probably meant to be."""

from collections.abc import Iterable

_MOST_COMPARISONS = 1_000_000


def did_you_mean(written: str, known: Iterable[str], form: str = "{}") -> str:
    """A sentence, or nothing if no name is close. `form` dresses the name, as in `[{}]`."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    best = process.extractOne(
        written, sorted(known), scorer=OSA.normalized_similarity, processor=str.lower
    )
    close = best and best[1] >= (0.5 if len(written) < 6 else 0.6)
    return f"Did you mean `{form.format(best[0])}`?" if best and close else ""


class Suggester:
    """Falls silent after a while, or a story full of mistakes would cost the square of its size."""

    def __init__(self) -> None:
        self.spent = 0
        """Comparisons. A refusal counts as too many, so that it is never taken for an answer."""

    def __call__(self, written: str, known: Iterable[str], form: str = "{}") -> str:
        if self.spent > _MOST_COMPARISONS:
            self.spent += _MOST_COMPARISONS + 1
            return ""
        names = list(known)
        self.spent += len(names)
        return did_you_mean(written, names, form)

    def can_afford(self, comparisons: int) -> bool:
        return not comparisons or self.spent + comparisons <= _MOST_COMPARISONS
