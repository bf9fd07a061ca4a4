"""The showcase as its readers get it: a pack, in an empty folder, with no fonts installed."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from kagpy import compile_project, write_story
from kagpy.godot.engine import run_headless
from kagpy.godot.export import export_story
from kagpy.runtime.trace import TraceOptions, run_trace
from tests.compiler.projects import events_of
from tests.godot.projects import SAMPLES, write_files
from tests.godot.typefaces import typeface

AUTOLOAD = '\n[autoload]\n\nAutoplay="*res://autoplay.gd"\n'


@pytest.fixture(scope="module")
def showcase():
    compiled = compile_project(SAMPLES / "showcase")
    assert not compiled.errors
    return compiled


@pytest.fixture(scope="module")
def pack(godot, showcase, tmp_path_factory):
    """The font to bundle is made here, as the machine may have no Japanese one."""
    folder = tmp_path_factory.mktemp("shipping")
    text = set(write_story(showcase.story).decode())
    write_files(folder, {"installed/a.ttf": typeface("Test Sans JP", text)})
    game = folder / "game"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KAGPY_FONT_PATH", str(folder / "installed"))
        assert export_story(showcase.story, showcase.root, game).notes == []
    shutil.copy(Path(__file__).with_name("autoplay.gd"), game)
    write_files(game, {"project.godot": (game / "project.godot").read_text("utf-8") + AUTOLOAD})
    arguments = ["--export-pack", "Linux", str(folder / "game.pck")]
    run_headless(game, arguments, timeout=300, marker="")
    shutil.rmtree(game)
    return folder / "game.pck"


def ways(story, picks=()):
    """Yield the picks and the trace of every way to an ending."""
    events = events_of(run_trace(story, TraceOptions(picks)).output)
    choices = [event for event in events if event["event"] == "choice"]
    if len(choices) == len(picks):
        yield picks, events
        return
    for number in range(len(choices[-1]["options"])):
        yield from ways(story, (*picks, number + 1))


def release_runtime(godot, folder):
    """It plays only the pack beside it. Under tools/get-godot's launcher, "it" is the loader."""
    runtime = godot.with_name("godot-template-release")
    if not runtime.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"THE RELEASE RUNTIME WAS NOT TESTED: there is no {runtime}")
    program, arguments = runtime, []
    if (launcher := runtime.read_bytes()).startswith(b"#!"):
        _, program, *arguments, _ = shlex.split(launcher.decode().splitlines()[-1])
    return [shutil.copy(program, folder / "game"), *arguments]


def play(command, folder, *arguments):
    """Run the game in `folder/empty` with a fresh home and no fonts, and return its log."""
    homes = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
    environment = os.environ | dict.fromkeys(homes, tempfile.mkdtemp(dir=folder))
    return subprocess.check_output(
        [*command, "--headless", "--fixed-fps", "60", "--", *map(str, arguments)],
        cwd=folder / "empty",
        env=environment | {"FONTCONFIG_FILE": str(folder / "fonts.conf")},
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=180,
    )


def complaints(log):
    return re.findall(r"^.*(?:ERROR:|WARNING:|Unicode parsing error).*$", log, re.MULTILINE)


@pytest.mark.parametrize("runtime", ["editor", "release"])
def test_the_packed_showcase_plays_to_each_ending(godot, showcase, pack, runtime, tmp_path):
    write_files(tmp_path, {"fonts.conf": "<fontconfig/>", "empty/game.pck": pack.read_bytes()})
    is_debug, command = runtime == "editor", [godot, "--main-pack", "game.pck"]
    if not is_debug:
        command = release_runtime(godot, tmp_path / "empty")
    endings = list(ways(showcase.story))
    assert len(endings) > 1
    for picks, events in endings:
        log = play(command, tmp_path, *picks)
        assert complaints(log) == []
        seen = json.loads(log.partition("seen: ")[2].partition("\n")[0])
        assert (seen["is_debug"], seen["system_fonts"]) == (is_debug, [])
        assert (seen["has_finished"], seen["problems"], seen["undrawn"]) == (True, [], [])
        assert seen["texts"] == [event["text"] for event in events if event["event"] == "wait"]
        assert seen["drawn"]
