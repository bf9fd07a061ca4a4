"""Someone else's project reads and writes nothing outside itself, and its text stays text."""

import os
import shutil

import pytest
from click.testing import CliRunner

from kagpy.cli import main
from kagpy.errors import KagpyError
from kagpy.godot.engine import find_godot, run_headless
from tests.compiler.projects import write_files
from tests.godot.projects import picture

SECRET = "kept-from-strangers"
FILES = ("ja.po", "fr.po", "takes.csv", "1.txt", "001.play", "a.ks", "a.png", "LICENSE", "file")


@pytest.fixture
def project(tmp_path):
    write_files(tmp_path / "outside", dict.fromkeys(FILES, SECRET))
    write_files(tmp_path / "project", {"scenario/first.ks": "*a\nHi.[p]", "kagpy.toml": ""})
    return tmp_path / "project"


def run_everything(project):
    """Return what the commands printed. None may touch or give away what is outside."""
    game, outside, printed = project.with_name("game"), project.with_name("outside"), ""
    for command in (
        "check", "play", f"export --draft -o {game}", "release --draft 1", "routes --record",
        "test", "translate extract --locale fr", "translate status --locale fr", "voice sheet",
        "diff 1", "rename label a b",
    ):  # fmt: skip
        result = CliRunner().invoke(main, [*command.split(), str(project)], catch_exceptions=False)
        assert result.exit_code != 2, result.output
        printed += result.output
    assert {p.name: p.read_text() for p in outside.iterdir()} == dict.fromkeys(FILES, SECRET)
    made = [p for p in (*project.rglob("*"), *game.glob("story/**/*")) if not p.is_symlink()]
    assert not any(SECRET.encode() in path.read_bytes() for path in made if path.is_file())
    assert SECRET not in printed
    shutil.rmtree(game, ignore_errors=True)
    return printed


@pytest.mark.parametrize(
    "links",
    [
        ["kagpy.ids"],
        ["voice/takes.csv"],
        ["voice/"],
        ["locale/", "kagpy-releases/", "playthroughs/", "voice-sheets/", "fonts/", "bgimage/"],
        ["locale/fr.po", "kagpy-releases/1.txt", "playthroughs/0.play", "scenario/b.ks"],
    ],
    ids=" ".join,
)
def test_a_link_that_leads_out_is_not_followed(project, links):
    for name in links:
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).symlink_to(
            project.parent / "outside" / ("" if name[-1] == "/" else "file")
        )
    assert "this link leads to no file of the project" in run_everything(project)


def test_a_link_to_a_hidden_file_is_not_followed(project):
    """A clone's .git/config is the reader's own, and may hold a token."""
    write_files(project, {".git/config": SECRET, "scenario/first.ks": "[call storage=b.ks]"})
    (project / "scenario/b.ks").symlink_to("../.git/config")
    result = CliRunner().invoke(main, ["play", str(project)])
    assert ("missing-file" in result.output, SECRET in result.output) == (True, False)


def test_a_link_among_sheets_or_stories_is_not_read(project):
    sheet = f"id,locale,speaker,text,status\n{SECRET},,,,"
    write_files(project.parent, {"sheet": sheet, "story": f":: Start\n{SECRET}"})
    folder = project / "voice-sheets"
    folder.mkdir()
    (folder / "narrator.csv").symlink_to(project.with_name("sheet"))
    (folder / "a.twee").symlink_to(project.with_name("story"))
    for command in (f"voice import {folder}", "voice sheet"):
        result = CliRunner().invoke(main, [*command.split(), str(project)])
        assert (result.exit_code, SECRET in result.output) == (0, False)
    result = CliRunner().invoke(main, ["import", str(folder), "-o", str(project / "new")])
    assert (result.exit_code, (project / "new").exists()) == (1, False)


def test_translations_behind_a_link_are_not_left_out_in_silence(project):
    (project / "texts").mkdir()
    (project / "locale").symlink_to("texts")
    assert "this link leads" in CliRunner().invoke(main, ["check", str(project)]).output


@pytest.mark.parametrize(
    "name",
    [
        "project/locale/fr.po", "project/kagpy-releases/1.txt", "project/voice-sheets/narrator.csv",
        "game/.kagpy-export.json",
    ],
)  # fmt: skip
def test_a_pipe_is_not_waited_for(project, name):
    (project.parent / name).parent.mkdir()
    os.mkfifo(project.parent / name)
    assert "it is not an ordinary file" in run_everything(project)


def test_a_link_in_place_of_a_staged_file_is_not_written_through(project):
    for name in ("kagpy.ids", "locale/fr.po", "kagpy-releases/1.txt", "voice/takes.csv"):
        (project / name).parent.mkdir(exist_ok=True)
        (project / f"{name}.kagpy.new").symlink_to(project.parent / "outside/file")
    run_everything(project)
    assert "Hi." in (project / "kagpy.ids").read_text()


def test_no_storage_or_setting_leads_out(project):
    outside = project.with_name("outside")
    tags = '[bg storage="{0}a.png"][eval exp="f.p=\'{0}a.png\'"][bg storage=&f.p]'
    tags += '[call storage="{0}a.ks"]'
    ways = ("../outside/", "../../outside/", "..\\outside\\", f"{outside}/")
    write_files(project, {"scenario/first.ks": "".join(tags.format(way) for way in ways)})
    assert "missing-file" in run_everything(project)
    for setting in ('start = "{}"', 'preload = ["{}"]', 'entries = ["{}"]'):
        write_files(project, {"kagpy.toml": setting.format("../outside/a.ks")})
        assert "there is no script" in run_everything(project)


def test_a_title_stays_text_in_the_godot_project(godot, project):
    title = 'a"\\\n[autoload]\nX="*res://x.gd" Object(Node)'
    files = {"kagpy.toml": f"title = '''{title}'''", 'bgimage/a"].png': picture()}
    files["scenario/first.ks"] = "[bg storage='a\"].png']"
    write_files(project, files)
    game = project.with_name("game")
    assert CliRunner().invoke(main, ["export", str(project), "-o", str(game)]).exit_code == 0
    show = 'print("<", ProjectSettings.get("application/config/name"), ">", root.get_child_count())'
    (game / "show.gd").write_text(f"extends SceneTree\nfunc _initialize():\n\t{show}\n\tquit()\n")
    output = run_headless(game, ["-s", "show.gd"], timeout=60, marker="<")
    assert "<{}>0".format(title.replace("\n", " ")) in output


def test_a_godot_in_the_working_folder_is_not_run(project, monkeypatch):
    (project / "godot").write_text("#!/bin/sh\n")
    (project / "godot").chmod(0o755)
    monkeypatch.chdir(project)
    monkeypatch.delenv("GODOT", raising=False)
    monkeypatch.setenv("PATH", ".")  # As Windows has it, unasked.
    with pytest.raises(KagpyError, match="Godot was not found"):
        find_godot()
