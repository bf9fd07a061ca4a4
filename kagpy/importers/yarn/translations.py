"""Turns Yarn's strings files into PO files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.importers.belongings import Belongings
from kagpy.importers.draft import LineTags, Note, Unsupported, quoted
from kagpy.importers.sources import Origin
from kagpy.importers.yarn.lines import VALUE
from kagpy.importers.yarn.text import split_speaker, unescaped
from kagpy.localization.catalog import Catalog, all_messages
from kagpy.localization.exchange import extract
from kagpy.localization.languages import source_language
from kagpy.localization.markup import BadTranslation, shown_texts
from kagpy.localization.messages import LINE, PHRASE
from kagpy.localization.sheets import Row, read_sheet, read_text
from kagpy.story.locales import locale_code

_COLUMNS = ("id", "text")
_NEEDS_UPDATE = "(NEEDS UPDATE)"
_VALUES = re.compile(rf"\\.|({VALUE})")
_Row = tuple[Origin, Row, str]
"""With the id of its line."""


def carry_translations(
    compilation: Compilation, lines: dict[str, LineTags], belongings: Belongings, notes: set[Note]
) -> set[str]:
    """Return the locales."""
    by_tag, by_locale = defaultdict[str, list[str]](list), defaultdict[str, list[_Row]](list)
    for text_id, tags in lines.items():
        by_tag[tags.line].append(text_id)
    for path, named in belongings.strings.items():
        for locale, origin, row in _rows(path, named):
            ids = by_tag.get("line:" + row.cells["id"].strip().removeprefix("line:"), [])
            if not ids:
                notes.add(Note(origin, f"no line is tagged {quoted(row.cells['id'])}"))
            for text_id in ids:
                # A new strings file holds the story's own words.
                if row.cells["text"].strip() != _in_strings_file(lines[text_id].text):
                    by_locale[locale].append((origin, row, text_id))
    if own := by_locale.pop(source_language(compilation), None):
        cure = "If the story is in another, give a .yarnproject file with its `baseLanguage`."
        notes.add(Note(own[0][0], f"this is the story's own language, and is left out. {cure}"))
    for locale, rows in by_locale.items():
        _write_catalog(Catalog(compilation, locale, all_messages(compilation)), rows, lines, notes)
        extract(compilation, locale)  # It adds each entry's speaker and scene.
    return set(by_locale)


def _rows(path: Path, named: str) -> Iterator[tuple[str, Origin, Row]]:
    """A folder may hold other CSV files too."""
    head = set(re.findall(r"\w+", read_text(path).partition("\n")[0].lower()))
    for row in read_sheet(path, _COLUMNS) if named or head >= {"language", *_COLUMNS} else ():
        origin = Origin(str(path), row.line)
        try:
            if row.cells["text"].strip():
                yield named or locale_code(row.cells["language"].strip()), origin, row
        except KagpyError as error:
            raise KagpyError(f"{origin}: {error}") from None


def _write_catalog(
    catalog: Catalog, rows: list[_Row], lines: dict[str, LineTags], notes: set[Note]
) -> None:
    pairs = {text_id: pair for pair in catalog.pairs() for text_id in pair[0].ids}
    phrases = {entry.source: entry for entry in catalog.entries if entry.key == PHRASE}
    for origin, row, text_id in rows:
        tags, text = lines[text_id], row.cells["text"].strip()
        words = _with_values(
            " ".join(text.removeprefix(_NEEDS_UPDATE).strip().splitlines()), tags.text
        )
        try:
            if text_id not in pairs:
                raise Unsupported("its line has no words of its own")
            message, entry = pairs[text_id]
            if message.kind == LINE and (speaker := split_speaker(tags.text)[0]):
                name, words = split_speaker(words if ":" in words else words.replace("：", ":", 1))
                if (phrase := phrases.get(unescaped(speaker))) and not phrase.translation:
                    phrase.translation = unescaped(name)
            translation = tags.translate(
                words, [n for part in message.values for n in part.values()]
            )
            shown_texts(message, translation)
        except (Unsupported, BadTranslation) as reason:
            notes.add(Note(origin, f"this translation is not carried over: {reason}"))
            continue
        lock = row.cells.get("lock", "").strip().lower()
        is_locked = sha256(_in_strings_file(tags.text).encode()).hexdigest().startswith(lock)
        entry.is_outdated = text.startswith(_NEEDS_UPDATE) or not is_locked
        entry.translation, entry.comment = translation, row.cells.get("comment", "").strip()
    catalog.save()


def _in_strings_file(text: str) -> str:
    """There a line's values are numbered, and only the escapes of markup are left."""
    numbers = count()

    def spelled(found: re.Match[str]) -> str:
        return f"{{{next(numbers)}}}" if found[1] else found[0][found[0][1] in "<>{}#/\\" :]

    return _VALUES.sub(spelled, text)


def _with_values(translation: str, text: str) -> str:
    """As the translation would be written in a script."""
    values = {f"{{{n}}}": value for n, value in enumerate(filter(None, _VALUES.findall(text)))}
    return re.sub(r"\\.|\{\d*\}?", lambda m: values.get(m[0]) or _plain(m[0]), translation)


def _plain(piece: str) -> str:
    return piece if piece[0] == "\\" else f"\\{piece}"
