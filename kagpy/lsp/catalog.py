"""All that completion may offer in a project, as plain data that the server can hold."""

import posixpath
from collections.abc import Iterable
from typing import TypedDict

from kagpy.compiler.files import KINDS
from kagpy.compiler.project import Project
from kagpy.editing.fields import ITEM
from kagpy.editing.index import Index
from kagpy.editing.symbols import CHARACTER, FACE, MACRO, VARIABLE
from kagpy.lsp.help import field_summary, tag_summary


class Entry(TypedDict):
    """A tag's field."""

    kind: str
    summary: str
    choices: list[str]


class Catalog(TypedDict):
    dialect: str
    tags: dict[str, str]
    """With a line of help."""
    fields: dict[str, dict[str, Entry]]
    names: dict[str, list[str]]
    """By the kind of field that takes them."""
    faces: dict[str, list[str]]
    labels: dict[str, list[str]]
    scripts: dict[str, str]
    """The path that each spelling of a script's name means."""


def catalog_of(index: Index) -> Catalog:
    project, vocabulary, characters = index.project, index.vocabulary, index.names(CHARACTER)
    names: dict[str, Iterable[str]] = {kind: _file_names(project, kind) for kind in KINDS}
    names |= {CHARACTER: characters, ITEM: characters, MACRO: vocabulary.macros}
    names[VARIABLE] = [*index.names(VARIABLE), *project.settings.game_variables]
    names["position"] = project.centers
    return Catalog(
        dialect=project.dialect.name,
        tags={tag: tag_summary(vocabulary, tag) for tag in vocabulary.names()},
        fields={
            tag: {
                name: Entry(kind=field.kind, summary=field_summary(field), choices=[*field.choices])
                for name, field in vocabulary.fields(tag).items()
            }
            for tag in vocabulary.names()
        },
        names={kind: sorted(set(found)) for kind, found in names.items()},
        faces={name: sorted({"default", *index.names(FACE, name)}) for name in characters},
        labels={path: sorted(source.labels) for path, source in index.sources.items()},
        scripts=project.files.table(KINDS["script"]),
    )


def _file_names(project: Project, kind: str) -> Iterable[str]:
    """Those of the kind's own folder, if it has one. Only a script or a port's needs its ending."""
    own = project.files.resolve(posixpath.join(project.files.base, KINDS[kind].folder))
    folder = project.scripts if kind == "script" else own or project.files.base
    is_deep = not project.is_lone if kind == "script" else bool(own)
    for path in project.files.walk(folder, KINDS[kind].extensions, is_deep):
        name = path[len(folder) :].lstrip("/")
        yield name if kind == "script" or project.dialect.tyrano else posixpath.splitext(name)[0]
