"""Both runtimes give the same value, or the same failure, for any expression."""

import inspect
import math
import struct

from kagpy.runtime.evaluator import PURE
from kagpy.runtime.trace import TraceOptions
from tests.twins.names import FORMS, PYTHON, case_names
from tests.twins.stories import Builder, assert_same_traces, constant, examples, free

# fmt: off
NUMBERS = [
    0, 1, -1, 2, 3, -7, 10, 16, 31, 32, 36, 63, 64, 255, 0xD800, 0xFEFF, 0xFFFF, 0x1F600, 0x110000,
    2**31 - 1, 2**31, -(2**31), 2**32 + 5, 2**53, 2**53 + 1, 2**63 - 1, -(2**63), 0.0, -0.0, 0.5,
    -0.5, 1.5, 2.5, -2.5, 0.1, 1 / 3, 2.0, 1.005, 0.49999999999999994, 99999.99995, 1e-7, 1e-5,
    1e15, 1e21, 1e300, 5e-324, 2.0**63, -(2.0**63), math.inf, -math.inf, math.nan,
]
TEXTS = [
    "", " ", "0", "1", "-1", "+3", "-0", "007", "09", "1e3", "1e", ".5", "5.", ".", "-", "0x1F",
    "0X", "-0x10", "0b11", "0o17", " 12\u3000", "12\n", "12px", "1e999", "1e-99999999999999999999",
    "9" * 25, "Infinity", "-Infinity", "NaN", "true", "FALSE", "length", "count", "a", "aXbX", "X",
    "aaa", "aa", "a,b,,c", ",", "*top", "#F0a", "#12345678", "0xff", "Red", "default", "１２",
    "message1", "BASE", "ÀßİΣЖＡ", "àσжａÿ", "か゛😀", "\ufeffa", "\ufffe", "\uffff\U00010000",
    '"\\%s\t\v\x7f\x85\u2028', "Dir\\Pic", "\u212a",
]
# fmt: on
OPCODES = {name: len(inspect.signature(function).parameters) for name, function in PURE.items()}
UNARY = sorted(name for name, count in OPCODES.items() if count == 1 and name not in ("max", "min"))
BINARY = sorted(name for name, count in OPCODES.items() if count == 2)
METHODS = [
    *sorted(case_names(PYTHON / "methods.py")),
    "toString",
    "toFixed",
    "hasOwnProperty",
    "no",
]
SCALARS = [*map(constant, NUMBERS), *TEXTS, None, True, False, ["null"]]
SAMPLES = [
    *SCALARS,
    ["array"],
    ["array", 7],
    ["array", "b", None, 1, ["array", 2]],
    ["dict", "a", 1],
]


def show(builder, expression):
    """Put the value in the trace, with all that tells one value from another."""
    kept = ["var", "tf", "value"]
    builder.act(free(["seq", ["set", kept, "failed"]]))
    builder.act(free(["set", kept, expression]))
    sign = ["try", ["js_div", 1, kept], 0, True]
    texts = ["array", ["js_typeof", kept], ["tjs_typeof", kept], ["tjs_text", kept], sign]
    builder.command("show", {"value": free(kept), "as": free(texts)}, category="custom")


def runs_showing(expressions):
    runs = []
    for start in range(0, len(expressions), 500):
        builder = Builder()
        for expression in expressions[start : start + 500]:
            show(builder, expression)
        runs.append((builder.finish(), TraceOptions()))
    return runs


def place(rng, depth):
    variable = ["var", rng.choice(["f", "f", "f", "sf", "global", "mp"]), rng.choice("abc")]
    if rng.random() < 0.5:
        return variable
    key = rng.choice([0, 1, 4, -1, "a", "length", "count", expression(rng, depth)])
    return [rng.choice(["js_get", "tjs_get"]), variable, key]


def expression(rng, depth):
    if depth <= 0:
        return rng.choice(SAMPLES) if rng.random() < 0.5 else ["var", "f", rng.choice("abc")]
    opcode = rng.choice([*FORMS, *["pure", "set", "method"] * 6])
    return form(rng, opcode, depth - 1)


def form(rng, opcode, depth):
    def some(count):
        return [expression(rng, rng.randint(0, depth)) for _ in range(count)]

    match opcode:
        case "pure":
            name = rng.choice(UNARY + BINARY)
            return [name, *some(OPCODES[name])]
        case "int" | "real":
            return constant(rng.choice(NUMBERS))
        case "null" | "in_macro" | "random":
            return [opcode]
        case "array" | "seq":
            return [opcode, *some(rng.randint(0, 4))]
        case "dict" | "random_between" | "and" | "or" | "default":
            return [opcode, *some(2)]
        case "if":
            return [opcode, *some(3)]
        case "merge":
            return [opcode, ["scope", "f"], ["dict", *some(4)]]
        case "scope" | "clear":
            return [opcode, rng.choice(["f", "sf", "mp"])]
        case "var":
            return place(rng, depth)
        case "global":
            return [opcode, rng.choice("abc")]
        case "set":
            return [opcode, place(rng, depth), *some(1)]
        case "update":
            old = rng.choice([[], ["js_number"], ["tjs_number"]])
            return [opcode, place(rng, depth), rng.choice(BINARY), *some(1), *old]
        case "delete":
            return [opcode, place(rng, depth)]
        case "method":
            return [opcode, rng.choice(METHODS), *some(rng.randint(1, 4))]
        case "loop" | "leave":
            turn = ["var", "local", f"turn{depth}"]
            leave = ["if", *some(1), ["leave", rng.choice(["break", "continue"])], None]
            body = ["seq", *some(1), leave, *some(1)]
            loop = ["loop", ["js_lt", turn, 3], body, ["update", turn, "js_add", 1]]
            return ["seq", ["set", turn, 0], loop]
        case "try":
            return [opcode, *some(1), rng.randint(0, 9), rng.random() < 0.5]
        case "fail":
            return [opcode, rng.choice(["script-error", "unsupported"]), "it failed"]
        case "convert":
            return [opcode, *some(1), *rng.sample(UNARY, 2)]
        case "lookup":
            return [opcode, rng.choice(["picture", "absent"]), ["convert", *some(1), "js_text"]]
    raise AssertionError(f"teach this test the opcode {opcode}")


def test_every_operator_and_function_agrees_on_edge_values(godot):
    expressions = [[name, value] for name in UNARY for value in SAMPLES]
    for rng in examples(1):
        expressions += [[name, *rng.choices(SAMPLES, k=2)] for name in BINARY]
        expressions += [[name, ["array", *rng.choices(SAMPLES, k=2)]] for name in ("max", "min")]
    assert_same_traces(runs_showing(expressions))


def test_every_method_agrees(godot):
    expressions = []
    for rng in examples(0.5):
        for name in METHODS:
            array = ["array", *rng.choices(rng.choice([SAMPLES, TEXTS]), k=rng.randint(0, 6))]
            for holder in (rng.choice(TEXTS), array, rng.choice(SAMPLES)):
                pool = rng.choice([SAMPLES, [-2, -1, 0, 1, 2, 5, "", "a", "aa", "X", ","]])
                held = ["var", "f", "held"]
                call = ["method", name, held, *rng.choices(pool, k=rng.randint(0, 3))]
                expressions.append(["seq", ["set", held, holder], ["array", call, held]])
    assert_same_traces(runs_showing(expressions))


def test_numbers_are_printed_and_read_exactly(godot):
    expressions = []
    for rng in examples(3):
        anything = abs(struct.unpack("<d", rng.randbytes(8))[0])
        power = 2.0 ** rng.randint(-1074, 1023)
        tie = rng.randrange(10**14, 10**15) + 0.5
        for number in (anything, power, tie, rng.random(), rng.randint(1, 9999) / 64):
            digits = f"{number:.{rng.randint(0, 25)}e}"
            fixed = ["method", "toFixed", constant(number), rng.randint(0, 20)]
            texts = [fixed, ["tjs_text", constant(number)], ["js_number", digits]]
            expressions.append(["array", constant(number), *texts])
        expressions.append(["js_number", str(2**53 + rng.randrange(1, 99, 2))])
    edges = ["2.4703282292062327e-324", "2.4703282292062328e-324", "1.7976931348623158e308", "1e23"]
    expressions += [["js_number", text] for text in [*edges, "1.7976931348623159e308"]]
    assert_same_traces(runs_showing(expressions))


def test_programs_agree_on_shared_arrays_failures_and_undoing(godot):
    runs = []
    for rng in examples(2):
        builder = Builder()
        builder.story.tables["picture"] = {"pic": "image/Pic.png", "a": "a.png"}
        builder.act(free(["set", ["var", "f", "a"], ["set", ["var", "f", "b"], ["array", 1, "x"]]]))
        for _ in range(15):
            show(builder, expression(rng, 3))
        runs.append((builder.finish(), TraceOptions(seed=rng.randrange(-(2**70), 2**70))))
    traces = assert_same_traces(runs)
    assert any('"problem"' in trace.output for trace in traces)


def test_runaway_scripts_fail_alike(godot):
    a = ["var", "f", "a"]
    growth = [["js_add", a, a], ["array", a], ["dict", "inner", a]]
    runs = []
    for step in growth:
        builder = Builder()
        builder.act(free(["set", a, "ab"]))
        builder.act(free(["try", ["loop", True, ["set", a, step], None], 1, True]))
        builder.act(free(["set", a, ["js_get", a, "length"]]))
        runs.append((builder.finish(), TraceOptions()))
    traces = assert_same_traces(runs)
    assert ["endless-loop" in trace.output for trace in traces] == [False, True, True]
