import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kagpy.compiler.script import ScriptCompiler
from kagpy.runtime.values import ScriptError
from tests.script.machine import Machine
from tests.script.strategies import LANGUAGES

SYNTAX, UNSUPPORTED = "script-syntax", "unsupported-script"


@pytest.mark.parametrize(
    ("source", "code", "words", "column"),
    [
        ("", SYNTAX, "expected a value", 0),
        ("f.a +", SYNTAX, "expected a value", 5),
        ("(1 + 2", SYNTAX, "expected `)`", 6),
        ("f.a and f.b", SYNTAX, "found `and`", 4),
        ("f.a => 3", SYNTAX, "write `>=`", 4),
        ("f.a ＝ 3", SYNTAX, "`＝`", 4),
        ("1 + 'abc", SYNTAX, "no closing '", 4),
        ("`a${1", SYNTAX, "no closing `", 0),
        ("1 /* two", SYNTAX, "no closing `*/`", 2),
        ("1 = f.a", SYNTAX, "write `==`", 0),
        ("f.a if 1", SYNTAX, "yields no value", 0),
        ("%['a': 1]", SYNTAX, "write `=>`", 5),
        (r"'a\0'", SYNTAX, "NUL", 0),
        (r"'\ud800'", SYNTAX, "surrogate", 0),
        (r"'\u{110000}'", SYNTAX, "last Unicode", 0),
        (r"'\xZ'", SYNTAX, "character code", 0),
        ("\x1b", SYNTAX, "U+001B", 0),
        ("9" * 5000, SYNTAX, "too many digits", 0),
        ("1 + roll(6)", UNSUPPORTED, "`roll`", 4),
        ("kag.fore.base.width", UNSUPPORTED, "`kag.fore.base.width`", 0),
        ("$('#a').hide()", UNSUPPORTED, "`$`", 0),
        ("Math.sin(1)", UNSUPPORTED, "`Math.sin`", 0),
        ("f.a.map(1)", UNSUPPORTED, "`map`", 4),
        ("new Date()", UNSUPPORTED, "`new Date`", 0),
        ("f.s.replace(/[/'(]/g, '')", UNSUPPORTED, "regular expression", 12),
        ("x => x", UNSUPPORTED, "a function", 0),
        ("f.a?.b", UNSUPPORTED, "`?.`", 3),
        ("f = 1", UNSUPPORTED, "replacing `f`", 0),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refused_value_says_what_and_where_and_fails_when_run(source, code, words, column):
    machine = Machine()
    script = machine.compiler.value(source)
    (problem,) = script.problems
    assert (problem.code, problem.line, problem.column) == (code, 0, column)
    assert words in problem.message
    with pytest.raises(ScriptError) as raised:
        machine.evaluator.evaluate(script.expression)
    assert (raised.value.code, str(raised.value)) == (code, problem.message)


def run_between_two_statements(language, source):
    machine = Machine(language)
    script = machine.compiler.statements(f"f.a = 1;\n{source}\nf.b = 2;", 10)
    machine.evaluator.evaluate(script.expression)
    assert machine.f == {"a": 1, "b": 2}
    return script.problems, machine.evaluator.problems


@pytest.mark.parametrize(
    ("language", "source", "code"),
    [
        ("js", "f.x = (1 + ;", SYNTAX),
        ("js", "f.x = 'open", SYNTAX),
        ("js", "f.x = 1 2", SYNTAX),
        ("js", "}", SYNTAX),
        ("js", "break;", SYNTAX),
        ("js", "for (f.x = ; f.x; f.x++) {\n f.y = 1;\n}", SYNTAX),
        ("js", "$('a').on('click', function () {\n f.x = '}';\n})\n.show()", UNSUPPORTED),
        ("js", "setTimeout(() => { f.x = /}/; }, 1)", UNSUPPORTED),
        ("js", "try {\n f.x = 1\n}\ncatch (e) {\n f.y = 1\n}", UNSUPPORTED),
        ("js", "var x = function () {}();", UNSUPPORTED),
        ("js", "const {x} = f;", UNSUPPORTED),
        ("js", "f.x = {go() { return 1; }};", UNSUPPORTED),
        ("tjs", "with (kag.fore)\n{\n .x = 1;\n}", UNSUPPORTED),
        ("tjs", "(Dictionary.clear incontextof f)();", UNSUPPORTED),
        ("tjs", "f.x = 'f.y = 1'!;", UNSUPPORTED),
        ("tjs", "global.kag.title = 1;", UNSUPPORTED),
        ("tjs", "for (;;) { System.inform(1); }", UNSUPPORTED),
    ],
)
def test_only_the_refused_statement_is_lost(language, source, code):
    problems, reached = run_between_two_statements(language, source)
    assert [(problem.code, problem.line) for problem in problems] == [(code, 1)]
    assert reached == [(code, problems[0].message, 11)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "source",
    [
        "function go(a, b)\n{\n if (a) { f.x = '}'; }\n}",
        "class go extends Base { function stop() {} }",
        "var go = function () { f.x = 1; };",
    ],
)
def test_a_definition_is_reported_and_does_nothing(language, source):
    (problem,), reached = run_between_two_statements(language, source)
    assert (problem.code, problem.line, reached) == (UNSUPPORTED, 1, [])
    assert "`go`" in problem.message


def test_a_block_goes_on_after_a_refused_statement():
    machine = Machine("js", go=1)
    script = machine.compiler.statements("if (f.go) {\n  alert(1)\n  f.a = = 1\n  f.b = 2\n}", 5)
    machine.evaluator.evaluate(script.expression)
    assert machine.f == {"go": 1, "b": 2}
    assert [(problem.line, problem.column) for problem in script.problems] == [(1, 2), (2, 8)]
    assert [line for _, _, line in machine.evaluator.problems] == [6, 7]


@pytest.mark.parametrize("place", ["1", "f.a + 1", "f.a = 1"])
def test_only_a_place_can_be_assigned_or_deleted(place):
    compiler = ScriptCompiler("kagpy")
    for script in (compiler.assignment(place), compiler.deletion(place)):
        assert script.expression[:2] == ["fail", SYNTAX]


def repeated(count):
    """Every way in which script can nest or chain."""
    pairs = [
        ("(", ")"), ("[", "]"), ("{", "}"), ("f.a[", "]"), ("Math.abs(", ")"), ("!", ""),
        ("f.a = ", ""), ("f.a ? 1 : ", ""), ("f.a + ", ""), ("f.a || ", ""), ("", ".a"),
        ("", ".trim()"), ("if (f.a) ", ""), ("if (f.a) 1; else ", ""), ("while (f.a) {", "}"),
        ("switch (1) { default: ", "}"), ("f.a[0] ||= ", ""), ("f.a[", "] ||= 1"),
    ]  # fmt: skip
    return [before * count + "f.a" + after * count for before, after in pairs]


@pytest.mark.parametrize("language", LANGUAGES)
def test_deep_script_is_a_problem_and_ordinary_depth_is_not(language):
    compiler = ScriptCompiler(language)
    for source in repeated(1500):
        assert "too deeply" in compiler.statements(source).problems[0].message, source[:30]
    for source in repeated(15):
        assert compiler.statements(source).problems == (), source[:30]


@pytest.mark.parametrize("opening", ["`${", "%[", "%['a' => ", "({a: ", "new ", "1 if ", "2 ** "])
def test_unclosed_nesting_is_a_problem(opening):
    assert ScriptCompiler("kagpy").value(opening * 1500).problems


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_depth_is_accepted_can_be_written_and_run(language):
    for count in (35, 48, 95):
        for source in repeated(count):
            machine = Machine(language, a=0)
            expression = machine.compiler.statements(source).expression
            assert orjson.loads(orjson.dumps(expression)) == expression
            machine.evaluator.evaluate(["try", expression, 0, True])


FRAGMENTS = (
    "f f.a mp.x x kag global 1 1.5 'a' \" ` ${ @\" & ( ) [ ] { } %[ , ; : ? . ... = += ||= <-> => "
    "+ ++ ! / \\ # $ /* // if else for while do switch case default break continue var let in of "
    "new Array function class typeof delete void int Math.max .push .insert \n \0 \ud800"
)


@pytest.mark.parametrize("language", LANGUAGES)
@settings(max_examples=300, derandomize=True, deadline=None)
@given(pieces=st.lists(st.sampled_from(FRAGMENTS.split(" ")), max_size=12))
def test_any_text_compiles_to_json_with_problems_inside_it(language, pieces):
    compiler, source = ScriptCompiler(language), " ".join(pieces)
    for compile_source in (compiler.value, compiler.statements, compiler.assignment):
        script = compile_source(source)
        assert b"\\u0000" not in orjson.dumps(script.expression)
        for problem in script.problems:
            assert problem.column <= len(source.split("\n")[problem.line])
