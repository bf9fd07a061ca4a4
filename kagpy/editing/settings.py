"""Finds what kagpy.toml, the playthroughs, the translations and the recordings name."""

import posixpath
import re
from collections.abc import Iterator

from kagpy.compiler.project import Project
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.editing.fields import Vocabulary
from kagpy.editing.mentions import place_mentions
from kagpy.editing.symbols import MACRO, VARIABLE, Mention, Symbol, Written
from kagpy.errors import KagpyError
from kagpy.routes.playthroughs.playthrough import FOLDER, SUFFIX
from kagpy.syntax.scanner import split_lines

_STRING = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_PIECE = re.compile(rf"#.*|(?P<word>{_STRING}|[\w-]++)(?P<key>\s*[=.])?|(?P<mark>[\[\]{{}},])")
_STEP = re.compile(r"""(?i)\s*(?:start\s+"?(?P<place>[^"]*[^"\s])|expect\s+(?P<name>\w+\.\w+))""")
_PLACEHOLDER = re.compile(r"\{\{|\{((?:f|sf|tf)\.\w+)\}")
_QUOTING_LINES = {"locale": ".po", "voice": "takes.csv"}
_BY_THE_GAME = "your Godot game uses this name"


def settings_path(project: Project) -> str | None:
    files = project.files
    return files.file(SETTINGS_FILE) or files.file(posixpath.join(files.base, SETTINGS_FILE))


def toml_words(path: str, lines: list[str]) -> Iterator[tuple[tuple[str, ...], Written, bool]]:
    """Each key and value, with the keys that lead to it, and whether it is a key itself."""
    table: list[str] = []
    keys: list[str] = []
    opened: list[int] = []
    for number, line in enumerate(lines, 1):
        is_header = not opened and line.lstrip().startswith("[")
        keys = keys if opened else [] if is_header else table.copy()
        for found in _PIECE.finditer(line):
            if word := found["word"]:
                is_quoted, is_key = word[0] in "\"'", bool(found["key"]) or is_header
                text = word[1:-1] if is_quoted else word
                text = text.replace("\\\\", "\\") if word[0] == '"' else text
                value = Written(text, path, number, found.start() + is_quoted, line)
                yield tuple(keys), value, is_key
                keys += [text] * is_key
            elif found["mark"] in ("[", "{"):
                opened.append(len(keys))
            elif found["mark"] and opened and not is_header:
                keys = keys[: opened[-1] if found["mark"] == "," else opened.pop()]
        if is_header:
            table, opened = keys, []


def outside_mentions(vocabulary: Vocabulary) -> Iterator[Mention]:
    project = vocabulary.project
    if path := settings_path(project):
        for keys, value, is_key in toml_words(path, read_lines(project, path)):
            yield from _setting(keys, value, is_key, vocabulary)
    folder = project.files.resolve(FOLDER)
    for path in project.files.walk(folder, (SUFFIX,)) if folder else ():
        for number, line in enumerate(read_lines(project, path), 1):
            if found := _STEP.match(line):
                part = found.lastgroup or ""
                value = Written(found[part], path, number, found.start(part), line)
                if part == "place":
                    yield from _place(value, vocabulary)
                else:
                    yield _variable(value)


def placeholder_mentions(project: Project) -> Iterator[Mention]:
    """Translations and takes quote a line with its `{f.name}`. They are too long to index."""
    files = project.files
    for name, ending in _QUOTING_LINES.items():
        folders = {files.resolve(posixpath.join(base, name)) for base in ("", files.base)}
        for path in (p for f in folders if f for p in files.walk(f, (ending,), deep=False)):
            for number, line in enumerate(read_lines(project, path), 1):
                for found in _PLACEHOLDER.finditer(line):
                    if found[1]:
                        yield _variable(Written(found[1], path, number, found.start(1), line))


def read_lines(project: Project, path: str) -> list[str]:
    try:
        return split_lines(project.files.read(path, project.dialect.encodings)[0])
    except KagpyError:
        return []


def _place(value: Written, vocabulary: Vocabulary) -> Iterator[Mention]:
    return place_mentions(value, vocabulary.project.start.partition("*")[0], vocabulary)


def _variable(value: Written) -> Mention:
    return Mention(Symbol(VARIABLE, value.text), value.span(value.text.find(".") + 1))


def _setting(
    keys: tuple[str, ...], value: Written, is_key: bool, vocabulary: Vocabulary
) -> Iterator[Mention]:
    setting = "".join(keys[:1])
    if keys == (("speaker", "macros") if is_key else ("ignore",)):
        yield Mention(Symbol(MACRO, vocabulary.project.dialect.spelling(value.text)), value.span())
    elif not is_key and setting in ("start", "preload", "migrations"):
        yield from _place(value, vocabulary)
    elif not is_key and setting in ("entries", "game_variables"):
        is_place = setting == "entries"
        for mention in _place(value, vocabulary) if is_place else [_variable(value)]:
            kind, name, owner = mention.symbol
            yield mention
            yield Mention(Symbol(kind, re.escape(name), owner), mention.span, doubt=_BY_THE_GAME)
