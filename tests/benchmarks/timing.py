"""Times a whole process by the wall clock, and reads what it reports."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.godot.engine import find_godot

MARKER = "figures: "
# A child's peak memory starts at its parent's, so a small process must be the parent.
_TIMER = """
import os, sys, time
started = time.perf_counter()
output_to_stderr = [(os.POSIX_SPAWN_DUP2, 2, 1)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=output_to_stderr)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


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


def run(*command, verdict=None, **options):
    """A command may exit with an error if it has printed its `verdict`."""
    timed = [sys.executable, "-S", "-c", _TIMER, *map(str, command)]
    process = subprocess.run(timed, capture_output=True, **options)
    output = process.stderr.decode(errors="replace")
    if process.returncode and not (verdict and verdict in output):
        raise KagpyError(f"`{' '.join(timed[4:])}` failed:\n{output[-2000:]}")
    seconds, processor, peak = map(float, process.stdout.split())
    return Run(seconds, processor, peak / (2**20 if sys.platform == "darwin" else 2**10), output)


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
