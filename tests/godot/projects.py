"""Makes little kagpy projects, exports them, and plays them in Godot."""

import io
import json
import wave
from pathlib import Path

from PIL import Image

from kagpy import compile_project
from kagpy.godot.engine import run_headless
from kagpy.godot.export import export_story

DRIVER = Path(__file__).with_name("driver.gd")
ON_SCREEN = ("--display-driver", "x11", "--rendering-driver", "opengl3")
"""Options for `drive` that give Godot pixels. They need the `display` fixture."""
SAMPLES = Path(__file__).parents[2] / "samples"


def picture(size=(100, 200), color="red", kind="png"):
    data = io.BytesIO()
    Image.new("RGB", size, color).save(data, kind)
    return data.getvalue()


def silence(seconds):
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000 * seconds))
    return data.getvalue()


ART = {
    "bgimage/day.png": picture((64, 36)),
    "bgimage/night.png": picture((64, 36), "navy"),
    "fgimage/ann.png": picture(),
    "fgimage/bob.png": picture(color="green"),
    "image/strip.png": picture((300, 40)),
    "bgm/tune.wav": silence(30),
    "sound/bell.wav": silence(2),
}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def export(source, out):
    compiled = compile_project(source)
    return export_story(compiled.story, compiled.root, out)


def build(folder, script, settings="", files=None):
    """Write the project `folder/source`, and export it to `folder/game`."""
    sources = ART | {"first.ks": script, "kagpy.toml": settings} | (files or {})
    write_files(folder / "source", sources)
    return export(folder / "source", folder / "game")


def run(method):
    """The step that calls a method of the game's own game.gd."""
    return ["run", "res://game.gd", method]


def captions(sight):
    return [button["caption"] for button in sight["buttons"]]


def drive(game, *steps, options=()):
    """Return what is on show after each step: a `_step_` of driver.gd, and its arguments."""
    plan = json.dumps(
        [[step] if isinstance(step, str) else step for step in steps], separators=(",", ":")
    )
    arguments = [*options, "--fixed-fps", "60", "-s", str(DRIVER), "--", plan]
    output = run_headless(game, arguments, timeout=60, marker="sights: ")
    return json.loads(output.partition("sights: ")[2].partition("\n")[0])
