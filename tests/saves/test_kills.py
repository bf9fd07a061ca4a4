"""A game that does nothing but save is killed at random moments. KAGPY_KILLS says how often."""

import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kagpy import SaveSlots, Session, write_story
from kagpy.godot.tracing import write_bare_project
from tests.compiler.projects import compile_files

KILLS = int(os.environ.get("KAGPY_KILLS", "8"))
SCRIPT = """[eval exp="f.ballast='x'.repeat(300000)"]
*top
[eval exp="f.n++, sf.n=f.n"]Line[p][jump target=*top]"""
SAVER = """
import sys, pathlib, kagpy
session = kagpy.Session(kagpy.read_story(pathlib.Path("story.json").read_bytes()))
slots = kagpy.SaveSlots(session, "saves")
slots.load_game(1) or session.start()
while slots.save_game(1):
    sys.stderr.write(f"saved {session.variable('f.n')}\\n")
    session.advance()
"""


@pytest.mark.parametrize("runtime", ["python", "godot"])
def test_no_kill_loses_a_finished_save(runtime, tmp_path, request):
    story, rng = compile_files(SCRIPT).story, random.Random(1)
    write_bare_project(tmp_path)
    (tmp_path / "story.json").write_bytes(write_story(story))
    command = [sys.executable, "-c", SAVER]
    if runtime == "godot":
        shutil.copy(Path(__file__).with_name("saver.gd"), tmp_path)
        command = [request.getfixturevalue("godot"), "--headless", "--path", ".", "-s", "saver.gd"]
    for _ in range(KILLS):
        output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=tmp_path, text=True, **output) as game:
            first = game.stderr.readline()
            time.sleep(rng.random() * 0.05)
            game.kill()
            finished = int((first + game.stderr.read()).rpartition("\n")[0].split()[-1])
        session = Session(story)
        slots = SaveSlots(session, tmp_path / "saves")
        assert slots.load_game(1) and not slots.last_error, slots.last_error
        assert session.variable("f.n") in (finished, finished + 1)
        assert session.variable("sf.n") >= finished
