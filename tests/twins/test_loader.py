"""story.gd parses only what is entered, plays any layout, and refuses damage with a message."""

import json
from functools import reduce
from operator import getitem

import orjson
import pytest

from kagpy.errors import KagpyError
from kagpy.godot.tracing import trace_files
from kagpy.runtime.trace import TraceOptions, run_trace
from kagpy.story.reader import read_story
from kagpy.story.writer import write_story
from tests.twins.stories import CHUNK_SIZE, Builder, examples, free, run_probe
from tests.twins.test_expressions import expression
from tests.twins.test_play import random_story

OPENING = """
func probe(path):
	var story = Story.new()
	var at_first = story.open(path)
	var player = Interpreter.new(story)
	var problems = []
	player.on_problem.connect(func(problem): problems.append(problem["message"]))
	player.start()
	var lines = 0
	while player.state == Interpreter.State.MESSAGE_WAIT:
		lines += 1
		player.advance()
	return {
		"at_first": at_first,
		"problems": problems,
		"lines": lines,
		"indexed": story.is_indexed(),
		"kept": story._parts._cache.size() if story.is_indexed() else 0,
	}
"""


def long_story(chunks=3):
    builder = Builder()
    builder.story.tables["picture"] = {"sky": "bgimage/Sky.png"}
    for number in range(chunks * CHUNK_SIZE - 2):
        builder.say(f"Line {number} 行", speaker="Aki")
    builder.command("pimage", {"storage": free(["lookup", "picture", "SKY"]), "x": 2.5, "y": 1})
    return builder.finish()


def layouts(data):
    document = orjson.loads(data)
    foreign = {key: document[key] for key in ("content", "execution", "containerVersion", "format")}
    return [
        data.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + data,
        orjson.dumps(document),
        json.dumps(document, indent=2, sort_keys=False).encode(),
        json.dumps(foreign).encode(),
        data.replace(b'"nodes":[', b'"nodes":[1', 1)[:-1],
    ]


def test_a_file_with_no_valid_index_plays_the_same(godot):
    story = long_story()
    data = write_story(story)
    traces = trace_files([(layout, TraceOptions()) for layout in [data, *layouts(data)]])
    assert set(traces) == {run_trace(story, TraceOptions())}


def test_a_long_story_is_parsed_in_chunks_and_old_ones_are_dropped(godot, tmp_path):
    short, long = run_probe(tmp_path, OPENING, [long_story(50), long_story(100)])
    assert (long["lines"], long["problems"], long["indexed"]) == (100 * CHUNK_SIZE - 2, [], True)
    assert long["kept"] == short["kept"] < 50


def test_chunks_that_play_keeps_returning_to_stay_parsed(godot, tmp_path):
    source = """
func probe(path):
	var story = opened(path)
	var rounds = []
	for turn in 3:
		rounds.append(range(20).map(func(chunk): return story.node("0.%d.0" % chunk)))
	return range(20).map(func(chunk): return is_same(rounds[1][chunk], rounds[2][chunk]))
"""
    assert run_probe(tmp_path, source, [long_story(20)]) == [[True] * 20]


def test_a_damaged_chunk_is_reported_when_it_is_entered(godot, tmp_path):
    data = write_story(long_story()).replace(b'"Line 45 ', b'"Line 45"')
    [found] = run_probe(tmp_path, OPENING, [data])
    assert (found["at_first"], found["lines"]) == ("", 2 * CHUNK_SIZE)
    assert found["problems"] == ["this story cannot be played: it is not JSON"]


# Each edit keeps the file's length, and so its index.
REFUSALS = {
    (b"vnle.story", b"other.file"): "its format is",
    (b'"containerVersion":1', b'"containerVersion":2'): "its containerVersion is 2, not 1",
    (b'"contractVersion":"1.1"', b'"contractVersion":"2.0"'): "its contractVersion is",
    (b"kagpy.flow.v1", b"kagpy.flow.v9"): "it requires `kagpy.flow.v9`",
    (b'"maxCallDepth":4096', b'"maxCallDepth":-409'): "its maxCallDepth is -409, not a number",
    (b'"kind":"end"', b'"kind":"fin"'): "is of the unknown kind `fin`",
    (b'"commandRef":"pimage"', b'"commandRef":"gimage"'): "the missing command `gimage`",
    (b'{"nodeRef":"0.1.5"}', b'{"nodeRef":"0.9.5"}'): "the missing node `0.9.5`",
    (b'"textRef":"t30"', b'"textRef":"x30"'): "the missing text `x30`",
    (b'"speakerRef":"Aki"', b'"speakerRef":"Ben"'): "the missing speaker `Ben`",
    (b'"entryRef":"first.ks*"', b'"entryRef":"other.ks*"'): "starts at the missing entry",
    (b'"continuation"', b'"xontinuation"'): "is missing",
    ("行".encode(), b"\xff\xfe\xfd"): "it is not JSON",
    (b"Line 3 ", b"Line 3\0"): "it is not JSON",
}


def test_both_readers_refuse_the_same_files_for_the_same_reason(godot, tmp_path):
    data = write_story(long_story())
    files = [(data.replace(*edit), reason) for edit, reason in REFUSALS.items()]
    files += [(other, "it is not JSON") for other in (b"", b"\x89PNG\r\n", data[:-99], data[:99])]
    found = run_probe(tmp_path, OPENING, [file for file, _ in files])
    for (file, reason), outcome in zip(files, found, strict=True):
        with pytest.raises(KagpyError, match=reason):
            read_story(file)
        [message] = outcome["problems"]
        assert message.startswith("this story cannot be played: ")
        assert reason in message


def test_a_missing_file_gives_a_message(godot, tmp_path):
    source = "func probe(path): return Story.new().open(path + '.gone')"
    assert "0.json.gone cannot be opened" in run_probe(tmp_path, source, [b""])[0]


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def damaged(rng):
    """A story in which a few bytes, or one value, have been changed."""
    story = random_story(rng, 3)
    story.nodes["0.0.0"]["arguments"]["color"] = free(expression(rng, 2))
    data = bytearray(write_story(story))
    if rng.random() < 0.3:
        for _ in range(rng.randint(1, 2)):
            data[rng.randrange(len(data))] = rng.choice(b'09-e."x\\\0\xff')
        return bytes(data)
    document = orjson.loads(data)
    *parents, key = rng.choice(list(paths(document)))
    holder = reduce(getitem, parents, document)
    holder[key] = rng.choice([None, True, -1, 1e300, "", "link", [], [1], ["var"], {}, {"a": 1}])
    if rng.random() < 0.2:
        del holder[key]
    return orjson.dumps(document)


def test_no_damage_causes_an_engine_error(godot):
    traces = trace_files(
        [(damaged(rng), TraceOptions(then="first", limit=30)) for rng in examples(4)]
    )
    assert all(trace.output.split("\n")[-2].startswith('{"event":"end"') for trace in traces)
    assert {"cannot be played" in trace.output for trace in traces} == {True, False}
