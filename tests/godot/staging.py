"""Plays a script on the stage's views alone, where each step lands on an exact millisecond."""

import json
from pathlib import Path

from PIL import Image

from kagpy.godot.engine import run_headless
from tests.godot.projects import ON_SCREEN, build, write_files

DRIVER = Path(__file__).with_name("stage_driver.gd")
ARGUMENTS = ("--fixed-fps", "50", "-s", str(DRIVER))
MARKER = "sights: "


def prepare(folder, script, steps, settings="", files=None, game_files=None):
    """A step is a `_step_` of stage_driver.gd with its arguments, or milliseconds to wait."""
    build(folder, script, settings, files)
    plan = [["wait", s] if isinstance(s, int) else [s] if isinstance(s, str) else s for s in steps]
    write_files(folder / "game", {"plan.json": json.dumps(plan)} | (game_files or {}))
    return folder / "game"


def sights_in(output):
    return json.loads(output.partition(MARKER)[2].partition("\n")[0])


def watch(folder, script, *steps, **project):
    """Return the geometry after each step."""
    game = prepare(folder, script, steps, **project)
    return sights_in(run_headless(game, ARGUMENTS, timeout=60, marker=MARKER))


def film(folder, script, *steps, **project):
    """Return the picture after each step. It needs the `display` fixture."""
    game = prepare(folder, script, steps, **project)
    run_headless(game, [*ON_SCREEN, *ARGUMENTS], timeout=120, marker=MARKER)
    return [Image.open(game / f"sight{number}.png").convert("RGB") for number in range(len(steps))]
