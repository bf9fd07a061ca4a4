"""Checks one script at a time, for an editor, without compiling the story around it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.discovery import discover, first_scripts, starts_of
from kagpy.compiler.drafts import Draft, Setting
from kagpy.compiler.flows import Basis
from kagpy.compiler.project import open_project
from kagpy.compiler.sources import Source, Sources


class Surroundings:
    """A project's labels and macros. `reached` has scripts that only compiling would find."""

    def __init__(
        self,
        path: Path,
        overlay: Mapping[str, str],
        reached: Iterable[str] = (),
        previous: Surroundings | None = None,
    ) -> None:
        self._project = project = open_project(path, {})
        sources = Sources(project, previous.scanned if previous else {}, overlay)
        self._starts = starts_of(project)
        paths = first_scripts(project, [*self._starts, *reached])
        self._known = {source.path for source in discover(project, sources, paths)}
        self.scanned: dict[str, Source] = sources.loaded

    def check(self, script: str, text: str) -> list[Diagnostic]:
        """What is wrong with a script if it held this text, but for checks that need the whole."""
        sources = Sources(self._project, {}, {script: text})
        sources.loaded |= {p: s for p, s in self.scanned.items() if p != script}
        known = [sources.load(name) for name in sorted({script, *self._known})]
        draft = Draft(Setting(self._project, sources, known, self._starts), Basis(script))
        draft.build_file()
        return [found for found in draft.report.diagnostics() if found.place.file == script]
