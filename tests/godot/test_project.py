"""An export as Godot sees it: started, imported and packed."""

import shutil
import sys

import pytest

from kagpy.godot.engine import run_headless
from kagpy.godot.export import run_game
from tests.godot.projects import SAMPLES, build, drive, export, picture, write_files

PRESET = """[preset.0]
name="Pack"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
"""


@pytest.mark.parametrize("sample", ["hello", "harbor"])
def test_a_sample_runs_with_no_import(godot, tmp_path, sample):
    assert export(SAMPLES / sample, tmp_path).notes == []
    output = run_headless(tmp_path, ["--quit-after", "60"], timeout=60, marker="")
    assert "kagpy:" not in output


def test_an_export_imports_cleanly_and_plays_from_a_pack(godot, tmp_path):
    name = "日本 'a' %s #1.png"
    files = {f"bgimage/{name}": picture(kind="jpeg"), "bgimage/cut.png": picture()[:60]}
    script = f'[nowait][image storage="{name}"][playbgm storage=tune]Packed[p][image storage=cut]'
    settings = r'title = "A \"title\" \\\n[autoload]"'
    build(tmp_path, script, settings, files)
    game, pack = tmp_path / "game", tmp_path / "empty/game.pck"
    write_files(tmp_path, {"game/export_presets.cfg": PRESET, "empty/.keep": ""})
    run_headless(game, ["--export-pack", "Pack", str(pack)], timeout=120, marker="")
    assert build(tmp_path, script, settings, files).notes == []
    shutil.rmtree(game)
    (sight,) = drive(pack.parent, ["wait", 0], options=["--main-pack", str(pack)])
    assert (sight["text"], sight["events"]) == ("Packed", [])
    assert sight["title"] == 'A "title" \\ [autoload]'
    assert sight["pictures"][0]["file"] == name
    assert sight["sounds"]["bgm"]["playing"]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Godot is a shell script")
def test_running_imports_once_and_returns_godots_status(tmp_path, monkeypatch):
    program = tmp_path / "godot"
    program.write_text('#!/bin/sh\necho "$4" >> "$2/calls"\nmkdir -p "$2/.godot"\nexit 7\n')
    program.chmod(0o755)
    monkeypatch.setenv("GODOT", str(program))
    assert [run_game(tmp_path), run_game(tmp_path)] == [7, 7]
    assert (tmp_path / "calls").read_text().splitlines() == ["--import", "", ""]
