"""Writes a story into a Godot project, new or existing."""

import os
from pathlib import Path

from attrs import frozen

from kagpy.cache import clear_out_old_entries
from kagpy.compiler.files import bytes_of
from kagpy.errors import KagpyError
from kagpy.godot import templates
from kagpy.godot.assets import Gathered, gather_assets
from kagpy.godot.folder import STAGING, Edits, File, SharedFolder
from kagpy.godot.fonts import gather_fonts
from kagpy.godot.fonts.characters import region_of, region_of_locales, sample_of
from kagpy.godot.progress import Progress, no_progress
from kagpy.godot.templates import (
    ADDON_FOLDER,
    ASSET_FOLDER,
    FONT_FOLDER,
    MAIN_SCENE,
    PRESETS_FILE,
    PROJECT_FILE,
    STORY_FILE,
    STORY_FOLDER,
    STORY_SCENE,
    THEME_FILE,
)
from kagpy.resources import ADDON
from kagpy.scaffold import NOT_WORK
from kagpy.story.locales import write_locales
from kagpy.story.model import Story
from kagpy.story.writer import story_pieces

_CLUTTER = (*NOT_WORK, STAGING)
"""How the names begin that an empty folder may hold."""
_PROJECT_FILES = (PROJECT_FILE, MAIN_SCENE, PRESETS_FILE, *templates.GIT_FILES)
_NEVER_IMPORTED = (".ogv", ".json", ".txt")


@frozen
class ExportReport:
    story_path: Path
    scene_path: Path
    """The scene that plays the story, for a game to instance."""
    is_new_project: bool
    notes: list[str]
    """What the author should know, such as an asset that Godot cannot load."""


def export_story(
    story: Story,
    root: Path,
    out: Path,
    progress: Progress = no_progress,
    source: Path | None = None,
) -> ExportReport:
    """Export to `out`. `root` is the kagpy project's folder, where the story's assets lie.

    `source` is what the editor plugin exports again, if that is not `root` but a lone script.
    """
    try:
        _check_apart(root, out)
        folder = SharedFolder(out, _may_own, progress)
        is_new = not (out / PROJECT_FILE).is_file()
        if is_new and not folder.owned:
            _check_empty(out)
        story_json = story_pieces(story)
        assets = gather_assets(story, root, progress)
        locales = write_locales(story, STORY_FILE)
        fonts = gather_fonts(story, [*story_json, *locales.values()], root, progress)
        files = _media_files(ASSET_FOLDER, assets, folder)
        files |= _media_files(FONT_FOLDER, fonts, folder)
        files |= _addon_files()
        files[STORY_FILE] = File(story_json, Edits.REPLACED)
        files |= {name: File(data, Edits.REPLACED) for name, data in locales.items()}
        files[THEME_FILE] = File(templates.EMPTY_THEME, Edits.KEPT)
        files[STORY_SCENE] = File(templates.story_scene(), Edits.KEPT)
        if is_new or PROJECT_FILE in folder.owned:
            files |= _project_files(story, folder)
        folder.update(files, _way_to(source or root, out))
        notes = assets.notes + fonts.notes + folder.notes + _line_break_notes(story, out)
    except OSError as error:
        place = error.filename2 or error.filename or out
        raise KagpyError(f"cannot export: {place}: {error.strerror or error}") from None
    clear_out_old_entries()
    return ExportReport(out / STORY_FILE, out / STORY_SCENE, is_new, notes)


def _may_own(name: str) -> bool:
    """The manifest is a file like any other, so its names are not taken on trust."""
    inside = name.startswith((f"{ADDON_FOLDER}/", f"{STORY_FOLDER}/"))
    climbs = ".." in name.replace("\\", "/").split("/")
    return name in _PROJECT_FILES or (inside and not climbs and "\0" not in name)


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


def _way_to(source: Path, out: Path) -> str:
    try:
        way = Path(os.path.relpath(source.resolve(), out.resolve()))
    except ValueError:  # It is on another drive.
        way = source.resolve()
    return way.as_posix().encode(errors="replace").decode()


def _media_files(home: str, media: Gathered, folder: SharedFolder) -> dict[str, File]:
    files = {}
    for name, content in media.files.items():
        settings = f"{home}/{name}.import"
        if not name.lower().endswith(_NEVER_IMPORTED) and folder.is_free(settings):
            files[settings] = File(templates.KEEP_AS_IT_IS, Edits.KEPT)
        files[f"{home}/{name}"] = File(content)
    return files


def _project_files(story: Story, folder: SharedFolder) -> dict[str, File]:
    offered = templates.GIT_FILES | {PRESETS_FILE: templates.presets_file()}
    files = {name: content for name, content in offered.items() if folder.is_free(name)}
    files[MAIN_SCENE] = templates.main_scene()
    files[PROJECT_FILE] = templates.project_file(story.settings)
    return {name: File(content, Edits.KEPT) for name, content in files.items()}


def _line_break_notes(story: Story, out: Path) -> list[str]:
    is_set = templates.LINE_BREAK_SETTING.encode() in bytes_of(out / PROJECT_FILE)
    if is_set or not (region_of(sample_of(story)) or region_of_locales(story)):
        return []
    return [
        "A released game will break this story's lines in the wrong places. In the project's"
        " settings, turn on Internationalization > Locale > Include Text Server Data."
    ]


def _addon_files() -> dict[str, File]:
    paths = (path for path in sorted(ADDON.rglob("*")) if path.is_file())
    return {
        f"{ADDON_FOLDER}/{path.relative_to(ADDON).as_posix()}": File(path)
        for path in paths
        if path.suffix not in (".uid", ".import") and not path.name.startswith(".")
    }
