"""A command that writes is cut short at each of its steps, and loses nothing."""

import errno
import os
import shutil
from itertools import count

import pytest
from click.testing import CliRunner

from kagpy.cli import main
from tests.compiler.projects import write_files

STORY = {
    "kagpy.toml": "",
    "scenario/first.ks": "#Ann\nHi.[p]\n[jump storage=b.ks target=*a]\n",
    "scenario/b.ks": "*a\nBye.[p]\n",
}
EXPORT, EXTRACT, SHEET = "export -o ../game", "translate extract --locale fr", "voice sheet"
COMMANDS = (
    EXPORT, EXTRACT, SHEET, "release 1 --force", "rename label a z", "rename file b.ks c.ks",
)  # fmt: skip


def run(command):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False)


def contents(folder):
    """Of the files that a user would see."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = (n for n in names if "/." not in f"/{n.as_posix()}" and n.suffix != ".new")
    return {name: (folder / name).read_bytes() for name in shown}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A project and its export, with a line that has been added since."""
    folder = tmp_path_factory.mktemp("prepared")
    write_files(folder / "project", STORY)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder / "project")
        assert [run(command).exit_code for command in COMMANDS[:4]] == [0] * 4
    write_files(folder / "project", {"scenario/b.ks": "*a\nBye.[p]\nCome again.[p]\n"})
    return folder


def run_watched(command, prepared, folder, watch):
    """Run it on a copy. `watch` hears of each step on the disk, before it and after it."""
    ignored = shutil.ignore_patterns("game") if command != EXPORT else None
    shutil.copytree(prepared, folder, ignore=ignored)

    def watched(step):
        def call(source, target):
            if is_ours := os.path.realpath(target).startswith(str(folder)):
                watch("before")
            step(source, target)
            if is_ours:
                watch("after")

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder / "project")
        before = contents(folder)
        patch.setattr(os, "replace", watched(os.replace))
        return before, run(command)


def assert_whole(state, before, after):
    """Each file is as it was or as it will be, and one that is moved is somewhere."""
    for name in before.keys() | after.keys():
        assert state.get(name) in (before.get(name), after.get(name)), name
    assert len(state) >= len(before)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_each_file_whole(prepared, tmp_path, command):
    folder, states = tmp_path / "copy", []
    before, result = run_watched(
        command, prepared, folder, lambda _: states.append(contents(folder))
    )
    assert (result.exit_code, len(states) >= 4) == (0, True)
    for state in states:
        assert_whole(state, before, contents(folder))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("moment", "error", "message"),
    [
        ("before", OSError(errno.ENOSPC, "No space left on device"), "No space left"),
        ("after", KeyboardInterrupt(), "Aborted"),
    ],
    ids=["full disk", "ctrl-c"],
)
def test_a_command_that_was_cut_short_can_be_run_again(
    prepared, tmp_path, monkeypatch, command, moment, error, message
):
    moments = []
    before, _ = run_watched(command, prepared, tmp_path / "whole", moments.append)
    after = contents(tmp_path / "whole")
    for last in range(moments.count(moment)):
        folder, steps = tmp_path / str(last), count()

        def cut(now, last=last, steps=steps):
            if now == moment and next(steps) == last:
                raise error

        _, result = run_watched(command, prepared, folder, cut)
        assert (result.exit_code, message in result.output) == (1, True)
        assert_whole(contents(folder), before, after)
        monkeypatch.chdir(folder / "project")
        assert (run(command).exit_code, contents(folder)) == (0, after)
