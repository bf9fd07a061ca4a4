"""Finds the scripts that a story may reach, before any macro is expanded."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar
from weakref import WeakKeyDictionary

from kagpy.compiler.files import KINDS
from kagpy.compiler.project import Project
from kagpy.compiler.sources import Source, Sources
from kagpy.compiler.tags import rows_of
from kagpy.compiler.ways import plugin_script
from kagpy.syntax.tokens import Tag

_MENTIONS_FRAME = re.compile(r"\bmp\b")
_Result = TypeVar("_Result")


def story_scripts(project: Project) -> list[str]:
    """Every script in the story's own folder."""
    return list(project.files.walk(project.scripts, (".ks",), deep=not project.is_lone))


def discover(project: Project, sources: Sources, paths: Iterable[str]) -> list[Source]:
    found = dict.fromkeys(paths)
    pending = list(found)
    while pending:
        for tag in _naming_tags(sources.load(pending.pop())):
            for path in _named_scripts(project, tag):
                if path and path not in found:
                    found[path] = None
                    pending.append(path)
    return [sources.load(path) for path in sorted(found)]


def _remembered(work: Callable[[Source], _Result]) -> Callable[[Source], _Result]:
    """A script that has not changed is the same object in the next compilation."""
    results: WeakKeyDictionary[Source, _Result] = WeakKeyDictionary()

    def recall(source: Source) -> _Result:
        if source not in results:
            results[source] = work(source)
        return results[source]

    return recall


@_remembered
def _naming_tags(source: Source) -> list[Tag]:
    """Those that may name a script."""
    return [
        tag
        for tag in source.tags()
        if tag.name == "plugin"
        or any(a.name == "storage" or a.value[-3:].lower() == ".ks" for a in tag.attributes)
    ]


def _named_scripts(project: Project, tag: Tag) -> Iterator[str | None]:
    files, row = project.files, rows_of(project.dialect.name).get(tag.name)
    if row and row.form == "plugin":
        yield files.file(plugin_script(files.base, tag.plain("name"), tag.plain("storage")))
        return
    storage = row.parameters.get("storage") if row else None
    for attribute in tag.attributes:
        names_script = attribute.name == "storage" and storage and storage.type == "script"
        name = attribute.value.rpartition("|")[2]
        if names_script and attribute.form == "&":
            yield from story_scripts(project)
        elif name and (names_script or name.lower().endswith(".ks")):
            yield files.find(name, KINDS["script"])


@_remembered
def shares_frames(source: Source) -> bool:
    """Whether anything outside a macro looks at `mp`."""
    return any(map(reads_frame, source.own_tags))


def reads_frame(tag: Tag) -> bool:
    return any(
        attribute.form == "%" or attribute.name == "*" or _MENTIONS_FRAME.search(attribute.value)
        for attribute in tag.attributes
    )
