"""What `kagpy trace` does with its engine and its save files."""

import sys
from pathlib import Path

from kagpy.cli.outputs import check_replaceable
from kagpy.errors import KagpyError
from kagpy.runtime.disk import write_whole
from kagpy.runtime.trace import TraceOptions, Tracer
from kagpy.story.model import Story


def print_trace(story: Story, options: TraceOptions, engine: str, save_path: Path | None) -> int:
    """Return the exit status."""
    if save_path:
        check_replaceable(save_path, "kagpy-save ", "a save")
    if engine == "python":
        tracer = Tracer(story, options, lambda line: sys.stdout.buffer.write(line.encode()))
        status, save = tracer.run(), tracer.save
    else:
        from kagpy.godot.tracing import trace_in_godot

        (result,) = trace_in_godot([(story, options)])
        sys.stdout.buffer.write(result.output.encode())
        status, save = result.status, result.save
    sys.stdout.flush()
    if save_path and save is None:
        reason = "met a problem" if status else "came to no wait or choice"
        raise KagpyError(f"{save_path} was not written, as the trace {reason}")
    if save_path and save is not None:
        write_whole(save_path, save)
    return status
