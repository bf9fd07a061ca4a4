"""Saving and rolling back change nothing in a conformance or random script, in either runtime."""

import json
import shutil
from functools import cache
from pathlib import Path

import orjson
import pytest
from attrs import evolve
from hypothesis import settings

from kagpy.godot.tracing import portable_options, trace_in_godot
from kagpy.runtime.trace import TraceOptions, run_trace
from tests.compiler.projects import compile_files
from tests.compiler.scripts import random_case
from tests.conformance.cases import all_cases
from tests.saves.disturbed import Reloading, Replaying
from tests.twins.stories import run_probe

PROBE = """
var runs = JSON.parse_string(FileAccess.get_file_as_string("res://runs.json"))
func probe(path):
	var tracer = preload("disturbed.gd").new(opened(path), runs.pop_front())
	tracer.run()
	return ["".join(tracer.lines), tracer.disturbances]
"""


@cache
def cases_to_disturb():
    cases = list(all_cases())
    for seed in range(settings().max_examples):
        files, project, options = random_case(seed)
        cases.append((f"random {seed}", compile_files(files, **project).story, options))
    return cases


def in_python(disturb, cases, folder):
    for _, story, options in cases:
        tracer = {"reload": Reloading, "replay": Replaying}[disturb](story, options)
        tracer.run()
        yield "".join(tracer.lines), tracer.disturbances


def in_godot(disturb, cases, folder):
    shutil.copy(Path(__file__).with_name("disturbed.gd"), folder)
    runs = [portable_options(options) | {"disturb": disturb} for _, _, options in cases]
    (folder / "runs.json").write_bytes(orjson.dumps(runs))
    return run_probe(folder, PROBE, [story for _, story, _ in cases])


@pytest.mark.parametrize("disturb", ["reload", "replay"])
@pytest.mark.parametrize("runtime", [in_python, in_godot])
def test_the_trace_is_the_same(runtime, disturb, tmp_path, request):
    if runtime is in_godot:
        request.getfixturevalue("godot")
    cases = cases_to_disturb()
    results = list(runtime(disturb, cases, tmp_path))
    for (name, story, options), (output, _) in zip(cases, results, strict=True):
        assert output == run_trace(story, options).output, name
    assert sum(count for _, count in results) > 100


def content(save):
    return json.loads(save.partition(b"\n")[2])


def test_each_runtime_writes_the_same_save_and_loads_the_other_s(godot):
    runs = {
        (name, stop): (story, evolve(options, limit=stop, saves=True))
        for name, story, options in cases_to_disturb()
        for stop in (1, 4)
    }
    saves = {}
    for key, run, theirs in zip(runs, runs.values(), trace_in_godot([*runs.values()]), strict=True):
        ours = run_trace(*run)
        if ours.save:
            assert content(theirs.save) == content(ours.save), key
            saves[key[0], ours.save] = run[0], ours.save, theirs.save
    go_on = TraceOptions(then="last", limit=20)
    loads = [(story, evolve(go_on, load=ours)) for story, ours, _ in saves.values()]
    for (story, ours, theirs), found in zip(saves.values(), trace_in_godot(loads), strict=True):
        expected = run_trace(story, evolve(go_on, load=ours))
        assert "bad-save" not in expected.output
        assert found == run_trace(story, evolve(go_on, load=theirs)) == expected
    assert len(saves) > 200
