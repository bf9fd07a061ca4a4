import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kagpy.compiler.script import (
    ScriptCompiler,
    TypedVariables,
    infer_types,
    stores_of,
    variable_definition,
)
from kagpy.runtime.values import ScriptError
from tests.script.machine import Machine

COMPILER = ScriptCompiler("kagpy")
DECLARATIONS = "f.x = 0; f.y = 0; f.b = true; f.c = true; f.s = ''; f.t = ''"
FREE = "kagpy.expression"


def types(*sources, given=()):
    return infer_types(stores_of(COMPILER.statements(s).expression for s in sources), given)


def typed(*sources):
    return TypedVariables(types(*sources))


def variable(name):
    return {"kind": "variable", "variableRef": name}


def integer(value):
    return {"kind": "literal", "value": {"type": "integer", "value": value}}


def test_a_definition():
    assert {name: variable_definition(name, t) for name, t in types("f.coins = 5").items()} == {
        "f.coins": {
            "id": "f.coins",
            "name": "f.coins",
            "valueType": {"kind": "integer"},
            "defaultValue": {"type": "integer", "value": 0},
        }
    }


def test_types_follow_copies_in_any_order():
    sources = ["f.c = f.b", "f.b = f.a", "f.a = 'x' + f.n", "f.n++", "f.ok = f.n \\ 2 > 1"]
    expected = dict.fromkeys(["f.a", "f.b", "f.c"], "string") | {
        "f.n": "integer",
        "f.ok": "boolean",
    }
    assert types(*sources) == types(*reversed(sources)) == expected


@pytest.mark.parametrize(
    "source",
    ["f.x = 'a'", "f.x = true", "f.x /= 2", "f.x += 0.5", "f.x = 2147483648", "f.x = sf.x",
     "f.x = [1]", "delete f.x", "f.x = mp.x"],
)  # fmt: skip
def test_another_kind_of_value_untypes_a_variable_and_its_copies(source):
    assert types("f.x = 1; f.copy = f.x; f.other = 1", source) == {"f.other": "integer"}


def test_two_unset_strings_add_up_to_a_number():
    assert "f.both" not in types("f.s = 'a'; f.both = f.s + f.s")


def test_what_cannot_be_followed_stays_untyped():
    assert types("f.x = 1; f.y = f.name; f.name = 'a'", given=[("f.name", "integer")]) == {
        "f.x": "integer"
    }
    assert types("f.x = 1", "f[tf.k] = 1") == {}
    assert types("f.x = 1", "tf.alias = f") == {}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("f.x = -1", [("set", integer(-1))]),
        ("f.x = f.y", [("set", variable("f.y"))]),
        ("f.x += 2, f.x -= f.y", [("add", integer(2)), ("subtract", variable("f.y"))]),
        ("f.x++; --f.x", [("add", integer(1)), ("subtract", integer(1))]),
        ("f.x = f.x - 5", [("subtract", integer(5))]),
        ("f.x = 5 + f.x", [("add", integer(5))]),
        ("f.x = f.y + 5", [("set", variable("f.y")), ("add", integer(5))]),
        ("", []),
    ],
)
def test_ordinary_effects_are_typed(source, expected):
    variables = typed(DECLARATIONS)
    effects = variables.effects(COMPILER.statements(source).expression)
    assert effects == [{"kind": k, "variableRef": "f.x", "value": v} for k, v in expected]
    assert not variables.needs_expressions


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("f.x >= 5", "compare"),
        ("f.s != 'a'", "compare"),
        ("f.x === 1", "compare"),
        ("!f.b", "compare"),
        ("true", "compare"),
        ("f.b && f.x < f.y && f.s", "all"),
        ("f.b || !(f.c && f.x)", "any"),
        ("!(f.x < 1)", "not"),
        ("f.x === 0", FREE),
        ("f.x == 'a'", FREE),
        ("f.b && f.x + 1 > 2", FREE),
        ("!(f.b && " * 12 + "f.x < 1" + ")" * 12, "not"),
        (" || ".join(["(" + " && ".join(["f.b"] * 20) + ")"] * 20), FREE),
    ],
    ids=lambda value: value[:30],
)
def test_kind_of_condition(source, kind):
    variables, script = typed(DECLARATIONS), COMPILER.test(source)
    assert script.problems == ()
    assert variables.condition(script.expression)["kind"] == kind
    assert variables.needs_expressions == (kind == FREE)


def test_a_condition_past_the_depth_limit_stays_free():
    expression = ["var", "f", "b"]
    for _ in range(16):
        expression = ["not", ["and", ["var", "f", "c"], expression]]
    assert typed(DECLARATIONS).condition(expression)["kind"] == FREE


def test_operands_and_placeholders():
    variables, x, other = typed(DECLARATIONS), ["var", "f", "x"], ["var", "sf", "x"]
    assert variables.placeholder(x) == (variable("f.x"), "integer")
    assert variables.operand(x) is variables.operand(x)
    assert variables.operand(True)["value"] == {"type": "boolean", "value": True}
    assert typed().operand(1) == integer(1)
    assert not variables.needs_expressions
    assert variables.placeholder(other) == ({"kind": FREE, "expression": other}, "string")
    assert variables.needs_expressions


def joined(*parts):
    return st.tuples(*(st.sampled_from(p) if isinstance(p, list) else p for p in parts)).map(
        " ".join
    )


INTEGERS = ["f.x", "f.y", "0", "1", "-1", "2147483647", "-2147483648"]
BOOLEANS = ["f.b", "f.c", "true", "false"]
STRINGS = ["f.s", "f.t", "''", "'0'", "'a'"]
COMPARISONS = ["==", "!=", "===", "!==", "<", "<=", ">", ">="]
CONDITIONS = st.recursive(
    st.one_of(
        st.sampled_from(INTEGERS + BOOLEANS + STRINGS),
        *(joined(kind, COMPARISONS, kind) for kind in (INTEGERS, BOOLEANS, STRINGS)),
    ),
    lambda inner: joined(["(", "!("], inner, ["&&", "||"], inner, [")"]),
    max_leaves=3,
)
EFFECTS = st.lists(
    st.one_of(
        joined(INTEGERS[:2], ["=", "+=", "-="], INTEGERS),
        joined(INTEGERS[:2], ["="], INTEGERS, ["+", "-"], INTEGERS),
        joined(INTEGERS[:2], ["++", "--"]),
        joined(BOOLEANS[:2], ["="], BOOLEANS),
        joined(STRINGS[:2], ["="], STRINGS),
    ),
    max_size=3,
).map("; ".join)
STATES = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys("xy", st.sampled_from([0, 1, -1, 5, 2**31 - 1, -(2**31)])),
        **dict.fromkeys("bc", st.booleans()),
        **dict.fromkeys("st", st.sampled_from(["", "0", "a"])),
    },
)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(CONDITIONS, STATES)
def test_a_typed_condition_holds_when_the_free_one_does(source, state):
    expression, rules = COMPILER.test(source).expression, Machine(**state).rules
    free = {"kind": FREE, "expression": expression}
    assert rules.holds(typed(DECLARATIONS).condition(expression)) == rules.holds(free)


def after(effects, state):
    machine = Machine(**state)
    try:
        machine.rules.apply(effects)
    except ScriptError as error:
        return repr(machine.f), str(error)
    return repr(machine.f), None


@settings(max_examples=500, derandomize=True, deadline=None)
@given(EFFECTS, STATES)
def test_typed_effects_do_what_the_free_one_does(source, state):
    expression = COMPILER.statements(source).expression
    free = {"kind": FREE, "expression": expression}
    assert after(typed(DECLARATIONS, source).effects(expression), state) == after([free], state)
