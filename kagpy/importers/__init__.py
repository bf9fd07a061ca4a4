"""Turns Yarn Spinner and Twine stories into kagpy projects. See docs/importing.md."""

from collections.abc import Sequence
from pathlib import Path

from kagpy.importers.draft import Note
from kagpy.importers.project import require_vacant, write_project
from kagpy.importers.sources import read_sources
from kagpy.importers.twee import draft_twee
from kagpy.importers.yarn import draft_yarn


def import_story(paths: Sequence[Path], folder: Path) -> list[Note]:
    """Write a new project, whole or not at all, and return what was not carried over."""
    require_vacant(folder)
    sources = read_sources(paths)
    draft = draft_yarn(sources) if sources[0].is_yarn else draft_twee(sources)
    draft.title = draft.title or folder.resolve().name
    write_project(draft, folder)
    return sorted(draft.notes)
