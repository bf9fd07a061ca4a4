"""Godot is found, and a run passes only if it truly went well."""

import pytest

from kagpy.errors import KagpyError
from kagpy.godot.engine import find_godot, run_headless


def run(folder, *statements, timeout=60):
    (folder / "project.godot").write_text("config_version=5\n")
    lines = ["extends SceneTree", "func _initialize():", *(f"\t{line}" for line in statements)]
    (folder / "main.gd").write_text("\n".join(lines))
    return run_headless(folder, ["-s", "main.gd"], timeout=timeout, marker="done")


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (["quit()"], "stopped before its work was done"),
        (['print("done")', "quit(3)"], "status 3"),
        (['push_error("oh no")', 'print("done")', "quit()"], "ERROR: oh no"),
        (['print("done")', "quit()", "var none = []", "print(none[1])"], "SCRIPT ERROR"),
        (["Node.new()", 'print("done")', "quit()"], "leaked"),
    ],
)
def test_a_bad_run_is_reported(godot, tmp_path, statements, message):
    with pytest.raises(KagpyError, match=message):
        run(tmp_path, *statements)


def test_a_run_that_never_ends_is_stopped(godot, tmp_path):
    with pytest.raises(KagpyError, match=r"did not finish in 0\.5 seconds"):
        run(tmp_path, 'print("done")', timeout=0.5)


def test_a_good_run_gives_its_output_and_leaves_home_alone(godot, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for name in ("HOME", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(home))
    saving = 'print(FileAccess.open("user://save", FileAccess.WRITE).store_string("x"))'
    assert "true\ndone" in run(tmp_path, saving, 'print("done")', "quit()")
    assert list(home.iterdir()) == []


def test_the_variable_comes_before_the_path(tmp_path, monkeypatch):
    for name in ("godot4", "mine"):
        (tmp_path / name).touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("GODOT", raising=False)
    assert find_godot() == tmp_path / "godot4"
    monkeypatch.setenv("GODOT", str(tmp_path / "mine"))
    assert find_godot() == tmp_path / "mine"


@pytest.mark.parametrize(("named", "advice"), [("", "install Godot 4"), ("gone", "`gone`")])
def test_with_no_godot_the_message_says_what_to_do(tmp_path, monkeypatch, named, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GODOT", named)
    with pytest.raises(KagpyError, match=advice):
        find_godot()
