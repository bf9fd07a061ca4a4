"""Times a whole process by the wall clock, and reads what it reports."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from tempfile import TemporaryFile
from time import perf_counter

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.godot.engine import find_godot

MARKER = "figures: "


@frozen(order=True)
class Run:
    seconds: float
    processor: float
    peak_mib: float
    output: str

    @property
    def figures(self):
        """The JSON that a driver printed after the marker."""
        if MARKER not in self.output or "ERROR:" in self.output.partition(MARKER)[0]:
            raise KagpyError(f"a driver failed:\n{self.output[-2000:]}")
        return json.loads(self.output.partition(MARKER)[2].splitlines()[0])


def run(*command, **options):
    with TemporaryFile() as log:
        started = perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = perf_counter() - started, status
        log.seek(0)
        output = log.read().decode(errors="replace")
    if status:
        raise KagpyError(f"`{' '.join(map(str, command))}` failed:\n{output[-2000:]}")
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(seconds, usage.ru_utime + usage.ru_stime, peak_mib, output)


def kagpy(*arguments, cache=None, **options):
    program = shutil.which("kagpy", path=sysconfig.get_path("scripts"))
    if not program:
        raise KagpyError(f"the `kagpy` command is not installed for {sys.executable}")
    environment = os.environ | ({"KAGPY_CACHE": str(cache)} if cache else {})
    return run(program, *map(str, arguments), env=environment, **options)


def godot(project, *arguments):
    """`user://` moves into the project."""
    environment = os.environ | {"XDG_DATA_HOME": str(project / ".user")}
    command = find_godot(), "--headless", "--path", project, *map(str, arguments)
    return run(*command, env=environment)
