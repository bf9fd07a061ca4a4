import pytest

from tests.godot.projects import build, drive


@pytest.fixture
def play(godot, tmp_path):
    """Export a script, and return what the player shows after each step."""

    def play(script, *steps, settings="", files=None):
        build(tmp_path, script, settings, files)
        return drive(tmp_path / "game", *steps)

    return play
