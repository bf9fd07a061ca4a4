"""The judge of the random edits excuses only what the words cannot tell."""

import pytest

from tests.ids.edits import Edited
from tests.ids.following import LOST, MISATTACHED, TWIN, Judge, Lines
from tests.ids.stories import script

# The script before and after, where each old line went, and whose work each new line has.
CASES = [
    ("No. No.", "No.", {2: 1}, {1: 1}, TWIN),
    ("No. On.", "No. On. No. On.", {1: 3, 2: 4}, {1: 1, 2: 2, 3: 1, 4: 2}, TWIN),
    ("No. On.", "On. No. On.", {1: 2, 2: 3}, {1: 2, 2: 1, 3: 2}, MISATTACHED),
    ("No. No.", "No. No.", {1: 1, 2: 2}, {1: 2, 2: 1}, MISATTACHED),
    ("No. On. No.", "On. No.", {2: 1, 3: 2}, {1: 2, 2: 1}, MISATTACHED),
    ("*a No. *b No.", "*c No. *d No.", {2: 4, 4: 2}, {2: 2, 4: 4}, MISATTACHED),
    ("*a No. *b No.", "*a No. *d No.", {2: 2, 4: 4}, {2: 4, 4: 2}, MISATTACHED),
    ("Harbor. On.", "Harbour. On.", {2: 2}, {1: 1, 2: 2}, MISATTACHED),
    ("Harbor.", "Harber. Harbour.", {1: 2}, {1: 1, 2: 1}, MISATTACHED),
    ("Harbor.", "Harber. Harbor.", {1: 2}, {1: 1, 2: 1}, MISATTACHED),
    ("Harbor. On.", "On. Harbour.", {2: 1}, {1: 2, 2: 1}, MISATTACHED),
    ("Harbor. On.", "Yes. On.", {2: 2}, {1: 1, 2: 2}, MISATTACHED),
    ("No. No.", "No. No.", {1: 1, 2: 2}, {1: 1}, LOST),
]


@pytest.mark.parametrize(("before", "after", "went", "held", "verdict"), CASES)
def test_verdict(folder, before, after, went, held, verdict):
    old, new = (Lines(folder.compile(script(*text.split()))) for text in (before, after))
    edited = Edited({}, {("first.ks", a): ("first.ks", b) for a, b in went.items()})
    held = {("first.ks", now, 1): ("first.ks", was, 1) for now, was in held.items()}
    found = {kind for kind, _ in Judge(old, new, edited).verdicts(held)}
    assert found - {"kept", "cut"} == {verdict}
