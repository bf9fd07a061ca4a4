"""The editor's action that rebuilds the story."""

import sys

import pytest

from kagpy.godot.engine import run_headless
from tests.godot.projects import build, drive, write_files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="kagpy is run by a shell script")

REBUILD = """extends SceneTree
var rebuild = load("res://addons/kagpy/editor/rebuild.gd").new()
func _initialize():
	rebuild.finished.connect(func(has_worked, output):
		print("rebuilt: ", has_worked, " ", output)
		quit())
	Engine.max_fps = 20
	process_frame.connect(rebuild.poll)
	rebuild.start(OS.get_cmdline_user_args()[0])
"""


@pytest.fixture
def folder(godot, tmp_path):
    """A shell would misread its name."""
    folder = tmp_path / "a $HOME `b` 'c'"
    build(folder, "Old[p]")
    program = f'#!/bin/sh\nexec "{sys.executable}" -m kagpy "$@"\n'
    write_files(folder, {"game/rebuild.gd": REBUILD, "kagpy": program})
    (folder / "kagpy").chmod(0o755)
    return folder


def rebuild(folder, script):
    write_files(folder, {"source/first.ks": script})
    arguments = ["-s", "rebuild.gd", "--", str(folder / "kagpy")]
    return run_headless(folder / "game", arguments, timeout=120, marker="rebuilt: ")


def test_rebuilding_exports_the_edited_script(folder):
    assert "rebuilt: true" in rebuild(folder, "[nowait]New[p]")
    assert drive(folder / "game", ["wait", 0])[0]["text"] == "New"


def test_a_mistake_in_the_script_is_passed_on(folder):
    output = rebuild(folder, "[jump target=*nowhere]")
    assert "rebuilt: false" in output and "first.ks:1" in output


def test_a_missing_program_gets_advice(folder):
    (folder / "kagpy").unlink()
    assert "Editor Settings" in rebuild(folder, "New[p]")


def test_the_editor_loads_the_plugin(folder):
    with (folder / "game/project.godot").open("a") as project:
        project.write(
            '[editor_plugins]\nenabled=PackedStringArray("res://addons/kagpy/plugin.cfg")'
        )
    options = ["--editor", "--verbose", "--quit-after", "30"]
    output = run_headless(folder / "game", options, timeout=120, marker="")
    assert "res://addons/kagpy/editor/plugin.gd" in output
