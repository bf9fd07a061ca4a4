"""What may be typed at a place. It reads the script as it is now, and all else from the catalog."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Kind

from kagpy.compiler.dialects import DIALECTS
from kagpy.compiler.files import KINDS
from kagpy.editing.fields import PLACE, picture_kind
from kagpy.editing.symbols import FACE, LABEL, MACRO, VARIABLE
from kagpy.lsp.catalog import Catalog, Entry
from kagpy.lsp.cursor import Cursor, cursor_at, is_in_script
from kagpy.lsp.snapshot import Snapshot
from kagpy.runtime.functions import lower_ascii
from kagpy.story.model import Json

_PATH = re.compile(r"[\w.]*\Z")
_WORD = re.compile(r"\w*")
_LONGEST_PATH = 100
_MOST_OFFERS = 300
_ICONS = {MACRO: Kind.Function} | dict.fromkeys(KINDS, Kind.File)
"""Every editor knows the kinds up to `Reference`, so no later one is used."""
_ANY_TEXT = Entry(kind="text", summary="", choices=[])


class Offer(NamedTuple):
    text: str
    kind: Kind
    detail: str = ""


Offers = tuple[int, int, list[Offer]]
"""Each replaces what stands between the two columns."""


def complete(catalog: Catalog, snapshot: Snapshot, script: str, number: int, column: int) -> Json:
    lines = snapshot.buffers[script].lines()
    start, end, offers = _offers_at(catalog, script, lines, number, column)
    if is_cut := len(offers) > _MOST_OFFERS:
        typed = lines[number - 1][start:column].lower().lstrip("*")
        offers = [offer for offer in offers if typed in offer.text.lower()][:_MOST_OFFERS]
    place = snapshot.range(number, lines[number - 1], start, end)
    items = [
        {
            "label": text.removesuffix("="),
            "kind": kind,
            "textEdit": {"range": place, "newText": text},
        }
        | ({"detail": detail} if detail else {})
        for text, kind, detail in offers
    ]
    return {"isIncomplete": is_cut, "items": items}


def _offers_at(catalog: Catalog, script: str, lines: list[str], number: int, column: int) -> Offers:
    line = lines[number - 1]
    cursor = cursor_at(line, column, DIALECTS[catalog["dialect"]])
    if is_in_script(lines, number, column) and not (cursor and cursor.start <= 1):
        return _variables(catalog, line, column)
    if not cursor:
        return column, column, []
    fields = catalog["fields"].get(cursor.tag, {})
    if cursor.part == "tag":
        kinds = dict.fromkeys(catalog["names"][MACRO], Kind.Function)
        offers = [Offer(t, kinds.get(t, Kind.Keyword), text) for t, text in catalog["tags"].items()]
    elif cursor.part == "field":
        equals = "" if line[cursor.end : cursor.end + 1] == "=" else "="
        free = (name for name in fields if name == cursor.field or name not in cursor.values)
        offers = [Offer(name + equals, Kind.Field, fields[name]["summary"]) for name in free]
    else:
        field = fields.get(cursor.field, _ANY_TEXT)
        if field["kind"] == "code" or cursor.values.get(cursor.field, "").startswith("&"):
            return _variables(catalog, line, column)
        offers = _values(catalog, script, lines, cursor, field)
        if line[cursor.start - 1] not in "\"'#:":
            offers = [o._replace(text=f'"{o.text}"') if " " in o.text else o for o in offers]
    return cursor.start, cursor.end, offers


def _variables(catalog: Catalog, line: str, column: int) -> Offers:
    before = _PATH.search(line, max(column - _LONGEST_PATH, 0), column)
    after = _WORD.match(line, column)
    assert before and after
    offers = [Offer(name, Kind.Variable) for name in catalog["names"][VARIABLE]]
    return before.start(), after.end(), offers


def _values(
    catalog: Catalog, script: str, lines: list[str], cursor: Cursor, field: Entry
) -> list[Offer]:
    kind = picture_kind(field["kind"], cursor.values.get("layer"))
    if kind in (LABEL, PLACE):
        storage = lower_ascii(cursor.values.get("storage", "").replace("\\", "/"))
        home = catalog["scripts"].get(storage, "") if storage else script
        labels = _typed_labels(catalog, lines) if home == script else catalog["labels"].get(home)
        return [Offer(f"*{label}", Kind.Reference) for label in labels or ()]
    if kind == FACE:
        names = catalog["faces"].get(cursor.values.get("name", ""), ["default"])
    else:
        names = catalog["names"].get(kind, field["choices"])
    return [Offer(name, _ICONS.get(kind, Kind.Value)) for name in names]


def _typed_labels(catalog: Catalog, lines: list[str]) -> Iterable[str]:
    indent = DIALECTS[catalog["dialect"]].syntax.indent
    starred = (line.lstrip(indent) for line in lines if "*" in line)
    return sorted({line[1:].partition("|")[0].strip() for line in starred if line[0] == "*"} - {""})
