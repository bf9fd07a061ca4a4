"""Compiles `[migrations]`: where the saves of places that are gone go on."""

import os
import re
from pathlib import Path

from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.ids import BAD_MIGRATION
from kagpy.compiler.ids.listing import ID
from kagpy.compiler.ids.releases import SavePoint, lost_points, read_release
from kagpy.compiler.project import Project, find_place
from kagpy.compiler.settings import Migration
from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.story.model import MIGRATIONS, Story

_BY_ID = 3
"""Narrower than any of `names_of`."""


def names_of(point: SavePoint) -> tuple[str, str, str]:
    """What an author may call a save point of a release, the widest first."""
    return point.file, f"{point.file}*{point.label}", f"{point.file}:{point.line}"


def add_migrations(story: Story, project: Project) -> list[Diagnostic]:
    """Where several migrations cover a place, the narrowest wins, and then the last."""
    releases: dict[str, dict[str, tuple[int, list[SavePoint]]]] = {}
    found: list[tuple[int, int, str, str]] = []
    diagnostics = []
    for number, migration in enumerate(project.settings.migrations):
        try:
            entry = _entry(story, project, migration.target)
            if not migration.release:
                found.append((_BY_ID, number, _checked_id(migration.place), entry))
                continue
            if migration.release not in releases:
                releases[migration.release] = _index(read_release(project.files, migration.release))
            width, points = _points(releases[migration.release], migration)
        except KagpyError as error:
            diagnostics.append(_diagnostic(project, migration, error))
            continue
        found += [(width, number, p.position, entry) for p in lost_points(story, points)]
    if found:
        table = {position: entry for _, _, position, entry in sorted(found)}
        story.tables[MIGRATIONS] = dict(sorted(table.items()))
    return diagnostics


class _LeftOut(KagpyError):
    """When play starts elsewhere a script may be left out, so this is only a warning."""


def _entry(story: Story, project: Project, written: str) -> str:
    entry = find_place(project.files, written)
    file, _, label = entry.partition("*")
    if file not in story.flows:
        raise _LeftOut(f"nothing leads to {file}, so it is not in the story")
    if entry not in story.entries:
        labels = [e.partition("*")[2] for e in story.entries if e.startswith(f"{file}*")]
        hint = did_you_mean(label, labels, "*{}")
        raise KagpyError(f"there is no label `*{label}` in {file}. {hint}".strip())
    return entry


def _checked_id(written: str) -> str:
    if not re.fullmatch(ID, written):
        cure = 'Put it under the release that had it, such as [migrations."1.0"].'
        raise KagpyError(f"`{written}` is not an id. {cure}")
    return written


def _index(points: list[SavePoint]) -> dict[str, tuple[int, list[SavePoint]]]:
    index: dict[str, tuple[int, list[SavePoint]]] = {}
    for point in points:
        for width, name in enumerate(names_of(point)):
            index.setdefault(name, (width, []))[1].append(point)
    return index


def _points(
    index: dict[str, tuple[int, list[SavePoint]]], migration: Migration
) -> tuple[int, list[SavePoint]]:
    """A script goes by its path, or by an end of that, in any letter case."""
    place = migration.place.replace("\\", "/")
    if place in index:
        return index[place]
    ending = f"/{place.lower()}"
    names = [name for name in index if f"/{name.lower()}".endswith(ending)]
    if len(names) == 1:
        return index[names[0]]
    hint = f"Is it {' or '.join(names)}?" if names else f"See `kagpy diff {migration.release}`."
    raise KagpyError(f"`{place}` names no one place of release {migration.release}. {hint}")


def _diagnostic(project: Project, migration: Migration, error: KagpyError) -> Diagnostic:
    file = Path(os.path.relpath(migration.file, project.files.root)).as_posix()
    message = str(error).removeprefix(f"{project.files.root}: ")
    place, is_error = Place(file, migration.line, 1), not isinstance(error, _LeftOut)
    return Diagnostic(place, BAD_MIGRATION, message, "", is_error, migration.source)
