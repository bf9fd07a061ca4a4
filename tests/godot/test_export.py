"""The exporter's promises about the folder that it writes to."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from kagpy import compile_project
from kagpy.errors import KagpyError
from kagpy.godot.export import export_story
from kagpy.godot.folder import MANIFEST
from tests.godot.projects import ART, build, export, picture, write_files

DAY = "[bg storage=day]Hello[p]"
NIGHT = "[bg storage=night]Good night[p]"
DAY_FILE = "story/assets/bgimage/day.png"
OWNERS = {"project.godot": "config_version=5\n", "main.tscn": "theirs", "story/notes.txt": "too"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_exporting_again_writes_nothing(tmp_path):
    def identities():
        stats = {path: path.stat() for path in (tmp_path / "game").rglob("*")}
        return {path: (stat.st_ino, stat.st_mtime_ns) for path, stat in stats.items()}

    assert build(tmp_path, DAY).is_new_project
    write_files(tmp_path / "game", {"addons/kagpy/player.gd.uid": "uid://b"})
    before = identities()
    report = build(tmp_path, DAY)
    assert (report.is_new_project, report.notes) == (False, [])
    assert identities() == before


def test_an_update_leaves_what_a_fresh_export_would(tmp_path):
    build(tmp_path, DAY + "[playse storage=bell]")
    build(tmp_path, NIGHT, 'title = "Night"')
    export(tmp_path / "source", tmp_path / "fresh")
    assert contents(tmp_path / "game") == contents(tmp_path / "fresh")
    assert not (tmp_path / "game/story/assets/sound").exists()


def test_an_existing_project_keeps_all_of_its_own(tmp_path):
    write_files(tmp_path / "game", OWNERS)
    before = contents(tmp_path / "game")
    build(tmp_path, DAY)
    report = build(tmp_path, NIGHT)
    after = contents(tmp_path / "game")
    assert before.items() <= after.items()
    assert {name.split("/")[0] for name in after.keys() - before} == {"addons", "story", MANIFEST}
    assert report.scene_path.is_file() and not report.is_new_project


@pytest.mark.parametrize("name", ["story/story.json", "addons/kagpy/player.gd", "story/assets"])
def test_a_stranger_in_the_way_is_named_and_nothing_changes(tmp_path, name):
    write_files(tmp_path / "game", {"project.godot": "", name: "theirs"})
    before = contents(tmp_path / "game")
    with pytest.raises(KagpyError, match=f"{Path(name).name} is in the way"):
        build(tmp_path, DAY)
    assert contents(tmp_path / "game") == before


def test_later_edits_are_kept(tmp_path):
    build(tmp_path, DAY)
    edited = ["project.godot", "main.tscn", "story/story.tscn", "addons/kagpy/player.gd", DAY_FILE]
    edited += ["story/theme.tres", "export_presets.cfg"]
    write_files(tmp_path / "game", dict.fromkeys(edited, "edited"))
    report = build(tmp_path, NIGHT, 'title = "Other"')
    assert {contents(tmp_path / "game")[name] for name in edited} == {b"edited"}
    noted = {note.split()[0] for note in report.notes}
    assert noted == {"project.godot", "addons/kagpy/player.gd", DAY_FILE}


def test_import_settings_are_the_authors_until_their_asset_goes(tmp_path):
    build(tmp_path, DAY)
    write_files(tmp_path / "game", {f"{DAY_FILE}.import": "edited"})
    assert build(tmp_path, DAY).notes == []
    assert contents(tmp_path / "game")[f"{DAY_FILE}.import"] == b"edited"
    assert build(tmp_path, NIGHT).notes == []
    assert f"{DAY_FILE}.import" not in contents(tmp_path / "game")


def test_an_edited_file_with_a_new_version_is_refused(tmp_path):
    build(tmp_path, DAY)
    write_files(tmp_path / "game", {DAY_FILE: "edited"})
    with pytest.raises(KagpyError, match=r"day\.png was edited"):
        build(tmp_path, DAY, files={"bgimage/day.png": picture(color="pink")})


def test_a_folder_of_other_things_is_refused(tmp_path):
    write_files(tmp_path / "game", {"letter.txt": "Dear"})
    with pytest.raises(KagpyError, match="neither empty nor a Godot project"):
        build(tmp_path, DAY)
    assert contents(tmp_path / "game") == {"letter.txt": b"Dear"}


def test_nothing_is_written_through_a_link(tmp_path):
    write_files(tmp_path, {"game/project.godot": "", "elsewhere/kept": ""})
    (tmp_path / "game/addons").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(KagpyError, match="addons is in the way"):
        build(tmp_path, DAY)
    assert list(contents(tmp_path / "elsewhere")) == ["kept"]


def test_the_manifest_cannot_claim_files_elsewhere(tmp_path):
    build(tmp_path, DAY)
    manifest = tmp_path / "game" / MANIFEST
    files = json.loads(manifest.read_text())["files"]
    files["story/../../source/bgimage/day.png"] = files[DAY_FILE]
    manifest.write_text(json.dumps({"files": files}))
    build(tmp_path, DAY)
    assert (tmp_path / "source/bgimage/day.png").exists()
    manifest.write_text("[")
    with pytest.raises(KagpyError, match="is damaged"):
        build(tmp_path, DAY)


@pytest.mark.parametrize("failing", ["night.png", "story.json", "project.godot"])
def test_a_failed_export_leaves_the_last_one_whole(tmp_path, monkeypatch, failing):
    def replace(path, target, real=Path.replace):
        if target.name == failing:
            raise OSError(28, "No space left on device")
        return real(path, target)

    build(tmp_path, DAY)
    before = contents(tmp_path / "game")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(KagpyError, match="No space left"):
        build(tmp_path, NIGHT, 'title = "Night"')
    assert contents(tmp_path / "game") == before


KILLED = """
import os, sys
from pathlib import Path
from tests.godot.projects import export
real = Path.replace
Path.replace = lambda path, to: os._exit(9) if to.name == "story.json" else real(path, to)
export(Path(sys.argv[1], "source"), Path(sys.argv[1], "game"))
"""


def test_a_killed_export_leaves_the_last_story_and_the_next_one_tidies_up(tmp_path):
    build(tmp_path, DAY)
    before = contents(tmp_path / "game")
    write_files(tmp_path / "source", {"first.ks": NIGHT})
    run = subprocess.run([sys.executable, "-c", KILLED, tmp_path], cwd=Path(__file__).parents[2])
    assert run.returncode == 9
    after = contents(tmp_path / "game")
    assert {name for name in before if after[name] != before[name]} == {MANIFEST}
    build(tmp_path, DAY)
    assert contents(tmp_path / "game") == before


def test_an_export_inside_the_project_does_not_feed_on_itself(tmp_path):
    build(tmp_path, "[eval exp=\"f.x = 'day'\"][image storage=&f.x layer=base]", 'dialect = "kag3"')
    source = tmp_path / "source"
    for _ in range(2):
        export(source, source / "game")
    assert contents(source / "game/story") == contents(tmp_path / "game/story")
    with pytest.raises(KagpyError, match="the kagpy project itself"):
        export(source, source)


def test_a_file_whose_name_changes_only_in_case_survives(tmp_path, monkeypatch):
    """Here the output's disk ignores case: a name leads to any file that is spelt like it."""

    def folded(path):
        if not str(path).startswith(str(tmp_path / "game")) or not path.parent.is_dir():
            return path
        return next((p for p in path.parent.iterdir() if p.name.lower() == path.name.lower()), path)

    build(tmp_path, DAY)
    (tmp_path / "source/bgimage/day.png").rename(tmp_path / "source/bgimage/Day.png")
    with monkeypatch.context() as patch:
        for name in ("stat", "open", "unlink"):
            real = getattr(Path, name)
            patch.setattr(Path, name, lambda it, *a, real=real, **k: real(folded(it), *a, **k))
        export(tmp_path / "source", tmp_path / "game")
    assert sorted(contents(tmp_path / "game/story/assets/bgimage")) == ["Day.png", "Day.png.import"]


def test_a_preset_or_git_file_of_the_authors_stays(tmp_path):
    write_files(tmp_path / "game", {".gitignore": "theirs"})
    build(tmp_path, DAY)
    write_files(tmp_path / "game", {"export_presets.cfg": "theirs"})
    assert build(tmp_path, NIGHT).notes == []
    after = contents(tmp_path / "game")
    assert after[".gitignore"] == after["export_presets.cfg"] == b"theirs"


def test_the_manifest_leads_back_to_the_source(tmp_path):
    build(tmp_path, DAY)
    assert json.loads((tmp_path / "game" / MANIFEST).read_bytes())["source"] == "../source"


def test_an_export_reports_each_step(tmp_path):
    write_files(tmp_path / "source", ART | {"first.ks": DAY + NIGHT})
    compiled, calls = compile_project(tmp_path / "source"), []
    export_story(compiled.story, compiled.root, tmp_path / "game", lambda *c: calls.append(c))
    assert calls[:2] == [("Checking assets", 0, 2), ("Checking assets", 1, 2)]
    assert max(done for step, done, _ in calls if step == "Copying files") > 4
