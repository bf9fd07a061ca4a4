"""Finds the scripts that a story may reach, before any macro is expanded."""

from collections.abc import Iterable

from kagpy.compiler.files import KINDS
from kagpy.compiler.outlines import ANY_SCRIPT, PLUGIN
from kagpy.compiler.project import Project, find_place
from kagpy.compiler.sources import Source, Sources
from kagpy.compiler.ways import plugin_script


def story_scripts(project: Project) -> list[str]:
    """Every script in the story's own folder."""
    return list(project.files.walk(project.scripts, (".ks",), deep=not project.is_lone))


def starts_of(project: Project) -> list[str]:
    """The entries that play passes first: those of `preload`, and then the start."""
    return [*(find_place(project.files, name) for name in project.settings.preload), project.start]


def first_scripts(project: Project, entries: Iterable[str]) -> list[str]:
    """Those of the entries and, in the kagpy dialect, all others: each is part of the story."""
    paths = [entry.partition("*")[0] for entry in entries]
    return paths if project.dialect.is_port or project.is_lone else paths + story_scripts(project)


def discover(project: Project, sources: Sources, paths: Iterable[str]) -> list[Source]:
    found, followed = dict.fromkeys(paths), set[tuple[str, ...]]()
    pending = list(found)
    while pending:
        for naming in map(tuple, sources.load(pending.pop()).outline.named):
            for path in () if naming in followed else _scripts(project, *naming):
                if path and path not in found:
                    found[path] = None
                    pending.append(path)
            followed.add(naming)
    return [sources.load(path) for path in sorted(found)]


def _scripts(project: Project, how: str, plugin: str, name: str) -> Iterable[str | None]:
    files = project.files
    if how == PLUGIN:
        return [files.file(plugin_script(files.base, plugin, name))]
    if how == ANY_SCRIPT:
        return story_scripts(project)
    return [files.find(name, KINDS["script"])] if name else []
