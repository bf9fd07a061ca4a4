import pytest

from kagpy.runtime.values import ScriptError
from tests.script.machine import Machine
from tests.script.strategies import LANGUAGES

SHARED_PROGRAMS = [
    ("f.a = 1; f.r = f.a + 1", 2),
    ("f.a = 1, f.r = f.a + 1", 2),
    ("/* a\n comment */ f.r = 1 // another\n;;", 1),
    ("if (0) f.r = 1; else if (0) f.r = 2; else { f.r = 3; }", 3),
    ("f.r = 0; if (1) if (0) f.r = 1; else f.r = 2;", 2),
    ("f.r = 0; for (var i = 0; i < 9; i++) { if (i == 1) continue; if (i > 3) break;"
     " f.r += i; }", 5),
    ("f.r = 0; for (;;) { if (++f.r == 4) break; }", 4),
    ("f.r = 1; while (f.r < 100) f.r *= 3;", 243),
    ("f.r = 0; do { f.r++; } while (0);", 1),
    ("f.r = 0; do { f.r++; continue; } while (f.r < 3);", 3),
    ("f.r = 0; for (var i = 0; i < 3; i++) for (var j = 0; ; j++) { if (j > i) break; f.r++; }", 6),
    ("f.r = ''; switch (2) { case 1: f.r += 'a'; case 2: f.r += 'b'; case 3: f.r += 'c'; break;"
     " default: f.r += 'd'; }", "bc"),
    ("f.r = ''; switch (9) { case 1: f.r += 'a'; default: f.r += 'd'; case 2: f.r += 'b'; }", "db"),
    ("f.r = 0; switch (9) { case 1: f.r = 1; }", 0),
    ("f.r = ''; for (var i = 0; i < 3; i++) { switch (i) { case 1: switch (0) {"
     " default: continue; } case 2: break; } f.r += i; }", "02"),
    ("f.r = [1]; f.b = f.r; f.b[1] = 5; f.b[0]++;", [2, 5]),
    ("f.r = new Array(); f.r.push(1);", [1]),
    ("f.r = 0; f.a = [0]; f.a[f.r++] ||= 1;", 1),
    ("f.in = 8; f.r = f.in / 2 / 2 + ''", "2"),
    ("f.好感度 = 3; f.r = f['好' + '感度']", 3),
]  # fmt: skip
JS_PROGRAMS = [
    *SHARED_PROGRAMS,
    ("f.a = 1\nf.r = f.a\n++f.r\nif (f.r) f.r += 1\nelse f.r = 0", 3),
    ("f.r = 1 +\n 2\n * 3", 7),
    ("let a = 1; { let a = 2; a++; } f.r = a", 1),
    ("f.r = ''; for (const key in {a: 1, b: 2}) f.r += key", "ab"),
    ("f.r = 0; for (let n of [1, 2, 3]) { if (n == 2) continue; f.r += n }", 4),
    ("const a = 1, k = 'b'; f.r = {a, [k]: 2, 'c': 3, 4: 5,}", {"a": 1, "b": 2, "c": 3, "4": 5}),
    ("f.r = {a: 1, b: 2}; delete f.r.a", {"b": 2}),
    ("f.r = [new Array(2).length, Array('2'), Array(1, 2), new Object]", [2, ["2"], [1, 2], {}]),
    ("f.r ??= 2; f.r ??= 3; f.r &&= f.r ** 3", 8),
    ("f.r = `a${`b${1 + 1}`}${{k: '}'}.k}\n`", "ab2}\n"),
    ("f.r = typeof nothing", "undefined"),
]  # fmt: skip
TJS_PROGRAMS = [
    *SHARED_PROGRAMS,
    ("f.r = 0; f.r = 1, f.r = 2 if 0; f.r += 5 if 1;", 5),
    ("f.r = [1, 2]; f.r[0] <-> f.r[1];", [2, 1]),
    ("f.a = 1; f.r = 2; f.a <-> f.r;", 1),
    ("var a = 1; { var a = 2; } f.r = a;", 1),
    ("global.n = 2; n++; f.r = n + global.n;", 6),
    ("f.r = [3]; f.r.add(1); f.r.insert(0, 10); f.r.sort(); f.r.erase(1);", [1, 10]),
    ("f.r = [1, 2, 1]; f.r.remove(1); f.b = []; f.b.assign(f.r); f.r.clear(); f.r = f.b;", [2]),
    ("f.r = %[a: 1, 'b' => 2, 'c', 3]; delete f.r.a;", {"b": 2, "c": 3}),
    ("kag.flags.a = [1]; kag.flags.a[0]++; kag.sflags.b = 3; f.r = sf.b + global.f.a[0];", 5),
    ("f.r = new Dictionary();", {}),
]  # fmt: skip


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        *((language, *case) for language in ("js", "kagpy") for case in JS_PROGRAMS),
        *((language, *case) for language in ("tjs", "kagpy") for case in TJS_PROGRAMS),
    ],
)
def test_program_leaves_its_result_and_no_locals(language, source, expected):
    machine = Machine(language)
    assert machine.run(source)["r"] == expected
    assert machine.memory.scopes["local"] == {}


def test_a_js_var_covers_its_whole_block_and_no_other():
    machine = Machine("js")
    machine.run("n = 1; if (n) { var n; var m = 2; } f.a = n + m; shared = 4")
    machine.run("f.b = typeof n; f.c = shared")
    assert machine.f == {"a": 3, "b": "undefined", "c": 4}


@pytest.mark.parametrize("language", ["tjs", "kagpy"])
def test_a_top_level_var_is_global(language):
    machine = Machine(language)
    machine.run("var n = 2\n*3; for (var i = 0; i < 1; i++) { var inner = 1; }")
    assert machine.memory.scopes["global"] == {"n": 6}


def test_a_tjs_leading_dot_means_global():
    assert Machine("tjs").run(".n = 2; f.r = n + .n;") == {"r": 4}


@pytest.mark.parametrize("source", ["n = 1", "n++", "n += 1", "f.a = n", "f.a = mp.x", "mp.x = 1"])
def test_tjs_refuses_undeclared_names_and_mp_outside_a_macro(source):
    machine = Machine("tjs")
    machine.evaluator.evaluate(machine.compiler.statements(source).expression)
    assert [code for code, _, _ in machine.evaluator.problems] == ["script-error"]
    assert machine.f == machine.memory.scopes["global"] == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_mp_is_the_running_macro(language):
    machine = Machine(language)
    machine.memory.frames.append({"arguments": {"a": 1}})
    assert machine.run("mp.b = mp.a + 1; f.k = 'b'; f.r = mp[f.k];")["r"] == 2


def test_tyrano_paths_name_the_scopes():
    machine = Machine("js")
    machine.run(
        "var f = TYRANO.kag.stat.f; f.a = [1]; this.kag.stat.f.a.push(2);"
        "TG.variable.sf.b = TYRANO.kag.stat.f.a.length; TYRANO.kag.variable.tf.c = sf.b"
    )
    assert (machine.f, machine.memory.scopes["tf"]) == ({"a": [1, 2]}, {"c": 2})


@pytest.mark.parametrize("language", ["tjs", "js"])
@pytest.mark.parametrize(("first_line", "reported"), [(20, 22), (0, 0)])
def test_a_port_goes_on_after_a_failure(language, first_line, reported):
    machine = Machine(language)
    script = machine.compiler.statements("f.a = 1;\n\nf.u.x = 2;\nf.b = 3;", first_line)
    machine.evaluator.evaluate(script.expression)
    assert machine.f == {"a": 1, "b": 3}
    assert [line for _, _, line in machine.evaluator.problems] == [reported]


def test_kagpy_statements_apply_whole_or_not_at_all():
    machine = Machine()
    expression = machine.compiler.statements("f.a = 1; f.u.x = 2").expression
    with pytest.raises(ScriptError):
        machine.rules.apply([{"kind": "kagpy.expression", "expression": expression}])
    assert machine.f == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_assignment_and_deletion_reach_any_place(language):
    machine = Machine(language, a=[0], gone=1)
    machine.memory.scopes["local"]["$input"] = "Ann"
    compiler = machine.compiler
    scripts = compiler.assignment("f.name"), compiler.assignment("f.a[0]")
    for script in (*scripts, compiler.deletion("f.gone")):
        machine.evaluator.evaluate(script.expression)
    assert machine.f == {"a": ["Ann"], "name": "Ann"}
