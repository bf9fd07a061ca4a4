"""Every fenced block of the README and docs/ runs.

A page is followed from top to bottom, in a copy of samples/showcase that also holds samples/.

| Fence                    | The block                                                        |
|--------------------------|------------------------------------------------------------------|
| `ks`, `ks DIALECT`       | compiles clean and plays to its end, under the page's last `toml` |
| `toml`                   | loads as settings                                                |
| `python`                 | runs, with the names of the page's earlier blocks                |
| `sh`                     | is commands that succeed                                         |
| `console`                | is `$ command`s, each with lines that it prints; `...` skips     |
| `ANY FILE`               | is written to that file; `toml` is added to it, `diff` applied   |
| `ANY from=FILE`          | quotes that file                                                 |
| `ANY test=NAME`          | is run by the test that asks for `example("NAME")`               |
| `text`                   | is no example, but a diagram or a synopsis                       |
"""

import re
import runpy
import tomllib
from pathlib import Path

import pytest

from kagpy.compiler.settings import parse_settings
from tests.author import append, edit, move_home
from tests.checkout import ROOT, copy_of
from tests.compiler.projects import ASSETS, compile_files, play, write_files
from tests.compiler.test_docs import SECTIONS
from tests.godot.projects import drive, silence
from tests.godot.typefaces import typeface
from tests.manual import PAGES, blocks, page
from tests.shell import Shell, holds_in_order

SUPPOSED = {
    "importing.md": {
        "dialogue/start.yarn": "title: Start\n---\nAnn: Hello.\n===\n",
        "story.twee": ":: Start\nHello.\n",
    },
    "voice.md": {"../home/recordings/take.wav": silence(1)},
}
"""The files that a page takes its reader to have."""
MISTAKES = {block.body for text in SECTIONS.values() for block in blocks(text)}
"""tests/compiler/test_docs.py sees that each of these gives its diagnostic."""
PICTURES = ASSETS | dict.fromkeys(["fgimage/ann_half.png", "fgimage/ann_open.png"], b"")


class Reader:
    def __init__(self, shell):
        self._shell = shell
        self._settings = {}
        self._names = {}

    def read(self, name):
        for block in blocks(page(name)):
            try:
                self.follow(block)
            except BaseException as error:
                error.add_note(f"in the block at {name}:{block.line}")
                raise

    def follow(self, block):
        language, word, body, _ = block
        if word.startswith("test="):
            asks = f'example("{word.removeprefix("test=")}")'
            assert any(asks in path.read_text("utf-8") for path in ROOT.glob("tests/**/test_*.py"))
        elif word.startswith("from="):
            assert holds_in_order(Path(word.removeprefix("from=")).read_text("utf-8"), body)
        elif "." in word:
            _write(language, word, body)
        elif language != "text" and body not in MISTAKES:
            assert hasattr(self, f"_{language}"), "nothing runs a block with this fence"
            getattr(self, f"_{language}")(body, *word.split())

    def _ks(self, script, dialect=""):
        compilation = compile_files(PICTURES | {"first.ks": script}, dialect, **self._settings)
        assert compilation.diagnostics == []
        events = play(compilation, then="first", inputs=("7",))
        assert events[-1]["reason"] == "end"
        assert "problem" not in [event["event"] for event in events]

    def _toml(self, text):
        assert parse_settings(text, "kagpy.toml", {}) != parse_settings("", "kagpy.toml", {})
        self._settings = tomllib.loads(text)

    def _python(self, code):
        Path("example.py").write_text(code, "utf-8")
        self._names = runpy.run_path("example.py", self._names)

    def _sh(self, commands):
        for command in commands.splitlines():
            self._shell.run(command)

    def _console(self, text):
        assert text.startswith("$ ")
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            printed = self._shell.run(command, may_fail=bool(shown))
            assert holds_in_order(printed, shown), printed


def _write(language, file, body):
    if language == "diff":
        for old, new in re.findall(r"^-(.*\n)((?:\+.*\n)*)", body, re.MULTILINE):
            edit(file, old, re.sub(r"(?m)^\+", "", new))
    elif language == "toml":
        append(file, "\n" + body)
    else:
        write_files(".", {file: body})


@pytest.fixture(scope="module")
def fonts(tmp_path_factory):
    """What the pages show must not depend on the machine's fonts."""
    folder = tmp_path_factory.mktemp("fonts")
    catalogs = (*ROOT.glob("samples/*/locale/ja.po"), *ROOT.glob("kagpy/**/ja.po"))
    text = "".join(path.read_text("utf-8") for path in catalogs) + "日本語"
    write_files(folder, {"a.ttf": typeface("Test Sans JP", set(text))})
    return folder


@pytest.fixture
def shell(godot, fonts, tmp_path, monkeypatch):
    move_home(monkeypatch, tmp_path / "home")
    monkeypatch.setenv("KAGPY_FONT_PATH", str(fonts))
    monkeypatch.chdir(tmp_path)
    return Shell(monkeypatch)


@pytest.mark.parametrize("name", [name for name in PAGES if name != "tutorial.md"])
def test_the_page_can_be_followed(name, shell):
    copy_of("samples/showcase", "my-story")
    copy_of("samples", "my-story/samples")
    shell.run("cd my-story")
    write_files(".", SUPPOSED.get(name, {}))
    Reader(shell).read(name)


def test_the_tutorial_ends_with_an_old_save_on_the_mended_line(shell, tmp_path):
    """The sittings are what its prose says to do, each time that the game is started."""
    typed = ["wait", 3]
    sittings = [
        [["press", "New game"], ["wait", 5], "click", typed, ["key", "F5"]],
        [["press", "Continue"], typed],
    ]
    boot, last_lines = ["boot", {"save_folder": str(tmp_path / "saves")}], []
    shell.start_game = lambda game: last_lines.append(
        drive(game, boot, *sittings.pop(0))[-1]["text"]
    )
    Reader(shell).read("tutorial.md")
    assert last_lines == [f"It has not done that in {n} years." for n in ("fourty", "forty")]


@pytest.mark.parametrize(
    "block",
    [
        "```\nkagpy --version\n```",
        "```gdscript\npass\n```",
        "```lua test=unasked\nx = 1\n```",
        "```ks\n[wiat time=1]\n```",
        "```sh\nkagpy check nowhere\n```",
        "```sh\nmake nothing\n```",
        "```console\n$ kagpy --version\nkagpy 99\n```",
        "```console\n$ kagpy fly\n...\n```",
    ],
)
def test_a_wrong_block_or_one_that_nothing_runs_fails(block, shell):
    [found] = blocks(block)
    with pytest.raises(AssertionError):
        Reader(shell).follow(found)
