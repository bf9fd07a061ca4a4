import shutil
import subprocess

import pytest

from tests.godot.projects import build, drive, write_files


@pytest.fixture
def play(godot, tmp_path):
    """Export a script, and return what the player shows after each step."""

    def play(script, *steps, settings="", files=None, game_files=None):
        build(tmp_path, script, settings, files)
        write_files(tmp_path / "game", game_files or {})
        return drive(tmp_path / "game", *steps)

    return play


@pytest.fixture
def follow(play):
    """Like `play`, but return the sights by name, after the steps given as `(name, step)`."""

    def follow(script, *steps, **options):
        named = [step if isinstance(step, tuple) else ("", step) for step in steps]
        sights = play(script, *(step for _, step in named), **options)
        return {name: sight for (name, _), sight in zip(named, sights, strict=True)}

    return follow


@pytest.fixture
def display(monkeypatch):
    """A virtual screen, which $DISPLAY then names."""
    if not shutil.which("Xvfb"):
        pytest.skip("pixels need Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1280x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
        yield
        server.terminate()
