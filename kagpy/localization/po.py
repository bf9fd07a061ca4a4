"""Reads and writes gettext's PO files.

polib and Babel each take longer over 100,000 entries than a whole export does, hence this.
"""

import re
from collections.abc import Iterable, Iterator

from attrs import define

from kagpy.errors import KagpyError

_STRING = r'"([^"\\\n]*+(?:\\.[^"\\\n]*+)*+)"'
_USUAL = re.compile(rf"((?:#[.:] .*+\n)*+)msgctxt {_STRING}\nmsgid {_STRING}\nmsgstr {_STRING}")
"""Nearly every entry looks like this, and is read in one step."""
_LINE = re.compile(rf"(#~)?\s*(#?\|)?\s*(msgctxt|msgid|msgstr)?\s*{_STRING}")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "", '"': '"', "'": "'", "\\": "\\"}


@define(weakref_slot=False)
class Entry:
    key: str
    """The `msgctxt`: the ids of a line, or what kind of phrase this is."""
    source: str
    translation: str
    line: int = 0
    """That of its `msgstr`."""
    is_outdated: bool = False
    previous: str = ""
    """The source that an outdated translation was made from."""
    comment: str = ""
    """The translator's own."""
    is_obsolete: bool = False
    context: str = ""
    place: str = ""


def parse_po(text: str, shown_path: object) -> list[Entry]:
    """The header is the entry with no key and no source."""
    entries, line = [], 1
    for block in text.split("\n\n"):
        length = block.count("\n")
        if usual := _USUAL.fullmatch(block):
            _, key, source, translation = usual.groups()
            if "\\" in block:
                place = f"{shown_path}:{line + length}"
                key, source, translation = (_unescaped(s, place) for s in usual.groups()[1:])
            entries.append(Entry(key, source, translation, line + length))
        else:
            entries += _entries_in(block, line, shown_path)
        line += length + 2
    return entries


def render_po(entries: Iterable[Entry]) -> str:
    return "\n".join(map(_rendered, entries))


def _entries_in(block: str, first_line: int, shown_path: object) -> Iterator[Entry]:
    fields: dict[str, str] = {}
    entry, field, place = Entry("", "", ""), "", ""
    for number, line in enumerate(map(str.strip, block.split("\n")), first_line):
        if not line:
            continue
        found, place = _LINE.fullmatch(line), f"{shown_path}:{number}"
        if "msgstr" in fields and (not found or found[3] not in (None, "msgstr")):
            yield _filled(entry, fields, place)
            entry, fields, field = Entry("", "", ""), {}, ""
        if not found:
            _read_comment(entry, line, place)
            continue
        if found[3]:
            field = "|" * bool(found[2]) + found[3]
        if not field or (found[3] and field in fields):
            raise KagpyError(f"{place}: this text belongs to no msgid, or is given twice")
        fields[field] = fields.get(field, "") + _unescaped(found[4], place)
        entry.is_obsolete = bool(found[1])
        entry.line = number if found[3] == "msgstr" else entry.line
    if fields:
        yield _filled(entry, fields, place)


def _read_comment(entry: Entry, line: str, place: str) -> None:
    if not line.startswith("#"):
        hint = 'Its text must stand in quotes, and a quote inside it be written \\".'
        raise KagpyError(f"{place}: this is not a line of a PO file. {hint}")
    if line.startswith("#,"):
        entry.is_outdated |= "fuzzy" in line
    elif line[1:2] not in (".", ":", "|", "~"):
        entry.comment += "\n" * bool(entry.comment) + line[1:].removeprefix(" ")


def _filled(entry: Entry, fields: dict[str, str], place: str) -> Entry:
    if "msgid" not in fields or "msgstr" not in fields:
        raise KagpyError(
            f"{place}: an entry needs a msgid and a msgstr, with no empty line between"
        )
    entry.key, entry.previous = fields.get("msgctxt", ""), fields.get("|msgid", "")
    entry.source, entry.translation = fields["msgid"], fields["msgstr"]
    return entry


def _unescaped(text: str, place: str) -> str:
    try:
        return _ESCAPE.sub(lambda found: _ESCAPES[found[1]], text)
    except KeyError as error:
        message = f"`\\{error.args[0]}` means nothing in a PO file. For a backslash, type two."
        raise KagpyError(f"{place}: {message}") from None


def escaped(text: str) -> str:
    if "\\" in text or '"' in text or "\n" in text or "\t" in text:
        text = text.replace("\\", "\\\\").replace('"', '\\"')
        return text.replace("\n", "\\n").replace("\t", "\\t")
    return text


def _rendered(entry: Entry) -> str:
    mark = "#~ " if entry.is_obsolete else ""
    head = ""
    if entry.comment:
        head = "".join([f"# {line}".rstrip() + "\n" for line in entry.comment.split("\n")])
    if entry.context:
        head += f"#. {entry.context}\n"
    if entry.place:
        head += f"#: {entry.place}\n"
    if entry.is_outdated:
        head += "#, fuzzy\n"
        if entry.previous:
            head += f'{mark.strip() or "#"}| msgid "{escaped(entry.previous)}"\n'
    if not entry.key and not entry.source:
        rows = "".join([f'"{escaped(row)}\\n"\n' for row in entry.translation.splitlines()])
        return f'{head}msgid ""\nmsgstr ""\n{rows}'
    return (
        f'{head}{mark}msgctxt "{escaped(entry.key)}"\n{mark}msgid "{escaped(entry.source)}"\n'
        f'{mark}msgstr "{escaped(entry.translation)}"\n'
    )
