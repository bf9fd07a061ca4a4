"""Reads and writes gettext's PO files.

polib and Babel each take longer over 100,000 entries than a whole export does, hence this.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from attrs import define

from kagpy.compiler.files import bytes_of
from kagpy.errors import KagpyError
from kagpy.localization.sheets import read_text

CONFLICT = "#-#-#-#-#"
"""msgcat writes this between the versions of what two files disagree on."""

_GAP = r"\s*+(?:#~(?!\|)\s*+)*+"
_INSIDE = r'[^"\\\n]*+(?:\\[\s\S][^"\\\n]*+)*+'
_TEXT = rf'{_GAP}"({_INSIDE}(?:"{_GAP}"{_INSIDE})*+)"'
"""Strings that follow each other are one. The group has all but the outermost quotes."""
_ENTRY = re.compile(
    rf"\s*+(?:#[.:].*+\s*+)*+((?:#(?!~(?!\|)).*+\s*+)*+)({_GAP})"
    rf"(?:msgctxt{_TEXT}{_GAP})?+(?:msgid{_TEXT}{_GAP}(?:msgstr(){_TEXT})?+)?+"
)
"""It matches as far as an entry is right."""
_PREVIOUS = re.compile(rf"msgid{_TEXT}")
_ESCAPE = re.compile(rf'"{_GAP}"|\\(?:([0-7]{{1,3}})|x([0-9a-fA-F]+)|([\s\S]))')
_LETTERS = dict(zip('ntabfv"\\', '\n\t\a\b\f\v"\\', strict=True))
_MEANINGS = _LETTERS | {"r": "", "\n": "", "'": "'", "?": "?"}
_SPELLINGS = str.maketrans({meaning: f"\\{letter}" for letter, meaning in _LETTERS.items()})
_NEEDS_ESCAPE = re.compile(f"[{re.escape(''.join(_LETTERS.values()))}]")
_CHARSET = re.compile(r'^\s*"Content-Type:[^"\n]*charset=([\w-]+)', re.MULTILINE)
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_HEAD_BYTES = 2**16


@define(weakref_slot=False)
class Entry:
    key: str
    """The `msgctxt`: the ids of a line, or what kind of phrase this is."""
    source: str
    translation: str
    line: int = 0
    """That of its `msgstr`."""
    is_obsolete: bool = False
    is_outdated: bool = False
    previous: str = ""
    """The source that an outdated translation was made from."""
    comment: str = ""
    """The translator's own."""
    flags: tuple[str, ...] = ()
    """Those of other tools."""
    context: str = ""
    place: str = ""


def read_po(path: Path) -> str:
    """What is not UTF-8 is in the charset that its header names, if that fits."""
    head = b""
    with suppress(OSError):
        head = bytes_of(path)[:_HEAD_BYTES]
    return read_text(path, _charset(head.decode("latin-1")))


def parse_po(text: str, shown_path: object) -> list[Entry]:
    """The header is the entry with no key and no source."""
    entries, line, counted, charset = [], 1, 0, _charset(text[:_HEAD_BYTES])
    for found in _ENTRY.finditer(text):
        comments, gap, key, source, _, translation = found.groups("")
        if (start := found.start(5)) < 0:
            if found.lastindex != 2 or found.end() < len(text):
                raise KagpyError(f"{shown_path}:{_fault(text, found)}")
            break
        line, counted = line + text.count("\n", counted, start), start
        entry = Entry(key, source, translation, line, bool(gap))
        try:
            if comments:
                _read_comments(entry, comments, charset)
            if "\\" in (strings := key + source + translation) or '"' in strings:
                meant = [_unescaped(string, charset) for string in (key, source, translation)]
                entry.key, entry.source, entry.translation = meant
        except KagpyError as error:
            raise KagpyError(f"{shown_path}:{line}: {error}") from None
        entries.append(entry)
    return entries


def render_po(entries: Iterable[Entry]) -> str:
    return "\n".join(map(_rendered, entries))


def reference(file: str, line: int) -> str:
    """A space would part two references."""
    return f"\u2068{file}\u2069:{line}" if " " in file else f"{file}:{line}"


def escaped(text: str) -> str:
    return text.translate(_SPELLINGS) if _NEEDS_ESCAPE.search(text) else text


def _charset(head: str) -> str:
    found = _CHARSET.search(head)
    return found[1] if found else "UTF-8"


def _fault(text: str, found: re.Match[str]) -> str:
    end = found.end()
    rest = text[end : end + len("msgid_plural")]
    if rest.startswith(("msgid_plural", "msgstr[")):
        message = "a story has no plural forms: give this entry one msgid and one msgstr"
    elif found.lastindex != 2 and (not rest or rest.startswith(("#", "msgctxt", "msgid"))):
        message, end = "this entry needs a msgid and a msgstr", found.start(found.lastindex or 0)
    else:
        hint = 'Its text must stand in quotes, and a quote inside it be written \\".'
        message = f"this is not a line of a PO file. {hint}"
    line = text.count("\n", 0, end) + 1
    return f"{line}: {message}"


def _read_comments(entry: Entry, comments: str, charset: str) -> None:
    own, flags, previous = [], list[str](), ""
    for line in filter(None, map(str.strip, comments.split("\n"))):
        if line.startswith(("#|", "#~|")):
            previous += line.partition("|")[2]
        elif line.startswith(("#,", "#!")):
            flags += filter(None, map(str.strip, line[2:].split(",")))
        elif not line.startswith(("#.", "#:", "# File: ")) and CONFLICT not in line:
            own.append(line[1:].removeprefix(" "))
    entry.comment = "\n".join(own).strip("\n")
    entry.is_outdated, entry.flags = "fuzzy" in flags, tuple(f for f in flags if f != "fuzzy")
    if found := _PREVIOUS.search(previous):
        entry.previous = _unescaped(found[1], charset)


def _unescaped(text: str, charset: str) -> str:
    """A number stands for one byte of a character in the file's charset."""

    def meaning(found: re.Match[str]) -> str:
        if found[1] or found[2]:
            byte = (int(found[1], 8) if found[1] else int(found[2][-2:], 16)) % 256
            return chr(byte if byte < 128 else 0xDC00 + byte)
        return _MEANINGS[found[3]] if found[3] else ""

    try:
        meant = _ESCAPE.sub(meaning, text)
        if _RAW_BYTE.search(meant):
            return meant.encode(charset, "surrogateescape").decode(charset)
    except KeyError as error:
        message = f"`\\{error.args[0]}` means nothing in a PO file. For a backslash, type two."
        raise KagpyError(message) from None
    except LookupError, ValueError:
        raise KagpyError(f"its numbered escapes are no text in {charset}") from None
    return meant


def _rendered(entry: Entry) -> str:
    mark = "#~ " if entry.is_obsolete else ""
    head = ""
    if entry.comment:
        head = "".join([f"# {line}".rstrip() + "\n" for line in entry.comment.split("\n")])
    if entry.context:
        head += f"#. {entry.context}\n"
    if entry.place:
        head += f"#: {entry.place}\n"
    if entry.is_outdated or entry.flags:
        head += f"#, {', '.join(('fuzzy',) * entry.is_outdated + entry.flags)}\n"
    if entry.is_outdated and entry.previous:
        head += f'{mark.strip() or "#"}| msgid "{escaped(entry.previous)}"\n'
    if entry.key:
        head += f'{mark}msgctxt "{escaped(entry.key)}"\n'
    elif not entry.source:
        rows = "".join([f'"{escaped(row)}\\n"\n' for row in entry.translation.splitlines()])
        return f'{head}msgid ""\nmsgstr ""\n{rows}'
    return (
        f'{head}{mark}msgid "{escaped(entry.source)}"\n'
        f'{mark}msgstr "{escaped(entry.translation)}"\n'
    )
