"""Turns Yarn Spinner and Twine stories into kagpy projects. See docs/importing.md."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.importers.belongings import find_belongings
from kagpy.importers.draft import Note
from kagpy.importers.project import write_project
from kagpy.importers.sources import read_sources
from kagpy.importers.twee import draft_twee
from kagpy.importers.yarn import draft_yarn
from kagpy.importers.yarn.tagged import carry_tags
from kagpy.scaffold import require_vacant


def import_story(paths: Sequence[Path], folder: Path) -> list[Note]:
    """Write a new project, whole or not at all, and return what was not carried over."""
    require_vacant(folder)
    sources = read_sources(paths)
    if sources[0].is_yarn:
        draft, belongings = draft_yarn(sources), find_belongings(paths)
        draft.language = belongings.language
        finish: Callable[[Compilation], object] = partial(carry_tags, draft, belongings)
    else:
        draft, finish = draft_twee(sources), lambda compilation: compilation.ids.save()
    draft.title = draft.title or folder.resolve().name
    write_project(draft, folder, finish)
    return sorted(draft.notes)
