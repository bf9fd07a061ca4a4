"""Recording sheets: one goes out to each actor, and comes back with the director's marks."""

import re
from collections.abc import Iterator
from pathlib import Path

from kagpy.compiler.ids.listing import ID
from kagpy.errors import KagpyError
from kagpy.localization.sheets import Row, read_sheet, write_sheet
from kagpy.story.locales import locale_code
from kagpy.voice.clips import DEFAULT, id_in
from kagpy.voice.lines import saying_of
from kagpy.voice.records import APPROVED, MARKS, RETAKE
from kagpy.voice.studio import RECORDED, STATES, WANTED, Studio, Take

NARRATOR = "narrator"
_COLUMNS = (
    "id", "locale", "place", "speaker", "cue", "text", "translation", "file", "status", "duration",
    "notes", "take",
)  # fmt: skip
_READ_BACK = ("id", "locale", "speaker", "text", "status")
_NOT_IN_NAMES = re.compile(r"\W+")
_NAME_LENGTH = 40


def write_sheets(
    studio: Studio, folder: Path, locale: str, actors: tuple[str, ...], only_wanted: bool
) -> dict[Path, int]:
    """Return the number of lines on each sheet. With no `actors`, everyone gets one."""
    known = {line.actor or NARRATOR for line in studio.script.lines}
    for actor in set(actors) - known:
        raise KagpyError(f"`{actor}` has no lines. These have: {', '.join(sorted(known))}.")
    sheets: dict[str, list[list[str]]] = {}
    names: dict[str, str] = {}
    cue = ""
    for line in studio.script.lines:
        take = studio.take(line, locale)
        is_wanted = take.status in WANTED
        if (line.actor or NARRATOR) in (actors or known) and (is_wanted or not only_wanted):
            name = _file_name(line.actor or NARRATOR)
            name = names.setdefault(name.casefold(), name)
            sheets.setdefault(name, []).append(_cells(studio, take, cue))
            take.record.asked = take.saying if is_wanted else ""
        cue = take.saying
    paths = {name: folder / ".".join(filter(None, (name, locale, "csv"))) for name in sheets}
    for path in paths.values():
        _check_read_back(studio, path)
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in sheets.items():
        write_sheet(paths[name], _COLUMNS, rows)
    return {paths[name]: len(rows) for name, rows in sheets.items()}


def read_back(studio: Studio, path: Path) -> tuple[int, list[str]]:
    """Take up a sheet's statuses, file names and notes. Return how many lines it had, and notes."""
    rows = list(_rows(studio, path))
    notes = []
    for row, take in rows:
        if take is None:
            notes.append(f"{path}:{row.line}: this line is no longer in the story")
        elif note := _adopt(studio, take, row.cells):
            notes.append(f"{path}:{row.line}: {note}")
    return sum(take is not None for _, take in rows), notes


def _file_name(actor: str) -> str:
    return _NOT_IN_NAMES.sub("_", actor).strip("_")[:_NAME_LENGTH] or "unnamed"


def _cells(studio: Studio, take: Take, cue: str) -> list[str]:
    line, sound = take.line, take.sound
    proposed = take.record.file or f"{_file_name(line.actor or NARRATOR)}_{line.ids[0]}.ogg"
    file = take.clip.name if take.clip and not take.is_inherited else proposed
    return [
        line.ids[0], take.locale, f"{line.file}:{line.line}", line.actor, cue,
        *_words(studio, take), file, take.status,
        f"{sound.seconds:.2f}" if sound and not sound.fault else "", take.record.notes,
        sound.fingerprint if sound else "",
    ]  # fmt: skip


def _words(studio: Studio, take: Take) -> list[str]:
    """The text and its translation. An actor sees a bracket where a translator sees two."""
    texts = take.line.text, studio.script.translation(take.line, take.locale)
    return [text.replace("[[", "[").replace("{{", "{") for text in texts]


def _check_read_back(studio: Studio, path: Path) -> None:
    """What someone has typed into a sheet must not be written over."""
    for row, take in _rows(studio, path) if path.exists() and not path.is_symlink() else ():
        if take and _has_news(take, row.cells):
            cure = "Run `kagpy voice import` on it first, or delete it."
            raise KagpyError(f"{path}:{row.line}: this row has changes that would be lost. {cure}")


def _has_news(take: Take, cells: dict[str, str]) -> bool:
    status, record = _status(cells), take.record
    is_marked = status in MARKS and status != record.mark and not _is_superseded(take, cells)
    is_renamed = _own_name(take, cells) not in ("", record.file, take.clip and take.clip.name)
    return is_marked or is_renamed or cells.get("notes", "") not in ("", record.notes)


def _is_superseded(take: Take, cells: dict[str, str]) -> bool:
    """Whether the row asks for a retake that has come in since."""
    known = cells.get("take")
    return _status(cells) == RETAKE and bool(known) and known != take.record.clip


def _own_name(take: Take, cells: dict[str, str]) -> str:
    name = cells.get("file", "").strip()
    return "" if id_in(name) in take.line.known_as else name


def _status(cells: dict[str, str]) -> str:
    return cells["status"].strip().lower()


def _rows(studio: Studio, path: Path) -> Iterator[tuple[Row, Take | None]]:
    for row in read_sheet(path, _READ_BACK):
        text_id, locale = row.cells["id"].strip().lower(), row.cells["locale"].strip()
        try:
            if not re.fullmatch(ID, text_id):
                raise KagpyError(f"`{text_id}` is not the id of a line")
            if _status(row.cells) not in ("", *STATES, *MARKS):
                raise KagpyError(
                    f"the status `{row.cells['status']}` is none of {', '.join(MARKS)}"
                )
            locale = locale_code(locale) if locale else DEFAULT
        except KagpyError as error:
            raise KagpyError(f"{path}:{row.line}: {error}") from None
        line = studio.script.by_id.get(text_id)
        yield row, studio.take(line, locale) if line else None


def _adopt(studio: Studio, take: Take, cells: dict[str, str]) -> str:
    """A take that is approved, or newly ticked off, says the words that are on the sheet."""
    record, status, file = take.record, _status(cells), _own_name(take, cells)
    said = saying_of(cells["speaker"], cells.get("translation") or cells["text"])
    words = [cells["speaker"], cells["text"], cells.get("translation", "")]
    said = take.saying if words == [take.line.actor, *_words(studio, take)] else said
    record.notes = cells.get("notes", record.notes)
    if _is_superseded(take, cells):
        return ""
    if cells.get("file", "").strip() and file != record.file:
        record.file, record.asked = file, said
        take = studio.take(take.line, take.locale)
    if status in (APPROVED, RETAKE) and not (take.sound and not take.sound.fault):
        record.mark = ""
        return f"there is no playable clip for this line, so it cannot be marked `{status}`"
    record.mark = status if status in MARKS else ""
    is_delivered = status == RECORDED and cells.get("take") == "" and take.is_heard
    if status == APPROVED or is_delivered:
        record.said, record.asked = said, ""
    return ""
