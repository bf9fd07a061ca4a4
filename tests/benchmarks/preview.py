"""Times `kagpy play` on a pseudo-terminal: `python -m tests.benchmarks.preview`.

Each result is in seconds, by the clock and then of the player's own processor time.
"""

import os
import re
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.benchmarks.workload import write_project
from tests.preview.terminal import Terminal

_SAMPLE = Path(__file__).parents[2] / "samples" / "harbor"
_WITHOUT_GRAPHICS = {b"\x1b[c": "\x1b[?62c"}
_BEGUN = b"mW"
"""The end of a colour's code, and the first letter of "Welcome"."""
_SETTLING_SECONDS = 1


def first_line_time(folder, repeats=3):
    """From starting the process until a sample's first line begins to be typed under its picture.

    The sample's opening fades, which are the story's own time, are taken out.
    """
    project = shutil.copytree(_SAMPLE, folder / "sample")
    script = project / "scenario" / "first.ks"
    text = script.read_text("utf-8")
    script.write_text(re.sub(r"\[(bg|chara_show) ", r"[\1 time=0 ", text), "utf-8")
    _start(project, folder)  # It writes the bytecode that an installed kagpy comes with.
    return min(_start(project, folder) for _ in range(repeats))


def reload_time(folder, size, repeats=3):
    """From saving an edit of the present line until it shows, in a story of `size` lines."""
    project = folder / "project"
    write_project(project, size)
    script = project / "first.ks"
    text = script.read_text("utf-8")
    script.write_text(f"The line that is edited, take 0.[p]\n{text}", "utf-8")
    with closing(_play(project, folder)) as terminal:
        terminal.see("take 0.")
        return min(_edit(terminal, script, take) for take in range(1, repeats + 1))


def _play(project, folder):
    variables = {"XDG_DATA_HOME": str(folder / "data"), "PYTHONDONTWRITEBYTECODE": ""}
    variables["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    return Terminal(project, answers=_WITHOUT_GRAPHICS, patience=600, **variables)


def _start(project, folder):
    started = perf_counter()
    with closing(_play(project, folder)) as terminal:
        terminal.wait_for(lambda: "▀".encode() in terminal.output and _BEGUN in terminal.output)
        return perf_counter() - started, _processor_time(terminal)


def _edit(terminal, script, take):
    sleep(_SETTLING_SECONDS)
    text = script.read_text("utf-8").replace(f"take {take - 1}.", f"take {take}.")
    started, used = perf_counter(), _processor_time(terminal)
    script.write_text(text, "utf-8")
    terminal.wait_for(lambda: f"take {take}.".encode() in terminal.output)
    return perf_counter() - started, _processor_time(terminal) - used


def _processor_time(terminal):
    """Only Linux tells it of a running process."""
    stat = Path(f"/proc/{terminal.process.pid}/stat")
    if not stat.exists():
        return float("nan")
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _report(what, measure, *arguments):
    with TemporaryDirectory(prefix="kagpy-bench-") as folder:
        print(
            "{}: {:.2f} s ({:.2f} s of processor)".format(what, *measure(Path(folder), *arguments))
        )


if __name__ == "__main__":
    _report("First line", first_line_time)
    for lines in (10_000, 100_000):
        _report(f"Reload at {lines:,} lines", reload_time, lines)
