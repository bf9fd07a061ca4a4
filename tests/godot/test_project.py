"""An export as Godot sees it: started, imported and packed."""

import shutil

import pytest

from kagpy.godot.engine import run_headless
from tests.godot.projects import SAMPLES, build, drive, export, picture, write_files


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
    notes = build(tmp_path, script, settings, files).notes
    game, pack = tmp_path / "game", tmp_path / "empty/game.pck"
    write_files(tmp_path, {"empty/.keep": ""})
    run_headless(game, ["--export-pack", "Linux", str(pack)], timeout=120, marker="")
    assert build(tmp_path, script, settings, files).notes == notes
    shutil.rmtree(game)
    (sight,) = drive(pack.parent, ["wait", 0], options=["--main-pack", str(pack)])
    assert (sight["text"], sight["events"]) == ("Packed", [])
    assert sight["title"] == 'A "title" \\ [autoload]'
    assert sight["pictures"][0]["file"] == name
    assert sight["sounds"]["bgm"]["playing"]
