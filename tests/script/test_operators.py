import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kagpy.runtime.values import ScriptError, js_truth
from tests.script import strategies
from tests.script.machine import Machine
from tests.script.strategies import LANGUAGES

ERROR = object()
"""Fails when it is run."""
ABSENT = object()
"""Is not part of the language."""

# Each source, and its value in kagpy, tjs and js. `f.u` is unset.
TABLE = [
    ("1 + 2 * 3 - 4", 3, 3, 3),
    ("1 | 6 & 3 ^ 8", 11, 11, 11),
    ("1 << 31", -(2**31), 2**31, -(2**31)),
    ("~5", -6, -6, -6),
    ("2 ** 3 ** 2", 512, ABSENT, 512),
    ("0 ? 1 : 0 ? 2 : 3", 3, 3, 3),
    ("0x1F + 0b11 + 010", 42, 42, 42),
    ("1e3", 1000.0, 1000.0, 1000),
    ("2147483647 + 1", ERROR, 2**31, 2**31),
    ("65536 * 65536", ERROR, 2**32, 2**32),
    ("-2147483648", -(2**31), -(2**31), -(2**31)),
    ("9007199254740993", 2**53 + 1, 2**53 + 1, 2**53),
    ("6 / 2", 3.0, 3.0, 3),
    ("1 / 0", math.inf, math.inf, math.inf),
    ("-7 \\ 2", -3, -3, ABSENT),
    ("7.5 % 2", 1, 1, 1.5),
    ("1 % 0", ERROR, ERROR, math.nan),
    ("f.u + 1", 1, 1, math.nan),
    ("f.u + 'a'", "a", "a", "undefineda"),
    ("f.u++", 0, 0, math.nan),
    ("(f.s = '5', ++f.s)", 6, 6, 6),
    ("(f.s = '5', f.s += 1)", "51", "51", "51"),
    ("'' + true", "true", "1", "true"),
    ("'' + 0 / 5", "0", "+0.0", "0"),
    ("'' + (0.1 + 0.2)", "0.30000000000000004", "0.3", "0.30000000000000004"),
    ("1 < 2", True, 1, True),
    ("'10' < '9'", True, 1, True),
    ("1 == '01'", False, 0, True),
    ("f.u == 0", True, 1, False),
    ("f.u != ''", False, 0, True),
    ("6 / 2 === 3", True, 0, True),
    ("2 || 5", 2, 1, 2),
    ("'abc' && 5", 5, 0, 5),
    ("!'0'", False, 1, False),
    ("f.u ?? 4", 4, ABSENT, 4),
    ("typeof 1.5", "number", "Real", "number"),
    ("typeof f.u", "undefined", "undefined", "undefined"),
    ("(f.v = f.u, typeof f.v)", "undefined", "void", "undefined"),
    ("typeof [][0 + 1]", "undefined", "undefined", "undefined"),
    ("void", None, None, ABSENT),
    ("void 0", None, ABSENT, None),
    ("int 7 / 2", 3.5, 3.5, ABSENT),
    ("(int)'12px' + int(7 / 2)", 15, 15, ABSENT),
    ("string real 2", "2", "2", ABSENT),
    ("#'A'", 65, 65, ABSENT),
    ("1 + &f.u", 1, 1, ABSENT),
    ("'a' 'b'", "ab", "ab", ABSENT),
    (r"'\x41\t\'\\'", "A\t'\\", "A\t'\\", "A\t'\\"),
    (r"'\x3042'", "042", "あ", "042"),
    (r"'\ud83d\ude00\u{1F600}'", "😀😀", "ud83dude00u{1F600}", "😀😀"),
    ('@"a${1 + 1}b&f.u;\\&"', "a2b&", "a2b&", ABSENT),
    ("`${1}${2}${f.u}`", "12", ABSENT, "12undefined"),
    ("[1, 2,].length", 2, 3, 2),
    ("[1, 2][-1]", 2, 2, None),
    ("[1, 2].count", 2, 2, None),
    ("[5, 6].find(6)", 1, 1, ABSENT),
    ("[5].add(6)", 1, 1, ABSENT),
    ("[10, 9].sort()", [9, 10], [9, 10], [10, 9]),
    ("%[a: 1].a", 1, 1, ABSENT),
    ("{a: 1}.a", 1, ABSENT, 1),
    ("'a' in {a: 1}", True, ABSENT, True),
    ("f.u.x", ERROR, ERROR, None),
    ("nothing", ERROR, ERROR, None),
    ("'abcde'.substring(1, 2)", "b", "bc", "b"),
    ("'a,b;c'.split(',;')", ["a,b;c"], ["a", "b", "c"], ["a,b;c"]),
    ("Math.floor(2.5)", 2, 2.0, 2),
    ("Math.round(-2.5)", -2, -2.0, -2),
    ("Math.max(f.u, -1)", 0, 0.0, math.nan),
    ("Math.pow(2, 5)", 32, 32.0, 32),
    ("parseInt('12px') + Number('3')", 15, ABSENT, 15),
    ("String.fromCharCode(72, 105)", "Hi", ABSENT, "Hi"),
    ("Object.values({a: 1})", [1], ABSENT, [1]),
    ("str2num('１２')", 12, 12, ABSENT),
    ("han2zen(12)", "１２", "１２", ABSENT),
]


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        (language, row[0], row[column])
        for row in TABLE
        for column, language in enumerate(LANGUAGES, 1)
    ],
)
def test_value(language, source, expected):
    machine = Machine(language)
    if expected is ABSENT:
        assert machine.compiler.value(source).problems
    elif expected is ERROR:
        with pytest.raises(ScriptError):
            machine.value(source)
    else:
        assert repr(machine.value(source)) == repr(expected)


def test_kag3_has_a_name_that_reads_as_a_new_random_number():
    first, second = Machine("tjs").value("[random, random]")
    assert [first, second] == Machine("tjs").value("[Math.random(), Math.random()]")
    assert first != second


def test_tjs_makes_a_character_from_its_code_and_stops_at_a_semicolon():
    assert Machine("tjs").value("$65; never (run") == "A"


@pytest.mark.parametrize(("language", "holds"), [("kagpy", True), ("tjs", False), ("js", True)])
def test_a_word_as_a_test(language, holds):
    machine = Machine(language, word="abc")
    assert js_truth(machine.evaluator.evaluate(machine.compiler.test("f.word").expression)) is holds


@pytest.mark.parametrize(("language", "text"), [("kagpy", ""), ("tjs", ""), ("js", "undefined")])
def test_text_of_an_unset_variable(language, text):
    machine = Machine(language)
    compiler = machine.compiler
    assert machine.evaluator.evaluate(compiler.text(compiler.value("f.u").expression)) == text
    assert compiler.text(None) == text


@pytest.mark.parametrize("language", ["kagpy", "tjs"])
def test_intrandom_includes_both_ends_in_either_order(language):
    machine = Machine(language)
    assert {machine.value("intrandom(3, 1)") for _ in range(60)} == {1, 2, 3}


@pytest.mark.parametrize("language", LANGUAGES)
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_generated_expressions_compile_and_fail_only_as_script_errors(language, data):
    machine = Machine(language)
    machine.run(strategies.setup(language))
    try:
        machine.value(data.draw(strategies.expressions(language)))
    except ScriptError as error:
        assert error.code == "script-error"
