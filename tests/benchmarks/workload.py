"""The benchmark's project on disk, and the lines that playing it must show."""

import hashlib
import shutil
from pathlib import Path

from attrs import frozen
from PIL import Image

from kagpy import KagpyError, write_story
from kagpy.godot.tracing import write_bare_project
from tools import make_story

SEED = 1


@frozen
class Shown:
    """How many lines were shown, and the SHA-256 of all of them as `speaker:text`, one a line."""

    lines: int
    digest: str


def summary(lines):
    return Shown(
        len(lines), hashlib.sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest()
    )


def write_story_as(language, folder, size):
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in make_story.FORMATS[language](make_story.build_story(size, SEED)):
        (folder / name).write_text("\n".join(rows) + "\n", encoding="utf-8", newline="\n")


def write_project(folder, size):
    """Return what is shown when the first option is always picked."""
    story = make_story.build_story(size, SEED)
    sprites = [
        f"{name.lower()}_{mood}" for name in make_story.SPEAKERS for mood in make_story.MOODS
    ]
    backgrounds = [f"bg_{place}" for place in make_story.PLACES]
    for kind, names in (("bgimage", backgrounds), ("fgimage", sprites)):
        (folder / kind).mkdir(parents=True)
        for name in names:
            Image.new("RGB", (1, 1)).save(folder / kind / f"{name}.png")
    write_story_as("kag", folder, size)
    return summary(list(_first_choice_lines(story)))


def write_godot_project(folder, compilation):
    """The addon, the story and the drivers."""
    if compilation.errors:
        raise KagpyError(f"the benchmark's story has an error: {compilation.errors[0]}")
    write_bare_project(folder)
    (folder / "story.json").write_bytes(write_story(compilation.story))
    for driver in ("floor.gd", "play.gd", "saves.gd", "tally.gd"):
        shutil.copy(Path(__file__).with_name(driver), folder)


def _first_choice_lines(story):
    """Worked out from the generator's own scenes, with no help from kagpy."""
    x = 0
    for chapter in story.chapters:
        for scene in chapter.scenes:
            x += scene.increment
            for line in (
                *scene.opening,
                scene.if_above if x > scene.threshold else scene.otherwise,
                *(story.aside if scene.calls_aside else ()),
                *scene.middle,
                scene.options[0].reply,
                *scene.closing,
            ):
                yield f"{line.speaker}:{line.render(str(x))}"
