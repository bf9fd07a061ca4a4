"""Whole commands at the two largest sizes: all on the benchmark's story, some on other shapes."""

import re
import shutil
from functools import partial

from tests.benchmarks import shapes, timing
from tests.benchmarks.workload import write_project
from tests.compiler.projects import write_files
from tools.make_story import MIN_LINES

HEAD = ("Story, command", "Lines", "CPU seconds", "MiB", "Time grew", "Lines grew")
_AFTER_AN_EDIT = "`export` after an edit"
_VERDICTS = {"`proof`": "pages overflow"}
_LINE_END = re.compile(rb"(?<=\.)(?=\[(?:p|np|end)\])")
# In this order, and with one cache, so only the first compiles everything.
ON_ANY_SHAPE = {
    "`export`": "export -o ../game",
    _AFTER_AN_EDIT: "export -o ../game",
    "`check`": "check",
    "`trace`": "trace --then first",
}
IN_GODOT = {"`trace --engine godot`": "trace --then first --engine godot"}
ON_THE_STORY = {
    **ON_ANY_SHAPE,
    **IN_GODOT,
    "`graph`": "graph",
    "`routes`": "routes",
    "`stats`": "stats",
    "`release`": "release one",
    "`diff`": "diff one",
    "`translate extract`": "translate extract --locale de",
    "`translate status`": "translate status",
    "`voice sheet`": "voice sheet",
    "`voice status`": "voice status",
    "`rename`": "rename variable f.x f.count",
}


def rows(folder, options):
    for name, write, commands, share in _stories():
        *smaller, size = (max(n // share, MIN_LINES) for n in sorted(options.sizes)[-2:])
        runs = [run_all(folder / "work", write, lines, commands) for lines in (*smaller, size)]
        for command, run in runs[-1].items():
            grew = run.processor / runs[0][command].processor, size / min([*smaller, size])
            figures = f"{run.processor:.2f}", f"{run.peak_mib:.0f}", *(f"{g:.1f}×" for g in grew)
            yield f"{name}, {command}", f"{size:,}", *figures


def _stories():
    """Each with what to divide the sizes by, so that the table takes minutes and no more."""
    yield "the story above", write_project, ON_THE_STORY, 1
    yield "the story above", write_project, {"`proof`": "proof"}, 10
    for name, shape in shapes.SHAPES.items():
        yield name, partial(_write_shape, shape), ON_ANY_SHAPE, 1
        yield name, partial(_write_shape, shape), IN_GODOT, 5
    for name, shape in shapes.TO_IMPORT.items():
        yield name, partial(_write_shape, shape), {"`import`": "import . -o ../imported"}, 2


def _write_shape(shape, folder, size):
    write_files(folder, shape(size))


def run_all(folder, write, size, commands):
    project, runs = folder / "project", {}
    where = {"cwd": project, "cache": folder / "cache"}
    write(project, size)
    for name, command in commands.items():
        if name == _AFTER_AN_EDIT:
            _edit_one_line(project)
        runs[name] = timing.kagpy(*command.split(), verdict=_VERDICTS.get(name), **where)
    shutil.rmtree(folder)
    return runs


def _edit_one_line(project):
    scripts = sorted(project.glob("*.ks"), key=lambda path: (-path.stat().st_size, path))
    text, count = _LINE_END.subn(b" Truly.", scripts[0].read_bytes(), 1)
    assert count
    scripts[0].write_bytes(text)
