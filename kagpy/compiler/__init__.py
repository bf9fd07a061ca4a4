"""Compiles a project's scripts into a Story, whatever is wrong with them."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from attrs import define

from kagpy.compiler.assembly import Assembly
from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.discovery import discover, first_scripts, starts_of
from kagpy.compiler.drafts import Setting
from kagpy.compiler.flows import Flow, Stale
from kagpy.compiler.ids import IdFile, doubts_of
from kagpy.compiler.ids.ledger import Ledger
from kagpy.compiler.joining import Joining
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
    setting: Setting
    flows: dict[str, Flow]
    """What became of each script."""
    kept: set[str]
    """The scripts that did not need compiling again."""

    @property
    def sources(self) -> list[Source]:
        """The scripts that were compiled."""
        return [self.setting.sources.load(path) for path in self.flows]

    @property
    def assumed_encodings(self) -> dict[str, list[str]]:
        """The files whose bytes could have been meant as another encoding, by the one assumed."""
        assumed: dict[str, list[str]] = {}
        for source in self.setting.sources.loaded.values():
            if encoding := source.outline.assumed_encoding:
                assumed.setdefault(encoding, []).append(source.path)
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
    cache: bool = False,
) -> Compilation:
    """`settings` override kagpy.toml. `start`, as `file.ks*label`, is another place to begin.

    Lines keep the ids that they have in `previous`, even if those were never written, and what
    has not changed since is not compiled again. With `cache`, the user's cache does the latter
    from one process to the next. `overlay` has the text of unsaved scripts, by path.
    """
    with collector_paused():
        project = open_project(Path(path), settings or {})
        first_file = project.start.partition("*")[0]
        start = find_place(project.files, start, first_file) if start else project.start
        is_partial = start != project.start or Path(path).is_file()
        id_file = IdFile(project.files, previous.ids if previous else None, is_partial)
        earlier, shelf = previous.flows if previous else {}, None
        if cache:
            from kagpy.compiler.shelf import Shelf

            shelf = Shelf(project.files.root.resolve(), start.partition("*")[0])
            earlier = shelf.flows() | earlier
        scanned = previous.setting.sources.loaded if previous else {}
        compilation = _compile(project, start, id_file, earlier, scanned, overlay or {})
        if shelf:
            shelf.keep(compilation.flows, compilation.kept)
        if project.settings.renames:
            compilation.story.tables["renames"] = renames_table(project.settings.renames)
        if project.settings.migrations:
            from kagpy.compiler.ids.migrations import add_migrations

            compilation.diagnostics += add_migrations(compilation.story, project)
    compilation.diagnostics.sort(key=lambda diagnostic: diagnostic.place)
    return compilation


def _compile(
    project: Project,
    start: str,
    id_file: IdFile,
    earlier: dict[str, Flow],
    scanned: dict[str, Source],
    overlay: Mapping[str, str],
) -> Compilation:
    """If kept flows prove stale it begins again without them, and a second time without any."""
    outlines = {flow.basis.source: flow.outline for flow in earlier.values() if flow.basis.source}
    earlier = {path: flow for path, flow in earlier.items() if id_file.agrees_with(flow)}
    is_first_try = True
    while True:
        sources = Sources(project, scanned, overlay, outlines)
        try:
            return _join(_assemble(project, sources, start, earlier), id_file)
        except Stale as stale:
            earlier = {p: f for p, f in earlier.items() if is_first_try and p not in stale.paths}
            scanned, is_first_try = scanned | sources.loaded, False


def _assemble(project: Project, sources: Sources, start: str, earlier: dict[str, Flow]) -> Assembly:
    *preload, _ = starts = starts_of(project)
    for entry in (start, project.start, *preload):
        sources.check_entry(entry)
    paths = first_scripts(project, [start, project.start, *preload])
    while True:
        known = discover(project, sources, paths)
        setting = Setting(project, sources, known, starts)
        assembly = Assembly(setting, preload, start, earlier)
        # A macro can name a script that only its expansion shows to be part of the story.
        late = sorted(set(assembly.scripts()) - {source.path for source in known})
        outlines = (sources.load(path).outline for path in late)
        if not any(outline.has_macros or outline.shares_frames for outline in outlines):
            assembly.confirm()
            return assembly
        paths += late


def _join(assembly: Assembly, id_file: IdFile) -> Compilation:
    setting, joining = assembly.setting, Joining(assembly)
    ledger, named = id_file.assign(assembly)
    flows = {
        path: assembly.kept.get(path) or joining.flow(path, *named[path])
        for path in assembly.pieces
    }
    diagnostics = joining.report().diagnostics() + doubts_of(ledger, setting.sources)
    scripts = {path: flows[path] for path in assembly.scripts()}
    story, kept = joining.story(flows), set(assembly.kept)
    return Compilation(story, diagnostics, setting.project, ledger, setting, scripts, kept)
