"""Copies the clips that are named for a line's tag into `voice/`, under the same names."""

import posixpath
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.importers.belongings import Belongings
from kagpy.importers.draft import LineTags, Note
from kagpy.importers.sources import Origin
from kagpy.localization.languages import source_language
from kagpy.localization.messages import LINE, messages_of
from kagpy.story.locales import locale_code
from kagpy.voice.clips import DEFAULT, FOLDER, SUFFIXES, record_path
from kagpy.voice.records import Record, write_records


def carry_recordings(
    compilation: Compilation,
    lines: dict[str, LineTags],
    belongings: Belongings,
    translated: set[str],
    notes: set[Note],
) -> None:
    """A line with no clip yet is given its tag as the name of one."""
    spoken = {
        i for message in messages_of(compilation) if message.kind == LINE for i in message.ids
    }
    names = {text_id: _clip_name(tags) for text_id, tags in lines.items() if text_id in spoken}
    wanted, own = {name.lower() for name in names.values()}, source_language(compilation)
    locales = {DEFAULT, *translated, *belongings.clips.values()} - {own}
    clips: dict[tuple[str, str], Path] = {}
    files: dict[tuple[str, str], str] = {}
    for path, named in sorted(belongings.clips.items(), key=lambda clip: len(clip[0].stem)):
        locale = named or next(_locales_of(path, {own, *locales}), DEFAULT)
        locale = DEFAULT if locale == own else locale
        name = max(wanted.intersection(_names_in(path)), key=len, default="")
        if not name:
            notes.add(Note(Origin(str(path), 1), "no spoken line has a tag that this is named for"))
        elif (first := clips.setdefault((locale, name), path)) != path:
            notes.add(Note(Origin(str(path), 1), f"{first} is taken for the same line instead"))
        else:
            files[locale, name] = "/".join(path.parts[-1 - name.count("/") :])
            copy = compilation.root / FOLDER / locale / files[locale, name]
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    records = {
        (locale, text_id): Record(file=files.get((locale, name.lower()), f"{name}.ogg"))
        for locale in locales
        for text_id, name in names.items()
    }
    write_records(record_path(compilation.project.files), records)


def _clip_name(tags: LineTags) -> str:
    name = (tags.voice or tags.line).partition(":")[2]
    return posixpath.splitext(name)[0] if name.lower().endswith(SUFFIXES) else name


def _names_in(path: Path) -> Iterator[str]:
    """Each end of the path, and each run of whole words: `Sally-0a1b_final` holds `0a1b`."""
    stem, folders = path.stem.lower(), [folder.lower() for folder in path.parts[1:-1]]
    yield from ("/".join([*folders[first:], stem]) for first in range(len(folders) + 1))
    words = list(re.finditer(r"[^\W_]+", stem))
    for number, first in enumerate(words):
        yield from (stem[first.start() : last.end()] for last in words[number:])


def _locales_of(path: Path, known: set[str]) -> Iterator[str]:
    """Those that its folders are named for, the nearest first."""
    for folder in path.parents:
        try:
            code = locale_code(folder.name)
        except KagpyError:
            continue
        yield from {code} & known
