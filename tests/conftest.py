"""What all tests share: a real Godot, and property tests that give the same result each time."""

import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kagpy.errors import KagpyError
from kagpy.godot.engine import find_godot

GET_GODOT = Path(__file__).parent.parent / "tools" / "get-godot"

settings.register_profile(
    "kagpy",
    max_examples=int(os.environ.get("KAGPY_EXAMPLES", "100")),
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("kagpy")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KAGPY_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def godot():
    """The path of Godot 4, which $GODOT then holds too."""
    try:
        program = find_godot()
    except KagpyError as error:
        if os.environ.get("GODOT"):
            raise
        program = _unpack_godot(error)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GODOT", str(program))
        yield program


def _unpack_godot(reason):
    if Path("/etc/debian_version").exists():
        run = subprocess.run([GET_GODOT], capture_output=True, text=True)
        if run.returncode == 0:
            return Path(run.stdout.strip())
        reason = f"{reason}; tools/get-godot failed too: {run.stderr.strip()[-500:]}"
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"THE GODOT SIDE WAS NOT TESTED: {reason}")
