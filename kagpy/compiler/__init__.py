"""Compiles a project's scripts into a Story, whatever is wrong with them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from attrs import define

from kagpy.compiler.assembly import Assembly
from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.discovery import discover, shares_frames, story_scripts
from kagpy.compiler.ids import assign_ids, doubts_of
from kagpy.compiler.ids.ledger import Ledger
from kagpy.compiler.project import Project, find_place, open_project
from kagpy.compiler.sources import Source, Sources
from kagpy.story.model import Json, Story


@define(repr=False)
class Compilation:
    story: Story
    diagnostics: list[Diagnostic]
    project: Project
    sources: list[Source]
    """The scripts that were compiled."""
    assumed_encodings: dict[str, list[str]]
    ids: Ledger
    """A command that writes calls `ids.save()` once it has succeeded."""

    @property
    def root(self) -> Path:
        """The folder that the paths in the story and its diagnostics are relative to."""
        return self.project.files.root

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.is_error]


def compile_project(
    path: str | PathLike[str],
    *,
    settings: Json | None = None,
    start: str = "",
    previous: Compilation | None = None,
) -> Compilation:
    """`settings` override kagpy.toml. `start`, as `file.ks*label`, is another place to begin.

    Lines keep the ids that they have in `previous`, even if those were never written.
    """
    with _collector_paused():
        project = open_project(Path(path), settings or {})
        sources = Sources(project)
        files, first_file = project.files, project.start.partition("*")[0]
        start = find_place(files, start, first_file) if start else project.start
        preload = [find_place(files, name) for name in project.settings.preload]
        for entry in (start, project.start, *preload):
            sources.check_entry(entry)
        paths = [entry.partition("*")[0] for entry in (start, project.start, *preload)]
        if not project.dialect.is_port and not project.is_lone:
            paths += story_scripts(project)
        while True:
            known = discover(project, sources, paths)
            assembly = Assembly(project, sources, known, preload, start)
            compiled = [
                sources.loaded[flow] for flow in assembly.builders if flow in sources.loaded
            ]
            # A macro can name a script that only its expansion shows to be part of the story.
            late = [source for source in compiled if source not in known]
            if not any(source.macros or shares_frames(source) for source in late):
                break
            paths += [source.path for source in late]
        assembly.finish()
        story, is_partial = assembly.story, start != project.start or Path(path).is_file()
        ids = assign_ids(story, project, is_partial, previous.ids if previous else None)
        diagnostics = assembly.report.diagnostics() + doubts_of(ids, sources)
        if project.settings.migrations:
            from kagpy.compiler.ids.migrations import add_migrations

            diagnostics += add_migrations(story, project)
    diagnostics.sort(key=lambda diagnostic: diagnostic.place)
    return Compilation(story, diagnostics, project, compiled, sources.assumed_encodings, ids)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that is made lives on, so looking for garbage among it only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
