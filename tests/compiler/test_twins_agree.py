"""Random scripts trace to the same bytes in Python and in Godot.

KAGPY_EXAMPLES=10000 makes a long run of it.
"""

import json

import pytest
from hypothesis import settings

from kagpy.godot.tracing import trace_in_godot
from kagpy.runtime.trace import run_trace
from kagpy.story.validator import find_faults
from tests.compiler.projects import compile_files
from tests.compiler.scripts import random_case

SEEDS = range(settings().max_examples)
BATCH = 250


def run_of(seed):
    files, project, options = random_case(seed)
    return compile_files(files, **project).story, options


@pytest.mark.parametrize("first", SEEDS[::BATCH])
def test_both_runtimes_print_the_same_bytes(godot, first):
    runs = {seed: run_of(seed) for seed in SEEDS[first : first + BATCH]}
    for (seed, run), in_godot in zip(runs.items(), trace_in_godot([*runs.values()]), strict=True):
        in_python = run_trace(*run)
        assert in_godot.output.split("\n") == in_python.output.split("\n"), f"seed {seed}"
        assert in_godot.status == in_python.status, f"seed {seed}"
        assert not list(find_faults(run[0])), f"seed {seed}"


def test_the_random_scripts_get_far_enough_to_tell():
    traces = [run_trace(*run_of(seed)).output for seed in range(15)]
    events = [json.loads(line) for trace in traces for line in trace.split("\n") if line]
    counts = {kind: sum(e["event"] == kind for e in events) for kind in ("wait", "choice", "tag")}
    assert min(counts.values()) >= len(traces), counts
    assert len({event["name"] for event in events if event["event"] == "tag"}) >= 20
