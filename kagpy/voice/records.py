"""`voice/takes.csv`: what each recording says, and what its director has said of it."""

from pathlib import Path

from attrs import astuple, define, fields_dict

from kagpy.errors import KagpyError
from kagpy.localization.sheets import read_sheet, write_sheet

MARKS = APPROVED, RETAKE, SILENT, DOUBTFUL = "approved", "retake", "silent", "doubtful"


@define
class Record:
    said: str = ""
    """The speaker and words of the line, as they were when `clip` was recorded."""
    clip: str = ""
    """The fingerprint of the take."""
    asked: str = ""
    """What the newest sheet asked for, until a take answers it."""
    mark: str = ""
    file: str = ""
    """The name that a sheet gave the clip, if that does not hold the line's id."""
    notes: str = ""


Records = dict[tuple[str, str], Record]
"""By locale and text id."""
_COLUMNS = ("locale", "id", *fields_dict(Record))


def read_records(path: Path) -> Records:
    records = {}
    for row in read_sheet(path, _COLUMNS) if path.is_file() else ():
        locale, text_id, *cells = (row.cells[column] for column in _COLUMNS)
        record = records[locale, text_id] = Record(*cells)
        if not text_id or record.mark not in ("", *MARKS):
            cure = "Mend it, or restore the file from git."
            raise KagpyError(f"{path}:{row.line}: this is not the record of a take. {cure}")
    return records


def write_records(path: Path, records: Records) -> None:
    """The file is left alone if nothing has changed."""
    kept = {key: record for key, record in sorted(records.items()) if record != Record()}
    if kept != read_records(path):
        path.parent.mkdir(exist_ok=True)
        write_sheet(path, _COLUMNS, ((*key, *astuple(record)) for key, record in kept.items()))
