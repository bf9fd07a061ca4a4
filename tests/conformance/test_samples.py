"""The samples' whole traces, stage tags and all. `--snapshot-update` records them anew."""

from pathlib import Path

import pytest

from kagpy import compile_project
from kagpy.godot.tracing import trace_in_godot
from kagpy.runtime.trace import TraceOptions, run_trace

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.mark.parametrize("then", ["first", "last"])
@pytest.mark.parametrize("sample", ["hello", "harbor", "showcase"])
def test_both_runtimes_print_the_recorded_trace(sample, then, snapshot, godot):
    run = compile_project(SAMPLES / sample).story, TraceOptions(then=then, limit=60)
    trace = run_trace(*run)
    assert trace.status == 0
    assert trace.output == snapshot
    assert trace_in_godot([run]) == [trace]
