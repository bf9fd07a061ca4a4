"""Both runtimes trace the same, and leave the same stage, for any mix of nodes and tags."""

import orjson

from kagpy.godot.tracing import trace_in_godot
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.json_text import json_text
from kagpy.runtime.trace import TraceOptions, run_trace
from kagpy.story.model import entry_id, target
from tests.compiler.projects import compile_files, events_of
from tests.twins.names import TAGS
from tests.twins.stories import (
    FLOW,
    Builder,
    assert_same_traces,
    examples,
    free,
    literal,
    run_probe,
)

LABELS = ["one", "two", "three"]
WORDS = ["Hello", "world.", "こんにちは", "😀", "", "“", "ERROR: [b]x", "\ufeff\n"]
LAYERS = ["base", "0", "1", "message", "message0", "message1"]
FLAGS = "wait canskip visible replace overwrite hide children clear withback nowait reset reflect"
FLAGS += " pos_mode memory floats fix lenient keep_frames restart loop erafterpage"
OPTIONAL = {name: [True, False] for name in FLAGS.split()} | {
    "layer": LAYERS,
    "srclayer": LAYERS,
    "destlayer": LAYERS,
    "page": ["fore", "fore", "back"],
    "destpage": ["fore", "back"],
    "name": ["aki", "aki", "aki", "ben", "ben,aki"],
    "jname": ["Aki", ""],
    "face": ["default", "smile"],
    "part": ["eyes"],
    "id": ["open", "shut"],
    "eyes": ["shut", "gone"],
    "text": WORDS,
    "length": [2, 99, 0],
    "time": [0, 250],
    "delay": [-1, 20],
    "left": [10],
    "top": [5, "+=7", "-=x"],
    "x": [1, 2.5],
    "center": [0.25],
    "size": [12, "default"],
    "align": ["center"],
    "depth": ["back"],
    "buf": ["1"],
    "layers": [1],
    "messages": [1],
    "path": ["(1,2,3)(-4.5,5,6)(7"],
    "keyframe": ["aki"],
    "stack": ["call", "macro"],
    "pick": ["lock", "unlink", "retire", "clear", "keep"],
    "preexp": [3],
    "home": [FLOW, FLOW, "gone.ks"],
}
WAY = {"target": [*LABELS, *LABELS, "lost"]}
REQUIRED = {
    "goto": WAY | {"mode": ["jump", "call", "call", "return"]},
    "option": WAY | {"kind": ["link", "button"]},
    "macro_enter": {"entry": ["", entry_id(FLOW, "two")], "arguments": [free(["dict", "a", 1])]},
    "wait": {"mode": ["normal", "until"]},
    "wait_effect": {"effect": ["fade", "move", "fade_se"]},
    "stop_effect": {"effect": ["fade", "anim"]},
    "locklink": {"locked": [True, False]},
    "edit": {"type": ["string", "boolean", "integer"]},
    "clearlayers": {"page": ["fore", "back"]},
    "tempsave": {"place": ["0"]},
    "tempload": {"place": ["0"]} | {flag: [True, False] for flag in ("backlay", "bgm", "se")},
}
STAGE = "layers texts styles window speaker speaker_id options fields characters audio screen"
STAGE += " keyframes kept config link ruby serial"
PROBE = """
func probe(path):
	var player = Interpreter.new(opened(path))
	var seen = []
	player.start()
	for turn in 30:
		var now = {"clock": [player.clock.now, player.clock.effects], "state": player.state}
		for field in "STAGE".split(" "):
			now[field] = player.stage.get(field)
		seen.append(JsonText.json_text(now))
		if player.request:
			player.resolve("no")
		elif player.stage.options and turn % 2:
			player.press(player.stage.options[-1])
		player.update(0.125)
		player.advance()
	return seen
""".replace("STAGE", STAGE)


def probe(story):
    player, seen = Interpreter(story), []
    player.start()
    for turn in range(30):
        clock = [player.clock.now, player.clock.effects]
        now = {"clock": clock, "state": list(State).index(player.state)}
        seen.append(json_text(now | {name: getattr(player.stage, name) for name in STAGE.split()}))
        if player.request:
            player.resolve("no")
        elif player.stage.options and turn % 2:
            player.press(player.stage.options[-1])
        player.update(0.125)
        player.advance()
    return seen


def operand(rng):
    variable = {"kind": "variable", "variableRef": rng.choice(["f.a", "f.b"])}
    others = [literal(rng.choice([1, 2**31 - 1, "x", True])), free(["var", "mp", "a"])]
    return rng.choice([variable, variable, *others, free(["global", "preexp"])])


def condition(rng):
    kind = rng.choice(["compare", "compare", "compare", "all", "any", "not", "free"])
    if kind == "compare":
        operator = rng.choice(["eq", "ne", "lt", "lte", "gt", "gte"])
        return {"kind": kind, "operator": operator, "left": operand(rng), "right": operand(rng)}
    if kind == "not":
        return {"kind": kind, "condition": condition(rng)}
    if kind == "free":
        return free(["in_macro"])
    return {"kind": kind, "conditions": [condition(rng) for _ in range(rng.randint(0, 2))]}


def effects(rng):
    return [
        {"kind": kind, "variableRef": rng.choice(["f.a", "f.b"]), "value": operand(rng)}
        for kind in rng.choices(["set", "add", "subtract"], k=2)
    ]


def attributes(rng, tag):
    attrs = {name: rng.choice(values) for name, values in OPTIONAL.items() if rng.random() < 0.3}
    if tag not in ("goto", "option") and rng.random() < 0.7:
        attrs |= {"storage": rng.choice(["a.png", "b.png", ""]), "name": "aki"}
    return attrs | {name: rng.choice(values) for name, values in REQUIRED.get(tag, {}).items()}


def words(rng):
    tag = rng.choice(["font", "ruby", "resetfont", "config", "graph"])
    extras = {"tags": [{"name": tag, "attrs": attributes(rng, tag)}], "joins": True}
    return rng.choice(WORDS), (rng.choice(WORDS), extras), (operand(rng), {"joins": True})


def add_choice(builder, rng):
    options = {}
    for key in "ab":
        button = {"attrs": {"kind": "button", "pick": "clear"}, "after": builder.text("\n")}
        options[key] = {
            "text": builder.text(rng.choice(WORDS)),
            "condition": condition(rng),
            "effects": effects(rng),
            "continuation": builder.way(),
            "kagpy": rng.choice([{}, button]),
        }
    when_empty = rng.choice(["end", "fault"])
    builder.add("choice", options=options, optionOrder=["b", "a"], whenEmpty=when_empty)


def add_node(builder, rng):
    match rng.choice(
        [*["tag"] * 30, *["say"] * 8, *["text", "act", "branch", "call", "choice", "game"]]
    ):
        case "tag":
            tag = rng.choice(TAGS)
            read = free(["set", ["var", "f", "typed"], ["var", "local", "$input"]])
            builder.command(tag, attributes(rng, tag), extras={"effects": [read, *effects(rng)]})
        case "say":
            extras = rng.choice(
                [{}, {"wait": "line"}, *({"clear": c} for c in ("page", "er", "cm"))]
            )
            builder.say(*words(rng), speaker=rng.choice([None, "aki", "Aki", "Ben"]), extras=extras)
        case "text":
            builder.command("text", {}, text=builder.text(*words(rng)))
        case "act":
            builder.act(*effects(rng))
        case "branch":
            ways = {"whenTrue": builder.way(), "whenFalse": builder.way(2)}
            builder.add("branch", condition=condition(rng), **ways)
        case "call":
            way = {"target": target(FLOW, rng.choice(LABELS)), "continuation": builder.way()}
            builder.add(rng.choice(["call", "jump"]), **way)
        case "choice":
            add_choice(builder, rng)
        case "game":
            outcomes = {"yes": {"a": "integer", "b": "boolean", "c": "string"}, "no": {}}
            builder.command("ask", {"what": operand(rng)}, category="custom", outcomes=outcomes)


def random_story(rng, length=25):
    builder = Builder()
    builder.story.limits |= {"maxAutomaticTransitions": 300, "maxCallDepth": 4}
    builder.command("chara_new", {"name": "aki", "jname": "Aki", "storage": "aki.png"})
    for label in LABELS:
        builder.label(label)
        for _ in range(length):
            add_node(builder, rng)
        if label != LABELS[0]:
            builder.add("return", {"optional": rng.random() < 0.8})
    return builder.finish()


def test_traces_agree(godot):
    runs = []
    for rng in examples(2):
        picks = tuple(rng.choices([1, 1, 1, 2, 0, 10**30], k=rng.randint(0, 2)))
        then = rng.choice(["stop", "first", "last", "random", "random"])
        inputs = tuple(rng.choices(["12", "true", "名前", "\ufeff", "\0\udcff"], k=3))
        runs.append((random_story(rng), TraceOptions(picks, then, inputs, rng.randrange(99), 40)))
    ends = [trace.output.split("\n")[-2] for trace in assert_same_traces(runs)]
    assert {orjson.loads(end)["reason"] for end in ends} == {"end", "error", "limit", "stopped"}


def test_a_character_whose_name_is_void_can_come_and_go(godot):
    builder = Builder()
    for tag in ("chara_new", "chara_show", "chara_hide"):
        builder.command(tag, {"name": free(None)})
    [trace] = assert_same_traces([(builder.finish(), TraceOptions())])
    assert trace.status == 0


def test_stages_and_clocks_agree(godot, tmp_path):
    stories = [random_story(rng) for rng in examples(1.5)]
    for number, seen in enumerate(run_probe(tmp_path, PROBE, stories)):
        for turn, (left, right) in enumerate(zip(probe(stories[number]), seen, strict=True)):
            assert orjson.loads(right) == orjson.loads(left), f"story {number}, turn {turn}"


def test_a_bad_pick_is_reported_in_the_file_of_the_macro_that_waits(godot):
    too_long_to_expand = "[wait time=1]" * 600
    macro = f"\n\n[macro name=ask]{too_long_to_expand}[link target=*a]x[endlink][s][endmacro]"
    files = {"first.ks": "[call storage=lib.ks][ask]\n*a\nEnd.", "lib.ks": macro}
    run = compile_files(files).story, TraceOptions((5,))
    [problem] = [e for e in events_of(run_trace(*run).output) if e["event"] == "problem"]
    assert (problem["code"], problem["file"], problem["line"]) == ("bad-pick", "lib.ks", 3)
    assert trace_in_godot([run]) == [run_trace(*run)]
