"""What a newcomer may type at the shell works, or says what to type instead."""

from pathlib import Path

import pytest

from tests.author import kagpy
from tests.compiler.projects import write_files


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"first.ks": "Hi.[p]", "kagpy.toml": "[commands.shop]\n", "playthroughs/a.play": "end"}
    write_files("story", files | {"playthroughs/b.play": "see Bye.", "c.play": "see Hi."})


def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean `check`?" in kagpy("chek", status=2)


@pytest.mark.parametrize("group", [(), ("translate",), ("voice",)])
def test_no_summary_in_the_help_is_cut_short(group):
    assert "..." not in kagpy(*group, "--help").partition("Commands:")[2]


def test_a_file_that_is_no_script_is_not_read_as_one():
    assert "neither a .ks script nor" in kagpy("check", "story/kagpy.toml", status=1)


def test_a_playthrough_may_be_named_without_its_project(monkeypatch):
    assert "1 passed, 0 failed" in kagpy("test", "story/playthroughs/a.play")
    monkeypatch.chdir("story")
    assert "2 passed, 0 failed" in kagpy("test", "c.play", "playthroughs/a.play")
    assert "1 passed, 1 failed" in kagpy("test", "playthroughs", status=1)


def test_proof_refuses_a_game_that_is_no_godot_project():
    report = kagpy("proof", "story", "--game", Path(), status=1)
    assert report.startswith("Error: . is not a Godot project")
