"""Whole commands on stories of other shapes, at the two largest sizes."""

import shutil

from tests.benchmarks import timing
from tests.benchmarks.shapes import SHAPES
from tests.compiler.projects import write_files

HEAD = ("Story, command", "Lines", "Seconds", "MiB", "Time grew", "Lines grew")
_COMMANDS = ("check", "trace", "trace --engine godot", "export -o ../game")


def rows(folder, options):
    *smaller, size = sorted(options.sizes)[-2:]
    for name, shape in SHAPES.items():
        runs = [_run_all(folder / "work", shape(lines)) for lines in (*smaller, size)]
        for command, run in runs[-1].items():
            grew = run.seconds / runs[0][command].seconds, size / min([*smaller, size])
            figures = f"{run.seconds:.2f}", f"{run.peak_mib:.0f}", *(f"{g:.1f}×" for g in grew)
            yield f"{name}, `{command}`", f"{size:,}", *figures


def _run_all(folder, files):
    write_files(folder / "project", files)
    where = {"cwd": folder / "project", "cache": folder / "cache"}
    runs = {c.partition(" -o")[0]: timing.kagpy(*c.split(), **where) for c in _COMMANDS}
    shutil.rmtree(folder)
    return runs
