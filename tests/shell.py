"""Runs the manual's command lines, with kagpy in this process and Godot with no window."""

import shlex
import shutil
import subprocess
from pathlib import Path

from kagpy.godot import engine
from tests.author import run_kagpy
from tests.checkout import ROOT

_A_MOMENT = ["--quit-after", "10"]


def holds_in_order(text, excerpt):
    """Whether each line of the excerpt is one of the text. A line `...` stands for any."""
    lines = iter(text.splitlines())
    return all(line in lines for line in excerpt.splitlines() if line.strip() not in ("", "..."))


def _expanded(word):
    word = str(Path(word).expanduser()) if word.startswith("~") else word
    pattern = Path(word)
    if not pattern.name.startswith("*."):
        return [word]
    found = sorted(map(str, pattern.parent.glob(pattern.name)))
    assert found, f"no file is {word}"
    return found


class Shell:
    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        monkeypatch.setattr(engine, "run_game", lambda game: self._godot("--path", game) or 0)

    def run(self, line, may_fail=False):
        """Return what it prints. To fail is to exit with 1: a wrong usage is never allowed."""
        words = [each for word in shlex.split(line, comments=True) for each in _expanded(word)]
        typed = ""
        if words[0] == "printf" and words[2] == "|":
            typed, words = words[1].replace("\\n", "\n"), words[3:]
        program, *arguments = words[: words.index(">")] if ">" in words else words
        if program != "kagpy":
            assert hasattr(self, f"_{program}"), f"nothing here runs `{program}`"
            return getattr(self, f"_{program}")(*arguments) or ""
        result = run_kagpy(*arguments, typed=typed)
        assert result.exit_code in (0, int(may_fail)), result.output
        return result.output

    def start_game(self, game):
        assert "kagpy:" not in engine.run_headless(game, _A_MOMENT, timeout=120, marker="")

    def _godot(self, option, game):
        assert option == "--path"
        self.start_game(Path(game).resolve())

    def _cd(self, folder):
        self._monkeypatch.chdir(folder)

    def _cp(self, *paths):
        for path in paths[:-1]:
            shutil.copy(path, paths[-1])

    def _rm(self, option, *folders):
        assert option == "-r"
        for folder in folders:
            shutil.rmtree(folder)

    def _make(self, *arguments):
        """A real run would set up Python and start these tests, so only its kagpy lines run."""
        plan = subprocess.run(["make", "-nC", ROOT, *arguments], capture_output=True, text=True)
        assert plan.returncode == 0, plan.stderr
        for line in plan.stdout.splitlines():
            if line.startswith(".venv/bin/kagpy "):
                self.run(line.removeprefix(".venv/bin/"))
