"""`kagpy trace --save` and `--load`."""

import pytest
from click.testing import CliRunner

from kagpy.cli import main
from tests.compiler.projects import events_of
from tests.saves.test_rollback import COUNTING


def trace(script, *arguments):
    return CliRunner().invoke(main, ["trace", str(script), *map(str, arguments)])


@pytest.fixture
def script(tmp_path):
    (tmp_path / "story.ks").write_text(COUNTING)
    return tmp_path / "story.ks"


@pytest.mark.parametrize("engines", [("python", "godot"), ("godot", "python")])
def test_a_load_prints_the_saved_wait_first(script, engines, godot):
    save = script.with_name("a.save")
    assert trace(script, "--limit", 3, "--save", save, "--engine", engines[0]).exit_code == 0
    loaded = trace(script, "--load", save, "--engine", engines[1])
    assert events_of(loaded.stdout) == events_of(trace(script).stdout)[2:]


@pytest.mark.parametrize("engine", ["python", "godot"])
def test_a_bad_save_gets_a_message(script, engine, godot):
    result = trace(script, "--load", script, "--engine", engine)
    problem, end = events_of(result.stdout)
    assert (result.exit_code, problem["code"], end["reason"]) == (1, "bad-save", "error")
    assert problem["message"] == "it is not a kagpy save file"


def test_a_trace_with_no_wait_writes_no_save(script):
    result = trace(script, "--limit", 0, "--save", script.with_name("a.save"))
    assert result.exit_code == 1 and "came to no wait" in result.stderr
    assert not script.with_name("a.save").exists()
