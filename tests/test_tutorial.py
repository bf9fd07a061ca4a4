"""docs/tutorial.md, followed to the letter."""

import re
import shlex
import shutil
from pathlib import Path

from tests.author import append, edit, move_home, run_kagpy
from tests.godot.projects import drive

PAGE = Path(__file__).parents[1] / "docs" / "tutorial.md"
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FINISH_TYPING = ["wait", 3]
SITTINGS = [
    [["press", "New game"], ["wait", 5], "click", FINISH_TYPING, ["key", "F5"]],
    [["press", "Continue"], FINISH_TYPING],
]
"""What the page's prose tells the reader to do, each time that the game is started."""


class Reader:
    def __init__(self, monkeypatch):
        self.last_lines = []
        self._monkeypatch = monkeypatch

    def follow(self, kind, file, body):
        if kind == "ks":
            Path(file).write_text(body, "utf-8")
        elif kind == "toml":
            append(file, "\n" + body)
        elif kind == "diff":
            for old, new in re.findall(r"^-(.*\n)((?:\+.*\n)*)", body, re.MULTILINE):
                edit(file, old, re.sub(r"(?m)^\+", "", new))
        else:
            for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", body, re.MULTILINE):
                printed = self._run(*shlex.split(command))
                assert set(expected.splitlines()) <= set(printed.splitlines()), printed

    def _run(self, program, *arguments):
        if program == "kagpy":
            result = run_kagpy(*arguments)
            assert result.exit_code == 0 or arguments[0] in ("check", "diff"), result.output
            return result.output
        programs = {"cd": self._monkeypatch.chdir, "rm": self._remove, "godot": self._godot}
        programs[program](*arguments)
        return ""

    def _remove(self, _options, *folders):
        for folder in folders:
            shutil.rmtree(folder)

    def _godot(self, _option, game):
        boot = ["boot", {"save_folder": str(Path(game).resolve().with_name("saves"))}]
        sights = drive(Path(game).resolve(), boot, *SITTINGS[len(self.last_lines)])
        self.last_lines.append(sights[-1]["text"])


def test_the_tutorial_ends_with_an_old_save_on_the_mended_line(godot, tmp_path, monkeypatch):
    move_home(monkeypatch, tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    reader = Reader(monkeypatch)
    for block in BLOCK.findall(PAGE.read_text("utf-8")):
        reader.follow(*block)
    assert reader.last_lines == [f"It has not done that in {n} years." for n in ("fourty", "forty")]
