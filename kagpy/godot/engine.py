"""Finds Godot and runs it."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from kagpy.errors import KagpyError

_TROUBLE = re.compile(r"^(?:[A-Z]+ )*ERROR:|^WARNING:.*leaked|^Unicode parsing error", re.MULTILINE)
# Where Godot keeps settings, caches and `user://` on Linux, macOS and Windows.
_HOMES = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA")
_SHOWN_LINES = 20


def find_godot() -> Path:
    """The program that $GODOT names, else `godot` or `godot4` on PATH."""
    named = os.environ.get("GODOT")
    for name in [named] if named else ["godot", "godot4"]:
        # Windows looks first in the working folder, which may be a stranger's project.
        if (found := shutil.which(name)) and (named or Path(found).is_absolute()):
            return Path(found).absolute()
    if named:
        raise KagpyError(f"GODOT is set to `{named}`, which is not a program; point it at Godot 4")
    raise KagpyError(
        "Godot was not found; install Godot 4, then put it on PATH as `godot` "
        "or set GODOT to the path of its program"
    )


def import_project(project: Path) -> None:
    """Godot shows a picture as it was last imported, and starting a game imports nothing."""
    _start(project, ["--headless", "--import"], subprocess.DEVNULL)


def run_game(project: Path, arguments: Sequence[str] = ()) -> int:
    """Play a project in Godot, and return Godot's exit status."""
    return _start(project, arguments, None)


def _start(project: Path, arguments: Sequence[str], output: int | None) -> int:
    command = [str(find_godot()), "--path", str(project.resolve()), *arguments]
    try:
        return subprocess.run(command, stdout=output).returncode
    except OSError as error:
        raise KagpyError(f"cannot start {command[0]}: {error.strerror}") from None


def run_headless(project: Path, arguments: Sequence[str], *, timeout: float, marker: str) -> str:
    """Run Godot in a project, and return what it printed.

    Godot exits with 0 after most failures, so the run must also log no error and print `marker`.
    An empty marker asks for none.
    """
    command = [str(find_godot()), "--headless", "--path", str(project), *arguments]
    with TemporaryDirectory(prefix="kagpy-home-") as home:
        try:
            run = subprocess.run(
                command,
                env=os.environ | dict.fromkeys(_HOMES, home),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired as error:
            output = _text(error.output or b"")
            raise _failure(f"did not finish in {timeout:g} seconds", output) from None
        except OSError as error:
            raise KagpyError(f"cannot start {command[0]}: {error.strerror}") from None
    output = _text(run.stdout)
    if _TROUBLE.search(output):
        raise _failure("reported an error", output)
    if run.returncode:
        raise _failure(f"exited with status {run.returncode}", output)
    if marker not in output:
        raise _failure("stopped before its work was done", output)
    return output


def _text(output: bytes) -> str:
    """The editor colours its messages even when they go to a pipe."""
    return re.sub(r"\x1b\[[0-9;]*m|\r", "", output.decode(errors="replace"))


def _failure(what: str, output: str) -> KagpyError:
    """Show the lines from the first error on or, if there is none, the last ones."""
    trouble = _TROUBLE.search(output)
    lines = output[trouble.start() if trouble else 0 :].strip().splitlines()
    shown = lines[:_SHOWN_LINES] if trouble else lines[-_SHOWN_LINES:]
    return KagpyError("\n  ".join([f"Godot {what}", *shown]))
