"""Reads and writes the line-based files: the id file, and the record of a release."""

import codecs
import re
from pathlib import Path

from kagpy.compiler.files import MAX_TEXT_BYTES, bytes_of
from kagpy.compiler.ids.units import LABEL, SAY, TEXT, Unit, keys_of
from kagpy.errors import KagpyError

VERSION = 1
MAX_BYTES = 4 * MAX_TEXT_BYTES
ID = "[0-9a-f]{15}"
ID_LENGTH = 15
CUT = "-"
"""Marks the rows of a passage that has left the story, and may come back."""
_NO_LIVE_ID = CUT + LABEL
_SPOKEN = f"\t{SAY}\t", f"\t{TEXT}\t"
_GIT_MARKERS = r"(?:<{7}|={7}|>{7}|\|{7})(?: .*)?"
_ID_ROW = rf"-?{ID}\t\S.*|-?\*.*"

Listing = dict[str, list[str]]
"""The rows of each script."""


def read_text(path: Path) -> str:
    """The same text, however an editor or a checkout has saved it."""
    try:
        data = bytes_of(path, MAX_BYTES)
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except OSError as error:
        raise KagpyError(f"{path}: cannot be read: {error.strerror or error}") from None
    except UnicodeError:
        raise KagpyError(f"{path}: it is not UTF-8 text. Restore it from git.") from None
    if "\r" in text or " \n" in text:
        return "".join([f"{line.rstrip(' ')}\n" for line in text.splitlines()])
    return text


def write_text(path: Path, text: str) -> None:
    from kagpy.runtime.disk import write_whole

    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, text.encode(errors="replace"))
    except OSError as error:
        raise KagpyError(f"{path}: cannot be written: {error.strerror or error}") from None


def parse(text: str, kind: str, path: Path, row: str) -> Listing:
    """`row` is the pattern of a row. Of a git conflict, both sides are kept."""
    head = re.search(rf"^kagpy-{kind} ([0-9]{{1,9}})$", text, re.MULTILINE)
    if head and int(head[1]) > VERSION:
        newer = f"a newer kagpy wrote it (format {head[1]}, and this reads {VERSION})"
        raise KagpyError(f"{path}: {newer}")
    known = rf"(?:{row}|\[.+\]|kagpy-{kind} {VERSION}|#.*|{_GIT_MARKERS}|)$"
    stray = re.search(rf"\n(?!{known})", f"\n{text}", re.MULTILINE)
    if stray or not head:
        line = text.count("\n", 0, stray.start() if stray else 0) + 1
        cure = "Mend it, or restore the file from git."
        raise KagpyError(f"{path}:{line}: this is not a line of a kagpy-{kind} file. {cure}")
    listing: Listing = {}
    for section in text.split("\n[")[1:]:
        script, *rows = section.split("\n")
        listing.setdefault(script[:-1], []).extend([r for r in rows if r and r[0] not in "<=>|#k"])
    return listing


def render(listing: Listing, kind: str, purpose: str) -> str:
    lines = [f"kagpy-{kind} {VERSION}", f"# {purpose}", ""]
    for script, rows in sorted(listing.items()):
        lines += f"[{script}]", *rows, ""
    return "\n".join(lines)


def parse_ids(text: str, path: Path) -> Listing:
    return parse(text, "ids", path, _ID_ROW) if text and not text.isspace() else {}


def render_ids(listing: Listing) -> str:
    return render(listing, "ids", "Saves and translations hang on these ids. Commit this file.")


def rows_of(units: list[Unit]) -> list[str]:
    return [
        f"*{u.text}{u.ways}"
        if u.sort == LABEL
        else f"{u.id}\t{u.sort}\t{u.speaker}\t{u.text}{u.ways}".rstrip()
        for u in units
    ]


def live(rows: list[str]) -> list[str]:
    return [row for row in rows if row[0] != CUT]


def ids_in(rows: list[str]) -> list[str]:
    return [row[:ID_LENGTH] for row in rows if row[0] not in _NO_LIVE_ID]


def keys_in(rows: list[str]) -> list[str]:
    """What `keys_of` gives for the units of live rows, in a third of the time."""
    return [
        row.rpartition("\t")[2]
        if row.startswith(_SPOKEN, ID_LENGTH) and row.count("\t") == 3
        else keys_of([unit_of(row)])[0]
        for row in rows
    ]


def unit_of(row: str) -> Unit:
    if row[0] == "*":
        name, tab, ways = row[1:].partition("\t")
        return Unit("", LABEL, "", name, ways=tab + ways)
    unit_id, sort, speaker, rest = f"{row}\t\t".split("\t", 3)
    text, tab, ways = rest.rstrip("\t").partition("\t")
    return Unit(unit_id, sort, speaker, text, ways=tab + ways)
