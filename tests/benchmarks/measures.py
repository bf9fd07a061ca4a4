"""One run of each thing that is timed. Every time is in seconds."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from time import perf_counter

from attrs import frozen

from kagpy import compile_project
from kagpy.errors import KagpyError
from kagpy.godot.engine import run_headless
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.story.reader import read_story
from kagpy.story.writer import write_story
from tests.benchmarks.workload import Shown, summary

_DRIVER = Path(__file__).with_name("play.gd")
_MARKER = "kagpy: played "
_TIMEOUT = 1800


@frozen
class Played:
    to_first_line: float
    to_end: float
    """From the first line on."""
    shown: Shown


def export_command(project, output):
    """The whole process, on a fresh copy of the project, so that no run helps the next."""
    copy = shutil.copytree(project, output / "project")
    program = shutil.which("kagpy", path=sysconfig.get_path("scripts"))
    if not program:
        raise KagpyError(f"the `kagpy` command is not installed for {sys.executable}")
    command = [program, "export", copy, "--draft", "-o", output / "game"]
    started = perf_counter()
    run = subprocess.run(command, capture_output=True, text=True, timeout=_TIMEOUT)
    seconds = perf_counter() - started
    if run.returncode:
        raise KagpyError(f"`kagpy export` failed:\n{run.stdout}{run.stderr}")
    return seconds


def compile_and_write(project):
    """Return the time, and the bytes of story.json."""
    started = perf_counter()
    compiled = compile_project(project)
    data = write_story(compiled.story)
    seconds = perf_counter() - started
    if compiled.errors:
        raise KagpyError(f"the benchmark's story has an error: {compiled.errors[0]}")
    return seconds, data


def play_in_python(story_file):
    started = perf_counter()
    player = Interpreter(read_story(story_file.read_bytes()))
    problems, lines, stage = [], [], player.stage
    player.on_problem = problems.append
    player.start()
    first_line = perf_counter()
    while True:
        if player.state is State.MESSAGE_WAIT:
            lines.append(stage.speaker + ":" + stage.text())
            player.advance()
        elif player.state is State.CHOICE_WAIT:
            player.choose(0)
        else:
            break
    ended = perf_counter()
    if problems:
        raise KagpyError(f"Python reached a problem: {problems[0]}")
    return Played(first_line - started, ended - first_line, summary(lines))


def play_in_godot(story_file):
    """The file stands in a Godot project that has the addon. The driver times itself."""
    project = story_file.parent
    shutil.copy(_DRIVER, project)
    arguments = ["--script", f"res://{_DRIVER.name}", "--", f"res://{story_file.name}"]
    output = run_headless(project, arguments, timeout=_TIMEOUT, marker=_MARKER)
    report = json.loads(output.partition(_MARKER)[2].splitlines()[0])
    shown = Shown(report["lines"], report["digest"])
    return Played(report["to_first_line"], report["to_end"], shown)
