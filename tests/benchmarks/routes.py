"""Times `kagpy routes`: `python -m tests.benchmarks.routes`."""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kagpy.errors import KagpyError
from tests.benchmarks.workload import write_project
from tests.routes.stories import lock

CODE = (2, 3, 1, 1, 3, 2, 3, 1, 2, 3)


def measure_routes(lines=10_000, code=CODE):
    """Return what was searched, the seconds that the whole command took, and its states."""
    with TemporaryDirectory(prefix="kagpy-bench-") as folder:
        story, puzzle = Path(folder, "story"), Path(folder, "lock.ks")
        write_project(story, lines)
        puzzle.write_text(lock(code), encoding="utf-8")
        return [
            (f"synthetic story of {lines:,} lines", *_search(story, None)),
            (f"lock with 3^{len(code)} paths", *_search(puzzle, list(code))),
        ]


def _search(path, wanted):
    command = [sys.executable, "-m", "kagpy", "routes", path, "--format", "json"]
    began = time.perf_counter()
    run = subprocess.run([*command, "--seconds", "600"], capture_output=True, check=True)
    seconds = time.perf_counter() - began
    report = json.loads(run.stdout)
    found = [ending["choices"] for ending in report["endings"]]
    if not (report["complete"] and found and wanted in (None, *found)):
        raise KagpyError(f"the search of {path.name} missed an ending")
    return seconds, report["states"]


if __name__ == "__main__":
    for what, seconds, states in measure_routes():
        print(f"{what}: {seconds:.1f} s, {states:,} states")
