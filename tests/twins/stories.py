"""Builds small stories node by node, and runs them on both sides."""

import random
import struct

import orjson
from hypothesis import settings

from kagpy.godot.engine import run_headless
from kagpy.godot.tracing import trace_in_godot, write_bare_project
from kagpy.runtime.trace import run_trace
from kagpy.story.locales import write_locales
from kagpy.story.model import CAPABILITIES, Story, entry_id, target
from kagpy.story.writer import write_story

FLOW = "first.ks"
CHUNK_SIZE = 20


def examples(scale):
    """Seeded generators, `scale` for each example that KAGPY_EXAMPLES asks for."""
    return [random.Random(seed) for seed in range(int(settings().max_examples * scale) or 1)]


def constant(value):
    """The expression for a scalar."""
    if isinstance(value, float):
        return ["real", struct.pack("<d", value).hex()]
    return ["int", str(value)] if type(value) is int and abs(value) >= 2**31 else value


def free(expression):
    return {"kind": "kagpy.expression", "expression": expression}


def literal(value):
    kind = {bool: "boolean", int: "integer", float: "number", str: "string"}[type(value)]
    return {"kind": "literal", "value": {"type": kind, "value": value}}


class Builder:
    """Each node leads to the one added after it."""

    def __init__(self):
        settings = {"config": {"user_delay": 30}, "window": {"left": 8, "font": {"size": 24}}}
        self.story = Story(target(FLOW), settings, list(CAPABILITIES), flows=[FLOW])
        self.label("")

    def way(self, ahead=1):
        return {"nodeRef": "0.{}.{}".format(*divmod(len(self.story.nodes) + ahead, CHUNK_SIZE))}

    def label(self, name):
        self.story.entries[entry_id(FLOW, name)] = {"flowRef": FLOW} | self.way(0)

    def add(self, kind, extras=None, **fields):
        name = self.way(0)["nodeRef"]
        extras = {"line": len(self.story.nodes) + 1} | (extras or {})
        node = {"id": name, "flowRef": FLOW, "kind": kind, "kagpy": extras} | fields
        self.story.nodes[name] = node

    def text(self, *parts):
        """A part is words, an operand, or either of them paired with the segment's extras."""
        segments, bindings = [], {}
        for part in parts:
            part, extras = part if isinstance(part, tuple) else (part, None)
            if isinstance(part, str):
                segment = {"kind": "text", "text": part}
            else:
                segment = {"kind": "placeholder", "placeholderRef": f"p{len(bindings)}"}
                bindings[segment["placeholderRef"]] = part
            segments.append(segment | ({"kagpy": extras} if extras else {}))
        name = f"t{len(self.story.texts)}"
        self.story.texts[name] = {"id": name, "segments": segments}
        return {"textRef": name, "bindings": bindings}

    def say(self, *parts, speaker=None, extras=None):
        fields = {"text": self.text(*parts), "continuation": self.way()}
        if speaker:
            self.story.speakers[speaker] = {"id": speaker, "name": speaker}
            fields["speakerRef"] = speaker
        self.add("dialogue", {"clear": "page"} if extras is None else extras, **fields)

    def act(self, *effects):
        self.add("action", effects=list(effects), continuation=self.way())

    def command(self, name, arguments, *, category="kagpy", outcomes=None, extras=None, **fields):
        """`outcomes` gives the type of each result, which is stored in `f.` under its name."""
        outcomes = outcomes or {"done": {}}
        self.story.commands[name] = {
            "id": name,
            "key": name,
            "category": category,
            "inputs": [{"id": key} for key in arguments],
            "outcomes": [
                {"id": key, "results": [{"id": r, "valueType": {"kind": t}} for r, t in by.items()]}
                for key, by in outcomes.items()
            ],
        }
        ways = {
            key: {"continuation": self.way(), "resultBindings": {r: f"f.{r}" for r in results}}
            for key, results in outcomes.items()
        }
        arguments = {k: v if isinstance(v, dict) else literal(v) for k, v in arguments.items()}
        self.add("command", extras, commandRef=name, arguments=arguments, outcomes=ways, **fields)

    def finish(self):
        self.add("end")
        return self.story


def assert_same_traces(runs):
    """Return the traces, so that a test can check that they show something."""
    expected = [run_trace(story, options) for story, options in runs]
    for number, (python, godot) in enumerate(zip(expected, trace_in_godot(runs), strict=True)):
        lines = zip(python.output.split("\n"), godot.output.split("\n"), strict=False)
        for line, (left, right) in enumerate(lines, 1):
            assert right == left, f"run {number}, line {line}"
        assert godot == python
    return expected


def run_probe(folder, source, stories):
    """Run GDScript whose `probe(path)` returns plain data about the story at `path`."""
    write_bare_project(folder)
    for number, story in enumerate(stories):
        data = story if isinstance(story, bytes) else write_story(story)
        locales = {} if isinstance(story, bytes) else write_locales(story, f"{number}.json")
        for name, content in ({f"{number}.json": data} | locales).items():
            (folder / name).write_bytes(content)
    (folder / "probe.gd").write_text(_PROBE.replace("COUNT", str(len(stories))) + source, "utf-8")
    run_headless(folder, ["-s", "probe.gd"], timeout=600, marker="probed")
    return [orjson.loads((folder / f"{n}.out").read_bytes()) for n in range(len(stories))]


_PROBE = """extends SceneTree
const Interpreter := preload("addons/kagpy/runtime/interpreter.gd")
const JsonText := preload("addons/kagpy/runtime/json_text.gd")
const Story := preload("addons/kagpy/runtime/story.gd")

func _initialize():
	quit()
	for number in COUNT:
		var found = JsonText.json_text(probe("res://%d.json" % number))
		FileAccess.open("res://%d.out" % number, FileAccess.WRITE).store_string(found)
	print("probed")

func opened(path):
	var story = Story.new()
	story.open(path)
	return story
"""
