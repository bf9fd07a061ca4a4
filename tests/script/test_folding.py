import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kagpy.compiler.script import ScriptCompiler, constant, constant_value, fold, is_constant
from kagpy.runtime.values import NULL, ScriptError
from tests.script import strategies
from tests.script.machine import Machine
from tests.script.strategies import LANGUAGES

X = ["var", "f", "x"]


@pytest.mark.parametrize(
    "value", [None, NULL, True, 0, -(2**31), 2**31, -(2**63), 1.0, -0.0, math.inf, math.nan, "null"]
)
def test_a_constant_is_its_value(value):
    expression = constant(value)
    assert is_constant(expression)
    assert repr(constant_value(expression)) == repr(value)
    assert repr(Machine().evaluator.evaluate(expression)) == repr(value)


def test_numbers_that_json_would_blur_travel_as_text():
    assert constant(2**31) == ["int", "2147483648"]
    assert constant(1.0) == ["real", "000000000000f03f"]
    assert constant(-math.nan) == constant(math.nan)


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("kagpy", "mp.a + 1", 3),
        ("kagpy", "mp.absent", None),
        ("kagpy", "mp['n' + 'ame'] ?? f.x", "x"),
        ("kagpy", "mp.absent || f.x", X),
        ("kagpy", "mp.a && f.x", X),
        ("kagpy", "f[mp.name]", X),
        ("kagpy", "f[mp.name] = mp.a", ["set", X, 2]),
        ("kagpy", "mp.a = 1", ["set", ["var", "mp", "a"], 1]),
        ("kagpy", "mp.a % 0", ["tjs_mod", 2, 0]),
        ("kagpy", "Object.keys(mp.name)", ["keys", "x"]),
        ("kagpy", "intrandom(1, mp.a)", ["random_between", 1, 2]),
        ("tjs", "mp.a > 1 ? f.x : 0", X),
        ("tjs", "typeof mp.absent", "undefined"),
        ("js", "mp.name == 'x'", True),
        ("js", "mp.hasOwnProperty('absent')", False),
    ],
)
def test_macro_arguments_fold(language, source, expected):
    expression = ScriptCompiler(language).value(source).expression
    assert fold(expression, {"a": 2, "name": "x"}) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (["convert", "12px", "to_integer"], 12),
        (["convert", "", "filled", "js_text"], None),
        (["convert", None, "js_text"], None),
        (["lookup", "image", ["js_add", "a", 1]], ["lookup", "image", "a1"]),
    ],
)
def test_attribute_conversions_fold(expression, expected):
    assert fold(expression, None) == expected


def test_what_does_not_change_keeps_its_identity():
    expression = ScriptCompiler("tjs").statements("f.a[f.i] = mp.x; f.b++").expression
    assert fold(expression, None) is expression


def outcome(language, expression):
    machine = Machine(language)
    machine.run(strategies.setup(language))
    machine.memory.frames.append({"arguments": {"n": 7, "s": "12"}})
    try:
        return repr((machine.evaluator.evaluate(expression), machine.f))
    except ScriptError as error:
        return str(error)


@pytest.mark.parametrize("language", LANGUAGES)
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_folding_changes_no_outcome(language, data):
    source = data.draw(strategies.expressions(language))
    expression = ScriptCompiler(language).value(f"[mp.n + {source}, {source} || mp.s]").expression
    folded = fold(expression, {"n": 7, "s": "12"})
    assert outcome(language, folded) == outcome(language, expression)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("source", "reads", "writes"),
    [
        ("f.a = sf.b + mp.c", "sf.b mp.c", "f.a"),
        ("f['a']++", "f.a", "f.a"),
        ("delete f.a", "", "f.a"),
        ("f.a[0] = 1; f.b.push(tf.c)", "f.a f.b tf.c", ""),
        ("f.a = f[tf.k]", "f tf.k", "f.a"),
        ("f[tf.k] = 1", "tf.k", "f"),
        ("tf.all = f", "f", "tf.all f"),
        ("tf.t = typeof f.a", "f.a", "tf.t"),
        ("for (var i = 0; i < f.n; i++) {}", "f.n", ""),
    ],
)
def test_reads_and_writes(language, source, reads, writes):
    script = ScriptCompiler(language).statements(source)
    assert (script.reads, script.writes) == (set(reads.split()), set(writes.split()))
