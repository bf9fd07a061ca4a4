"""Runs kagpy as a user does, in a process that may take only so much."""

import os
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")


def _cap():
    """Godot inherits both. It reserves far more addresses than it uses, so data is what counts."""
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def kagpy(*arguments, **variables):
    """Return the exit status, and all that was printed."""
    run = subprocess.run(
        [sys.executable, "-m", "kagpy", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | variables,
        preexec_fn=_cap,
    )
    output = run.stdout.decode()
    assert "Traceback" not in output, output[-2000:]
    return run.returncode, output
