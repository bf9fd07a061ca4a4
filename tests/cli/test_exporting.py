"""`kagpy new`, `export` and `run`."""

import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from kagpy.cli import exporting, main
from tests.compiler.projects import write_files


@pytest.fixture
def kagpy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(exporting, "_QUIET_SECONDS", 3600)
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def godot_calls(tmp_path, monkeypatch):
    """Stands in for Godot, and gives the arguments of each start."""
    if sys.platform == "win32":
        pytest.skip("the stand-in for Godot is a shell script")
    write_files(tmp_path, {"godot": '#!/bin/sh\necho "$@" >> "$0.log"\nexit 7\n', "godot.log": ""})
    (tmp_path / "godot").chmod(0o755)
    monkeypatch.setenv("GODOT", str(tmp_path / "godot"))
    return lambda: [line.split() for line in (tmp_path / "godot.log").read_text().splitlines()]


def test_a_new_project_is_clean_and_named_after_its_folder(kagpy):
    assert "kagpy play 'new/港 [it]'" in kagpy("new", "new/港 [it]").stdout
    assert tomllib.loads(Path("new/港 [it]/kagpy.toml").read_text("utf-8"))["title"] == "港 [it]"
    assert "0 errors, 0 warnings" in kagpy("check", "new/港 [it]").stdout


@pytest.mark.parametrize("folder", ["mine", "mine/first.ks"])
def test_new_overwrites_nothing(kagpy, folder):
    write_files(".", {"mine/first.ks": "Mine"})
    result = kagpy("new", folder)
    assert result.exit_code == 1 and "already exists" in result.stderr
    assert [path.read_text() for path in Path("mine").iterdir()] == ["Mine"]


def test_new_accepts_a_fresh_git_repository(kagpy):
    Path(".git").mkdir()
    assert kagpy("new", ".").exit_code == 0 and Path("scenario/first.ks").exists()


def test_export_says_what_to_do_next(kagpy):
    write_files(".", {"story/first.ks": "Hi[p]", "mine/project.godot": ""})
    fresh, added = kagpy("export", "story", "-o", "game"), kagpy("export", "story", "-o", "mine")
    assert (fresh.exit_code, fresh.stderr, added.exit_code) == (0, "", 0)
    assert "press Play" in fresh.stdout and "res://story/story.tscn" in added.stdout


def test_errors_stop_an_export_unless_it_is_a_draft(kagpy):
    write_files(".", {"story/first.ks": "Hi[p]"})
    kagpy("export", "story", "-o", "game")
    before = Path("game/story/story.json").read_bytes()
    write_files(".", {"story/first.ks": "Hi[p]\n[bg storage=nowhere]"})
    result = kagpy("export", "story", "-o", "game")
    assert result.exit_code == 1 and "first.ks:2:" in result.stderr and "--draft" in result.stderr
    assert Path("game/story/story.json").read_bytes() == before
    assert kagpy("export", "story", "-o", "game", "--draft").exit_code == 0
    assert Path("game/story/story.json").read_bytes() != before


@pytest.mark.parametrize("out", ["story/first.ks", "story/first.ks/game", "story"])
def test_an_unusable_output_is_a_message(kagpy, out):
    write_files(".", {"story/first.ks": "Hi[p]"})
    result = kagpy("export", "story", "-o", out)
    assert result.exit_code == 1 and result.stderr.startswith("Error: ")
    assert Path("story/first.ks").read_text() == "Hi[p]"


def test_a_long_export_names_its_steps_and_then_its_notes(kagpy, monkeypatch):
    write_files(".", {"story/first.ks": "[playbgm storage=a]", "story/a.ogg": b"fLaC"})
    monkeypatch.setattr(exporting, "_QUIET_SECONDS", 0)
    lines = kagpy("export", "story", "-o", "game").stderr.splitlines()
    assert lines[0] == "Checking assets (1)" and lines[-1].startswith("first.ks:1: a.ogg is left")


def test_run_plays_from_the_cache_and_returns_godots_status(kagpy, godot_calls):
    write_files(".", {"story/first.ks": "Hi[p]\n*later\nBye[p]"})
    assert kagpy("run", "story").exit_code == 7
    assert kagpy("run", "story", "--start", "*later").exit_code == 7
    first, second = godot_calls()
    assert first == second and not Path("story/game").exists()
    start = '"start":{"flowRef":"first.ks","entryRef":"first.ks*later"}'
    assert start in Path(first[1], "story/story.json").read_text("utf-8")


def test_run_imports_a_project_that_may_hold_the_authors_files(kagpy, godot_calls):
    write_files(".", {"story/first.ks": "Hi[p]"})
    kagpy("run", "story", "-o", "game")
    assert [call[2:] for call in godot_calls()] == [["--headless", "--import"], []]


def test_run_without_godot_says_how_to_get_it_and_writes_nothing(kagpy, monkeypatch):
    write_files(".", {"story/first.ks": "Hi[p]"})
    monkeypatch.delenv("GODOT", raising=False)
    monkeypatch.setenv("PATH", "")
    result = kagpy("run", "story", "-o", "game")
    assert result.exit_code == 1 and "install Godot 4" in result.stderr
    assert not Path("game").exists()
