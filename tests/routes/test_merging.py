"""States that look alike, but differ in something that is read later by a roundabout way."""

import pytest

from tests.routes.stories import menu, survey

SET_X = menu(("0", "x", 'exp="f.x = 0"'), ("1", "x", 'exp="f.x = 1"')) + "*x\n[cm]\n"
PAUSE = menu(("On", "on")) + "*on\n[cm]\n"
"""A choice, at which the two states are compared."""


def either(test):
    return f'[if exp="{test}"]Yes.[p][s][endif]No.[p][s]\n'


def script(text):
    return f"[iscript]\n{text}\n[endscript]\n"


CASES = {
    "copied in a subroutine": PAUSE + "[call target=*sub]" + either("f.y")
    + '*sub\n[eval exp="f.y = f.x"][return]',
    "read after a subroutine's choice": "[call target=*sub]" + either("f.x")
    + "*sub\n" + PAUSE + "[return]",
    "copied after the option is added": PAUSE
    + '[link target=*to]Go[endlink][eval exp="f.y = f.x"][s]\n*to\n' + either("f.y"),
    "copied after a subroutine added the option": PAUSE
    + '[call target=*sub][eval exp="f.y = f.x"][s]\n*to\n' + either("f.y")
    + "*sub\n[link target=*to]Go[endlink][return]",
    "kept by a store that fails": PAUSE + '[eval exp="f.x = f.none.a"]' + either("f.x"),
    "kept by a store that is undone": PAUSE + '[eval exp="f.x = 5, f.none.a"]' + either("f.x"),
    "kept by a store that is skipped": PAUSE + '[eval exp="f.no && (f.x = 0)"]' + either("f.x"),
    "kept by a break": PAUSE + script("while (true) { if (!f.no) break; f.x = 0; }")
    + either("f.x"),
    "read before it is overwritten": PAUSE + '[eval exp="f.y = f.x + (f.x = 0)"]' + either("f.y"),
    "passed on in a loop": PAUSE + script("for (var i = 0; i < 2; i++) { f.z = f.y; f.y = f.x; }")
    + either("f.z"),
    "read by a computed name": PAUSE + "[eval exp=\"f.k = 'x'\"]" + either("f[f.k]"),
    "read through another name for f": '[eval exp="tf.all = f"]' + PAUSE + either("tf.all.x"),
    "an array that is shared or not": '[eval exp="f.a = [0], f.b = f.x ? f.a : [0], f.x = 0"]'
    + PAUSE + '[eval exp="f.a[0] = 1"]' + either("f.b[0]"),
    "a large array": script("f.a = []; f.a.length = 99;") + PAUSE.replace("*on", "*o")
    + '[eval exp="f.a[50] = f.x, f.x = 0"]' + PAUSE + either("f.a[50]"),
    "1 or true": '[eval exp="f.y = f.x ? true : 1"]' + PAUSE + either("typeof f.y == 'boolean'"),
    "a counter that goes down again": '[eval exp="f.x += 8"]' + PAUSE + '[eval exp="f.x -= 8"]'
    + either("f.x == 1"),
    "a macro's argument": '[macro name=m]\n[call target=*sub][if exp="mp.v == 1"]Yes.[p][s][endif]'
    '[endmacro]\n[m v="&f.x"]No.[p][s]\n*sub\n[eval exp="f.x = 0"]' + PAUSE + "[return]",
    "a hidden window": '[layopt layer=message1 visible="&f.x == 1"]' + PAUSE
    + "[current layer=message1][link target=*to]Go[endlink][wait time=1]No.[s]\n*to\nYes.[p][s]",
}  # fmt: skip


@pytest.mark.parametrize("rest", CASES.values(), ids=CASES)
def test_both_endings_are_found(rest):
    report = survey(SET_X + rest)
    assert sorted(ending.spot.text for ending in report.endings) == ["No.", "Yes."]
    assert report.complete
