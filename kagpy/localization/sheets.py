"""CSV files that go through a spreadsheet and come back the same."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import frozen

from kagpy.compiler.dialects import DIALECTS
from kagpy.compiler.files import MAX_TEXT_BYTES, Files, bytes_of
from kagpy.errors import KagpyError
from kagpy.runtime.disk import write_whole

_DELIMITERS = ",;\t"
_TITLE_ROWS = 20
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_UNIT = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+|[ap]m|[e年月日時分秒]"
_SIGN = r"[-+\s,./:%()$€£¥￥]"
_NOT_TEXT = re.compile(
    rf"'*(?:\s*[-=+@＝＋－＠]|[\t\r]|\s*(?:true|false)\s*$|(?=\D*+\d)(?:\d|{_SIGN}|{_UNIT})++$)",
    re.IGNORECASE,
)
"""What a spreadsheet would run as a formula, or respell as a number or date. It gets a `'`."""
_PLAIN_NUMBER = re.compile(r"(?:0|[1-9]\d{0,8})(?:\.\d{1,6})?")


@frozen
class Row:
    line: int
    cells: dict[str, str]
    """By the column's name in small letters. Every column of the sheet is there."""


def write_sheet(path: Path, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The byte order mark tells Excel that this is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_guarded(cell) for cell in row] for row in rows)])
    write_whole(path, codecs.BOM_UTF8 + text.getvalue().encode())


def read_sheet(path: Path, required: Sequence[str]) -> list[Row]:
    """The rows below the first that names all the required columns. Empty rows are left out."""
    refuse_workbook(path)
    text = read_text(path)
    csv.field_size_limit(MAX_TEXT_BYTES)
    for delimiter in _DELIMITERS:
        if header := _header(text, delimiter, required):
            header_line, names = header
            columns = [name.strip().lower() for name in names]
            is_spaced = all(name.startswith(" ") for name in names[1:])
            return [
                _row(path, line, columns, cells)
                for line, cells in _records(path, text, delimiter, is_spaced)
                if line > header_line and any(map(str.strip, cells))
            ]
    raise KagpyError(f"{path}:1: no row near the top names the columns {', '.join(required)}")


def refuse_workbook(path: Path) -> None:
    if path.suffix.lower() in _WORKBOOKS:
        raise KagpyError(
            f"{path}: a sheet must be a .csv file, which any spreadsheet opens and saves"
        )


def read_text(path: Path, charset: str = "") -> str:
    """A file as people save it, with `\\n` at the end of each line. It may claim a `charset`."""
    try:
        text = _decoded(path, "utf-8-sig") or (charset and _decoded(path, charset))
        text = text or Files(path.parent).read(path.name, DIALECTS["kagpy"].encodings)[0]
    except KagpyError as error:
        raise KagpyError(f"{path}: cannot be read: {error}") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decoded(path: Path, encoding: str) -> str:
    """Nothing if it is not in that, which is much quicker to tell than what else it is in."""
    try:
        text = bytes_of(path).decode(encoding)
    except OSError, LookupError, ValueError:
        return ""
    return "" if "\0" in text else text


def _guarded(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _header(text: str, delimiter: str, required: Sequence[str]) -> tuple[int, list[str]] | None:
    for number, line in enumerate(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS], 1):
        names = next(csv.reader([line], delimiter=delimiter), [])
        if set(required) <= {name.strip().lower() for name in names}:
            return number, names
    return None


def _records(
    path: Path, text: str, delimiter: str, is_spaced: bool
) -> Iterator[tuple[int, list[str]]]:
    """A space at the start of a cell is text, unless the header has one after each delimiter."""
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise KagpyError(f"{path}:{line}: this row's quotes do not pair up ({error})") from None


def _row(path: Path, line: int, columns: list[str], cells: list[str]) -> Row:
    if any(map(str.strip, cells[len(columns) :])):
        raise KagpyError(f"{path}:{line}: this row has more cells than there are columns")
    plain = (c[1:] if c.startswith("'") and _NOT_TEXT.match(c) else c for c in cells)
    return Row(line, dict.fromkeys(columns, "") | dict(zip(columns, plain, strict=False)))
