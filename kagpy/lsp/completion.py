"""What may be typed at a place. It reads the line as it is now, and all else from the index."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Kind

from kagpy.compiler.files import KINDS
from kagpy.editing.fields import ITEM, PLACE, Field, picture_kind
from kagpy.editing.index import Index
from kagpy.editing.symbols import CHARACTER, FACE, LABEL, MACRO, VARIABLE
from kagpy.lsp.cursor import Cursor, cursor_at, is_in_script
from kagpy.lsp.help import field_summary, tag_summary

_PATH = re.compile(r"[\w.]*\Z")
_WORD = re.compile(r"\w*")
_LONGEST_PATH = 100


class Offer(NamedTuple):
    text: str
    kind: Kind
    detail: str = ""


class Offers(NamedTuple):
    """Each replaces what stands from `start` to `end`."""

    start: int
    end: int
    offers: list[Offer]


def complete(index: Index, path: str, lines: list[str], number: int, column: int) -> Offers:
    line = lines[number - 1]
    cursor = cursor_at(line, column, index.project.dialect)
    if is_in_script(lines, number, column) and not (cursor and cursor.start <= 1):
        return _variables(index, line, column)
    if not cursor:
        return Offers(column, column, [])
    fields = index.vocabulary.fields(cursor.tag)
    if cursor.part == "tag":
        offers = _tags(index)
    elif cursor.part == "field":
        equals = "" if line[cursor.end : cursor.end + 1] == "=" else "="
        free = (
            f for name, f in fields.items() if name == cursor.field or name not in cursor.values
        )
        offers = [Offer(field.name + equals, Kind.Field, field_summary(field)) for field in free]
    else:
        field = fields.get(cursor.field, Field(cursor.field))
        if field.kind == "code" or cursor.values.get(cursor.field, "").startswith("&"):
            return _variables(index, line, column)
        offers = _values(index, path, lines, cursor, field)
        if line[cursor.start - 1] not in "\"'#:":
            offers = [o._replace(text=f'"{o.text}"') if " " in o.text else o for o in offers]
    return Offers(cursor.start, cursor.end, offers)


def _offers(names: Iterable[str], kind: Kind) -> list[Offer]:
    return [Offer(name, kind) for name in sorted(set(names))]


def _tags(index: Index) -> list[Offer]:
    vocabulary = index.vocabulary
    kinds = dict.fromkeys(vocabulary.macros, Kind.Function)
    return [
        Offer(name, kinds.get(name, Kind.Keyword), tag_summary(vocabulary, name))
        for name in vocabulary.names()
    ]


def _variables(index: Index, line: str, column: int) -> Offers:
    before, after = (
        _PATH.search(line, max(column - _LONGEST_PATH, 0), column),
        _WORD.match(line, column),
    )
    assert before and after
    names = [*index.names(VARIABLE), *index.project.settings.game_variables]
    return Offers(before.start(), after.end(), _offers(names, Kind.Variable))


def _values(index: Index, path: str, lines: list[str], cursor: Cursor, field: Field) -> list[Offer]:
    kind = picture_kind(field.kind, cursor.values.get("layer"))
    if kind in (LABEL, PLACE):
        storage = cursor.values.get("storage")
        script = index.project.files.find(storage, KINDS["script"]) if storage else path
        labels = _typed_labels(index, lines) if script == path else _labels(index, script)
        return _offers((f"*{label}" for label in labels), Kind.Reference)
    if kind in KINDS:
        return _offers(_file_names(index, kind), Kind.File)
    if kind in (CHARACTER, ITEM):
        return _offers(index.names(CHARACTER), Kind.Constant)
    if kind == FACE:
        return _offers(
            ["default", *index.names(FACE, cursor.values.get("name", ""))], Kind.Constant
        )
    if kind == MACRO:
        return _offers(index.vocabulary.macros, Kind.Function)
    return _offers(index.project.centers if kind == "position" else field.choices, Kind.EnumMember)


def _labels(index: Index, script: str | None) -> Iterable[str]:
    return index.sources[script].labels if script in index.sources else ()


def _typed_labels(index: Index, lines: list[str]) -> Iterable[str]:
    indent = index.project.dialect.syntax.indent
    starred = (line.lstrip(indent) for line in lines if "*" in line)
    return filter(None, (line[1:].partition("|")[0].strip() for line in starred if line[0] == "*"))


def _file_names(index: Index, kind: str) -> Iterable[str]:
    """Those of the kind's own folder, if it has one. Only a script or a port's needs its ending."""
    project, extensions = index.project, KINDS[kind].extensions
    own = project.files.resolve(posixpath.join(project.files.base, KINDS[kind].folder))
    folder = project.scripts if kind == "script" else own or project.files.base
    is_deep = not project.is_lone if kind == "script" else bool(own)
    for path in project.files.walk(folder, extensions, is_deep):
        name = path[len(folder) :].lstrip("/")
        yield name if kind == "script" or project.dialect.tyrano else posixpath.splitext(name)[0]
