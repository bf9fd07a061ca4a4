"""What the rest of a story needs to know of a script, so that it need not be scanned again."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kagpy.compiler.tags import rows_of
from kagpy.syntax.tokens import Tag

PLUGIN, ANY_SCRIPT, SCRIPT = "plugin", "any", "script"
_MENTIONS_FRAME = re.compile(r"\bmp\b")


class Outline(NamedTuple):
    labels: dict[str, None]
    returns: bool
    shares_frames: bool
    """Whether anything outside a macro looks at `mp`."""
    has_macros: bool
    erased: list[str]
    """The names that `[erasemacro]` is given."""
    named: list[tuple[str, str, str]]
    """The scripts that it may lead to: how each is named, a plug-in's name, and the file's."""
    assumed_encoding: str
    """What it was read as, if its bytes could have been meant as another encoding."""


def named_scripts(tags: Iterable[Tag], dialect: str) -> Iterator[tuple[str, str, str]]:
    rows = rows_of(dialect)
    for tag in tags:
        row = rows.get(tag.name)
        if row and row.form == "plugin":
            yield PLUGIN, tag.plain("name"), tag.plain("storage")
            continue
        storage = row.parameters.get("storage") if row else None
        for attribute in tag.attributes:
            names_script = attribute.name == "storage" and storage and storage.type == "script"
            if names_script and attribute.form == "&":
                yield ANY_SCRIPT, "", ""
            elif names_script or attribute.value[-3:].lower() == ".ks":
                yield SCRIPT, "", attribute.value.rpartition("|")[2]


def reads_frame(tag: Tag) -> bool:
    for attribute in tag.attributes:
        if attribute.form == "%" or attribute.name == "*":
            return True
        if "mp" in attribute.value and _MENTIONS_FRAME.search(attribute.value):
            return True
    return False
