"""Checks one script at a time, for an editor, without compiling the story around it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.discovery import discover, story_scripts
from kagpy.compiler.flows import Flow, Setting
from kagpy.compiler.project import find_place, open_project
from kagpy.compiler.sources import Sources


class Surroundings:
    """A project's labels and macros. `reached` has scripts that only compiling would find."""

    def __init__(
        self,
        path: Path,
        overlay: Mapping[str, str],
        reached: Iterable[str] = (),
        previous: "Surroundings | None" = None,
    ) -> None:
        self._project = project = open_project(path, {})
        earlier = previous.scanned if previous and project.is_like(previous._project) else {}
        sources = Sources(project, earlier, overlay)
        preload = [find_place(project.files, name) for name in project.settings.preload]
        self._starts = [*preload, project.start]
        paths = [*(entry.partition("*")[0] for entry in self._starts), *reached]
        if not project.dialect.is_port and not project.is_lone:
            paths += story_scripts(project)
        self._known = {source.path for source in discover(project, sources, paths)}
        self.scanned = sources.scanned

    def check(self, script: str, text: str) -> list[Diagnostic]:
        """What is wrong with a script if it held this text, but for checks that need the whole."""
        sources = Sources(self._project, {}, {script: text})
        sources.scanned |= {p: s for p, s in self.scanned.items() if p != script}
        known = [sources.load(name) for name in sorted({script, *self._known})]
        flow = Flow(Setting(self._project, sources, known, self._starts), script, 0)
        flow.build_file()
        return [found for found in flow.report.diagnostics() if found.place.file == script]
