"""Compiles a project's scripts into a Story, whatever is wrong with them."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from attrs import define

from kagpy.compiler.assembly import Assembly
from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.discovery import discover, shares_frames, story_scripts
from kagpy.compiler.flows import Flow, Setting, Stale
from kagpy.compiler.ids import assign_ids, doubts_of, read_ids
from kagpy.compiler.ids.ledger import Ledger
from kagpy.compiler.project import Project, find_place, open_project
from kagpy.compiler.renames import renames_table
from kagpy.compiler.sources import Source, Sources
from kagpy.story.collector import collector_paused
from kagpy.story.model import Json, Story


@define(repr=False)
class Compilation:
    story: Story
    diagnostics: list[Diagnostic]
    project: Project
    ids: Ledger
    """A command that writes calls `ids.save()` once it has succeeded."""
    assembly: Assembly

    @property
    def sources(self) -> list[Source]:
        """The scripts that were compiled."""
        return [flow.source for flow in self.assembly.flows.values() if flow.source]

    @property
    def assumed_encodings(self) -> dict[str, list[str]]:
        """The files whose bytes could have been meant as another encoding, by the one assumed."""
        assumed: dict[str, list[str]] = {}
        for source in self.assembly.setting.sources.scanned.values():
            if source.assumed_encoding:
                assumed.setdefault(source.assumed_encoding, []).append(source.path)
        return assumed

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
    overlay: Mapping[str, str] | None = None,
) -> Compilation:
    """`settings` override kagpy.toml. `start`, as `file.ks*label`, is another place to begin.

    Lines keep the ids that they have in `previous`, even if those were never written, and what
    has not changed since is not compiled again. The two stories then share nodes: the earlier can
    still be played, but no longer exported. `overlay` has the text of unsaved scripts, by path.
    """
    with collector_paused():
        project = open_project(Path(path), settings or {})
        stored_ids = read_ids(project)
        if previous and not previous.ids.stands_for(stored_ids):
            previous = None
        earlier = previous.assembly if previous and project.is_like(previous.project) else None
        sources = Sources(
            project, earlier.setting.sources.scanned if earlier else {}, overlay or {}
        )
        first_file = project.start.partition("*")[0]
        start = find_place(project.files, start, first_file) if start else project.start
        try:
            assembly = _assemble(project, sources, start, earlier)
        except Stale:
            assembly = _assemble(project, sources, start, None)
        story, is_partial = assembly.story, start != project.start or Path(path).is_file()
        ids = assign_ids(assembly, is_partial, stored_ids, previous.ids if previous else None)
        diagnostics = assembly.report.diagnostics() + doubts_of(ids, sources)
        if project.settings.renames:
            story.tables["renames"] = renames_table(project.settings.renames)
        if project.settings.migrations:
            from kagpy.compiler.ids.migrations import add_migrations

            diagnostics += add_migrations(story, project)
    diagnostics.sort(key=lambda diagnostic: diagnostic.place)
    return Compilation(story, diagnostics, project, ids, assembly)


def check_script(compilation: Compilation, path: str, text: str) -> list[Diagnostic]:
    """What is wrong with one script if it held this text, and all else stayed as it is.

    It costs the same in a story of any size, so it leaves out the checks that need the whole.
    """
    with collector_paused():
        setting, project = compilation.assembly.setting, compilation.project
        sources = Sources(project, {}, {path: text})
        sources.scanned |= {p: s for p, s in setting.sources.scanned.items() if p != path}
        known = [sources.load(name) for name in sorted({path, *(s.path for s in setting.known)})]
        flow = Flow(Setting(project, sources, known, setting.starts), path, 0)
        flow.build_file()
    return flow.report.diagnostics()


def _assemble(project: Project, sources: Sources, start: str, earlier: Assembly | None) -> Assembly:
    preload = [find_place(project.files, name) for name in project.settings.preload]
    for entry in (start, project.start, *preload):
        sources.check_entry(entry)
    paths = [entry.partition("*")[0] for entry in (start, project.start, *preload)]
    if not project.dialect.is_port and not project.is_lone:
        paths += story_scripts(project)
    while True:
        known = discover(project, sources, paths)
        setting = Setting(project, sources, known, [*preload, project.start])
        flows = earlier.flows if earlier and setting.is_like(earlier.setting) else {}
        assembly = Assembly(setting, preload, start, flows)
        # A macro can name a script that only its expansion shows to be part of the story.
        compiled = {flow.source: 0 for flow in assembly.flows.values() if flow.source}
        late = sorted(compiled.keys() - set(known), key=lambda source: source.path)
        if not any(source.macros or shares_frames(source) for source in late):
            assembly.finish()
            return assembly
        paths += [source.path for source in late]
