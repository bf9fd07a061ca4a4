"""Finds what goes with a Yarn story: its project file, its strings files and its recordings."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import Factory, define

from kagpy.compiler.files import Files
from kagpy.errors import KagpyError
from kagpy.localization.sheets import read_text
from kagpy.story.locales import locale_code
from kagpy.story.model import Json
from kagpy.voice.clips import SUFFIXES

PROJECT, STRINGS = ".yarnproject", ".csv"
ENDINGS = (PROJECT, STRINGS, *SUFFIXES)


@define
class Belongings:
    language: str = ""
    """That of the story itself, if a project file says."""
    strings: dict[Path, str] = Factory(dict)
    clips: dict[Path, str] = Factory(dict)
    """Both with the locale that a project file gives each, if any."""
    faults: list[tuple[Path, str]] = Factory(list)
    """Why something that a project file names is not read."""


def files_in(path: Path, endings: tuple[str, ...]) -> list[Path]:
    """A folder stands for the files in it and below it, but not for links that lead out."""
    if path.is_dir():
        return sorted(path / name for name in Files(path).walk("", endings))
    return [path] if path.name.lower().endswith(endings) and path.is_file() else []


def scripts_of(project: Path) -> list[Path]:
    settings = _read(project)

    def matching(key: str, default: list[str]) -> set[Path]:
        try:
            globs = settings.get(key, default)
            if any(".." in glob for glob in globs):
                raise KagpyError(f"{project}: `{key}` leads out of its folder. Give the scripts.")
            return {file for glob in globs for file in project.parent.glob(glob)}
        except TypeError, ValueError, AttributeError, NotImplementedError:
            raise KagpyError(f"{project}: `{key}` must list patterns such as **/*.yarn") from None

    wanted = matching("sourcefiles", ["**/*.yarn"]) - matching("excludefiles", [])
    return [file for file in files_in(project.parent, (".yarn",)) if file in wanted]


def find_belongings(paths: Sequence[Path]) -> Belongings:
    """A project file counts if it lies beside a script that is given, too."""
    found = Belongings()
    files = [file for path in paths for file in files_in(path, ENDINGS)]
    homes = {path.parent for path in paths if path.suffix.lower() == ".yarn"}
    projects = {file for file in files if file.suffix.lower() == PROJECT}
    for project in sorted(projects.union(*(home.glob(f"*{PROJECT}") for home in homes))):
        _take_project(found, project, [path.resolve() for path in (project.parent, *paths)])
    for file in files:
        if file.suffix.lower() != PROJECT:
            kept = found.strings if file.suffix.lower() == STRINGS else found.clips
            kept.setdefault(file.resolve(), "")
    return found


def _take_project(found: Belongings, project: Path, given: list[Path]) -> None:
    """A stranger's project file must not lead to files that the user has not `given`."""
    settings = _read(project)
    try:
        found.language = locale_code(settings.get("baselanguage") or "en")
        named = list(_localised(settings))
    except (KagpyError, TypeError, AttributeError) as error:
        raise KagpyError(f"{project}: its languages cannot be read: {error}") from None
    for locale, key, name in named:
        kept, endings = (found.strings, (STRINGS,)) if key == "strings" else (found.clips, SUFFIXES)
        path = Path(os.path.realpath(project.parent / name.replace("\0", "")))
        if not any(map(path.is_relative_to, given)):
            cure = "To carry it over, import a folder that holds both."
            found.faults.append((project, f"`{name}` lies outside this file's folder. {cure}"))
        elif not path.exists():
            found.faults.append((project, f"`{name}` is not there"))
        else:
            kept |= {file.resolve(): locale for file in files_in(path, endings)}


def _localised(settings: Json) -> Iterator[tuple[str, str, str]]:
    for language, names in (settings.get("localisation") or {}).items():
        for key in ("strings", "assets"):
            if name := (names or {}).get(key):
                yield locale_code(language), key, name.replace("\\", "/")


def _read(project: Path) -> Json:
    """Yarn Spinner takes its keys in any letter case."""
    try:
        settings: Json = json.loads(
            read_text(project), object_hook=lambda found: {k.lower(): v for k, v in found.items()}
        )
    except (ValueError, RecursionError) as error:
        raise KagpyError(f"{project}:{getattr(error, 'lineno', 1)}: this is not JSON") from None
    if not isinstance(settings, dict):
        raise KagpyError(f"{project}:1: this is not a Yarn project")
    return settings
