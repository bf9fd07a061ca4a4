"""Hands a story's texts to a translator, as PO or CSV, and takes a CSV back."""

import re
from collections.abc import Set
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.localization.catalog import Catalog, all_messages, identity_of
from kagpy.localization.context import Context, values_of
from kagpy.localization.markup import BadTranslation, shown_texts
from kagpy.localization.messages import MENU, PHRASE, Message
from kagpy.localization.po import Entry, reference
from kagpy.localization.sheets import Row, read_sheet, refuse_workbook, write_sheet
from kagpy.story.locales import locale_code

MISSING, OUTDATED, DONE = "missing", "outdated", "done"
_COLUMNS = (
    "id", "locale", "speaker", "scene", "branch", "source", "translation", "status", "comment",
    "values",
)  # fmt: skip
_READ_BACK = ("id", "source", "translation")
_KEY = re.compile(rf"{PHRASE}|{MENU}|[0-9a-f]{{15}}(\+[0-9a-f]{{15}})*")
_FORMULA_ERROR = re.compile(r"#(?:[^\W\da-z]+[?!]|N/A|DIV/0!)|Err:5\d\d")


def status_of(entry: Entry) -> str:
    return MISSING if not entry.translation else OUTDATED if entry.is_outdated else DONE


def extract(compilation: Compilation, code: str, sheet: Path | None = None) -> Catalog:
    """Write or update a locale's PO file, and perhaps a CSV of it."""
    catalog, context = Catalog(compilation, code, all_messages(compilation)), Context(compilation)
    if sheet:
        _check_taken_in(catalog, sheet)
    _save(compilation, catalog, context)
    if sheet:
        write_sheet(sheet, _COLUMNS, (_cells(code, context, *pair) for pair in catalog.pairs()))
    return catalog


def import_sheet(compilation: Compilation, sheet: Path, code: str = "") -> tuple[Catalog, int]:
    """Return how many entries it changed, too. Any mistake in it raises, and changes nothing."""
    rows = read_sheet(sheet, _READ_BACK)
    catalog = Catalog(compilation, _locale_of(sheet, rows, code), all_messages(compilation))
    pairs = {identity_of(e.key, e.source): (m, e) for m, e in catalog.pairs()}
    heirs = _heirs(compilation, pairs.keys())
    taken: dict[str, Row] = {}
    mistakes, changed = [], 0
    for row in (row for row in rows if row.cells["translation"].strip()):
        key, source, words = row.cells["id"].strip(), row.cells["source"], _words_of(row)
        identity = identity_of(key, source)
        first = taken.setdefault(identity, row)
        try:
            if not _KEY.fullmatch(key):
                raise BadTranslation(f"`{key}` is not an id. Leave that column as it was written.")
            if _FORMULA_ERROR.fullmatch(words) and words != source:
                cure = "Type the translation again, with a ' before it."
                raise BadTranslation(f"`{words}`: the spreadsheet took this for a formula. {cure}")
            if _words_of(first) != words:
                raise BadTranslation(f"line {first.line} translates this too")
            if identity in pairs:
                changed += _take(*pairs[identity], row)
            else:
                catalog.keep_aside(Entry(key, source, words))
            for _, entry in (pairs[heir] for heir in heirs.get(key, ())):
                if status_of(entry) != DONE and entry.translation != words:
                    entry.translation, entry.is_outdated, entry.previous = words, True, source
                    changed += 1
        except BadTranslation as error:
            mistakes.append(f"{sheet}:{row.line}: {error}")
    if mistakes:
        raise KagpyError("\n".join([*mistakes, "Nothing was imported."]))
    _save(compilation, catalog, Context(compilation))
    return catalog, changed


def _cells(code: str, context: Context, message: Message, entry: Entry) -> list[str]:
    work = entry.source, entry.translation, status_of(entry), entry.comment
    return [entry.key, code, *context.of(message), *work, values_of(message)]


def _words_of(row: Row) -> str:
    """msgfmt wants a line break at either end only where the source has one."""
    source, words = row.cells["source"], row.cells["translation"].strip("\n")
    return "\n" * source.startswith("\n") + words + "\n" * source.endswith("\n")


def _heirs(compilation: Compilation, keys: Set[str]) -> dict[str, list[str]]:
    """A line may have got a new id while its sheet was out."""
    heirs: dict[str, list[str]] = {}
    for heir, older in compilation.ids.former.items():
        for key in older if heir in keys else ():
            heirs.setdefault(key, []).extend([heir] * (key not in keys))
    return heirs


def _save(compilation: Compilation, catalog: Catalog, context: Context) -> None:
    """The ids go first, as the translations hang on them."""
    for message, entry in catalog.pairs():
        told = " | ".join(filter(None, (*context.of(message), values_of(message))))
        entry.context = told.replace("\n", " ")
        entry.place = reference(message.file, message.line) if message.node else ""
    compilation.ids.save()
    catalog.save()


def _check_taken_in(catalog: Catalog, sheet: Path) -> None:
    """A sheet that a translator has filled in is not written over."""
    known = {identity_of(e.key, e.source): e.translation for e in catalog.entries}
    refuse_workbook(sheet)
    for row in read_sheet(sheet, _READ_BACK) if sheet.exists() else ():
        words, identity = _words_of(row), identity_of(row.cells["id"], row.cells["source"])
        if words.strip() and known.get(identity, words).strip("\n") != words.strip("\n"):
            message = f"this differs from {catalog.file}. Import the sheet first, or delete it."
            raise KagpyError(f"{sheet}:{row.line}: {message}")


def _locale_of(sheet: Path, rows: list[Row], code: str) -> str:
    for row in rows:
        if written := row.cells.get("locale", "").strip():
            try:
                named = locale_code(written)
            except KagpyError as error:
                raise KagpyError(f"{sheet}:{row.line}: {error}") from None
            if code and named != code:
                raise KagpyError(f"{sheet}:{row.line}: this row is for {named}, not {code}")
            code = named
    if not code:
        raise KagpyError(f"{sheet}: it does not say which locale it is for. Give --locale.")
    return code


def _take(message: Message, entry: Entry, row: Row) -> bool:
    """A translation that is left as it was stays outdated, until its status is changed too."""
    before = entry.translation, entry.is_outdated, entry.comment
    source, words = row.cells["source"], _words_of(row)
    is_behind = source.split() != message.source.split()
    is_marked = row.cells.get("status", OUTDATED).strip().lower() == OUTDATED
    entry.is_outdated = is_behind or (entry.is_outdated and is_marked and words == before[0])
    if not entry.is_outdated:
        shown_texts(message, words)
    entry.translation, entry.comment = words, row.cells.get("comment", entry.comment)
    entry.previous = source if is_behind else entry.previous
    return (entry.translation, entry.is_outdated, entry.comment) != before
