"""Writes a story into a Godot project, new or existing, and starts that project."""

import subprocess
from pathlib import Path, PurePosixPath

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.godot import templates
from kagpy.godot.assets import obstacle
from kagpy.godot.engine import find_godot
from kagpy.godot.folder import STAGING, Edits, File, SharedFolder
from kagpy.godot.templates import (
    ADDON_FOLDER,
    ASSET_FOLDER,
    MAIN_SCENE,
    PROJECT_FILE,
    STORY_FILE,
    STORY_FOLDER,
    STORY_SCENE,
)
from kagpy.resources import ADDON
from kagpy.story.model import Story
from kagpy.story.writer import write_story

_CLUTTER = (".git", ".DS_Store", STAGING)
"""How the names begin that an empty folder may hold."""


@frozen
class ExportReport:
    story_path: Path
    scene_path: Path
    """The scene that plays the story, for a game to instance."""
    is_new_project: bool
    notes: list[str]
    """What the author should know, such as an asset that Godot cannot load."""


def export_story(story: Story, root: Path, out: Path) -> ExportReport:
    """Export to `out`. `root` is the kagpy project's folder, where the story's assets lie."""
    try:
        _check_apart(root, out)
        folder = SharedFolder(out, _may_own)
        is_new = not (out / PROJECT_FILE).is_file()
        if is_new and not folder.owned:
            _check_empty(out)
        files, notes = _asset_files(story, root, folder)
        files |= _addon_files()
        files[STORY_FILE] = File(write_story(story), Edits.REPLACED)
        files[STORY_SCENE] = File(templates.story_scene(), Edits.KEPT)
        if is_new or PROJECT_FILE in folder.owned:
            files[MAIN_SCENE] = File(templates.main_scene(), Edits.KEPT)
            files[PROJECT_FILE] = File(templates.project_file(story.settings), Edits.KEPT)
        folder.update(files)
    except OSError as error:
        place = error.filename2 or error.filename or out
        raise KagpyError(f"cannot export: {place}: {error.strerror or error}") from None
    return ExportReport(out / STORY_FILE, out / STORY_SCENE, is_new, notes + folder.notes)


def run_game(out: Path) -> int:
    """Play an exported project in Godot, and return Godot's exit status."""
    godot = [str(find_godot()), "--path", str(out.resolve())]
    try:
        # What kagpy writes needs no import, but what the owner has added may.
        if not (out / ".godot").is_dir():
            subprocess.run([*godot, "--headless", "--import"], stdout=subprocess.DEVNULL)
        return subprocess.run(godot).returncode
    except OSError as error:
        raise KagpyError(f"cannot start {godot[0]}: {error.strerror}") from None


def _may_own(name: str) -> bool:
    """The manifest is a file like any other, so its names are not taken on trust."""
    inside = name.startswith((f"{ADDON_FOLDER}/", f"{STORY_FOLDER}/"))
    climbs = ".." in PurePosixPath(name.replace("\\", "/")).parts
    return name in (PROJECT_FILE, MAIN_SCENE) or (inside and not climbs and "\0" not in name)


def _check_apart(root: Path, out: Path) -> None:
    """The compiler passes over a Godot project inside the kagpy project, but not over its parts."""
    root, out = root.resolve(), out.resolve()
    if root == out:
        raise KagpyError(f"{out} is the kagpy project itself: export to {out / 'game'}, say")
    if any(root.is_relative_to(out / folder) for folder in (STORY_FOLDER, ADDON_FOLDER)):
        raise KagpyError(f"{root} is where the export's own files go: give it another name")


def _check_empty(out: Path) -> None:
    if out.exists() and any(not entry.name.startswith(_CLUTTER) for entry in out.iterdir()):
        raise KagpyError(f"{out} is neither empty nor a Godot project: choose another folder")


def _asset_files(
    story: Story, root: Path, folder: SharedFolder
) -> tuple[dict[str, File], list[str]]:
    files, notes = {}, []
    for asset in story.assets:
        if reason := obstacle(root, asset):
            notes.append(f"{asset} {reason}")
            continue
        name = f"{ASSET_FOLDER}/{asset}"
        settings = f"{name}.import"
        if settings in folder.owned or not (folder.root / settings).exists():
            files[settings] = File(templates.KEEP_AS_IT_IS, Edits.KEPT)
        files[name] = File(root / asset)
    return files, notes


def _addon_files() -> dict[str, File]:
    paths = (path for path in sorted(ADDON.rglob("*")) if path.is_file())
    return {
        f"{ADDON_FOLDER}/{path.relative_to(ADDON).as_posix()}": File(path)
        for path in paths
        if path.suffix not in (".uid", ".import") and not path.name.startswith(".")
    }
