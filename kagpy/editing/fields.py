"""What each tag of a project takes: the tag table, the game's commands, and the macros."""

import re
from collections.abc import Iterable
from functools import cache

from attrs import evolve, frozen

from kagpy.compiler.project import Project
from kagpy.compiler.sources import Macro
from kagpy.compiler.tags import rows_of
from kagpy.compiler.tags.row import Parameter, Row
from kagpy.story.model import Json
from kagpy.syntax.tokens import Attribute, Tag

PLACE, ITEM = "place", "item"
_ARGUMENT = re.compile(r"\bmp\.(\w+)")
_INPUT_KINDS = {"string": "text", "integer": "integer", "boolean": "flag"}
_ON_ITEMS = ("anim", "kanim", "stop_effect", "filter", "free", "image", "ptext")
"""The primitives whose `name` is that of something on a layer, which may be a character."""
_SWITCHES = ("clears", "once")


@frozen
class Field:
    """An attribute of a tag. docs/refactoring.md lists the kinds."""

    name: str
    kind: str = "text"
    required: bool = False
    default: str | None = None
    choices: tuple[str, ...] = ()


_COND = Field("cond", "code")


def argument_of(attribute: Attribute) -> str:
    """The macro argument that a value passes on unchanged, if any."""
    if attribute.form == "%":
        return attribute.value.partition("|")[0]
    found = attribute.form and _ARGUMENT.fullmatch(attribute.value.strip())
    return found[1] if found else ""


def picture_kind(kind: str, layer: str | None) -> str:
    """Where `[image]` looks for its file depends on its layer."""
    if kind != "layer_picture":
        return kind
    return "background" if layer in (None, "base") else "sprite"


def _field(row: Row, parameter: Parameter) -> Field:
    name, kind, choices = parameter.name, parameter.type.removesuffix("?"), tuple[str, ...]()
    if name in ("name", "face") and row.name.startswith("chara_"):
        kind = "character" if name == "name" else "face"
    elif name == "speaker":
        kind = "character"
    elif name == "name" and row.name in ("macro", "erasemacro"):
        kind = "macro"
    elif name == "name" and (row.to or row.name) in _ON_ITEMS:
        kind = ITEM
    elif kind == "flag" or kind in _SWITCHES:
        kind, choices = "flag", ("true", "false")
    elif "|" in kind:
        kind, choices = "choice", tuple(kind.split("|"))
    return Field(name, kind, parameter.required, parameter.default, choices)


@cache
def _row_fields(row: Row) -> dict[str, Field]:
    return {name: _field(row, parameter) for name, parameter in row.parameters.items()}


def _command_fields(command: Json) -> Iterable[Field]:
    for given in command["inputs"]:
        kind = _INPUT_KINDS[given["valueType"]["kind"]]
        choices = ("true", "false") if kind == "flag" else ()
        yield Field(given["id"], kind, not given.get("optional"), None, choices)
    for outcome in command["outcomes"]:
        yield Field(outcome["id"], PLACE)
        yield from (Field(result["id"], "code") for result in outcome["results"])


class Vocabulary:
    def __init__(self, project: Project, macros: Iterable[Macro]) -> None:
        self.project = project
        self.rows = rows_of(project.dialect.name)
        self.macros: dict[str, list[Macro]] = {}
        for macro in macros:
            if macro.name and not (project.dialect.tyrano and macro.name in self.rows):
                self.macros.setdefault(macro.name, []).append(macro)
        self._fields: dict[str, dict[str, Field]] = {}

    def names(self) -> list[str]:
        return sorted({*self.rows, *self.project.settings.commands, *self.macros})

    def built_in(self, tag: str) -> dict[str, Field]:
        """The fields of a tag, whatever macros there are. Some may have no effect."""
        if command := self.project.settings.commands.get(tag):
            return {field.name: field for field in _command_fields(command)}
        return _row_fields(self.rows[tag]) if tag in self.rows else {}

    def fields(self, tag: str) -> dict[str, Field]:
        """A macro's argument has the kind of the field that its body hands it to."""
        if tag in self._fields:
            return self._fields[tag]
        idle = self.rows[tag].parameters.values() if tag in self.rows else ()
        hidden = {parameter.name for parameter in idle if not parameter.has_effect}
        own = {name: field for name, field in self.built_in(tag).items() if name not in hidden}
        self._fields[tag] = own  # A macro that wraps the tag of its own name finds this.
        found: dict[str, Field] = {}
        for macro in self.macros.get(tag, ()):
            for inner in (token.item for token in macro.body if isinstance(token.item, Tag)):
                for field in self._arguments(inner):
                    if found.get(field.name, Field("")).kind == "text":
                        found[field.name] = field
        self._fields[tag] = (found if tag in self.macros else own) | {_COND.name: _COND}
        return self._fields[tag]

    def _arguments(self, tag: Tag) -> Iterable[Field]:
        inner = self.fields(tag.name)
        for attribute in tag.attributes:
            if attribute.name == "*":
                yield from (field for field in inner.values() if not tag.get(field.name))
            elif name := argument_of(attribute):
                _, bar, default = attribute.value.partition("|")
                field = evolve(inner.get(attribute.name, Field("")), name=name)
                yield evolve(field, required=False, default=default) if bar else field
            else:
                yield from map(Field, _ARGUMENT.findall(attribute.value))
