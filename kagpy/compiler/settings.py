"""Reads and checks kagpy.toml. docs/projects.md lists its keys."""

import codecs
import math
import re
from typing import TYPE_CHECKING, Any

from attrs import Factory, define, frozen

from kagpy.compiler.dialects import DIALECTS
from kagpy.compiler.renames import RENAME
from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.runtime.commands import has_type
from kagpy.story.model import Json

if TYPE_CHECKING:
    import regex

SETTINGS_FILE = "kagpy.toml"
VALUE_TYPES = ("string", "integer", "boolean")
MAX_SCREEN = 16384
_MAX_REPEATS = 100_000
_KEYS = {
    "dialect": str, "title": str, "width": int, "height": int, "start": str, "preload": list,
    "ignore": list, "ignore_cr": bool, "encodings": list, "speaker": dict, "commands": dict,
    "migrations": dict, "entries": list, "game_variables": list, "renames": list, "language": str,
}  # fmt: skip
_NOUNS = {str: "text in quotes", int: "a number", bool: "true or false", list: "a list of names"}
_KEY = re.compile(r"""\s*+(["']?)([^=]*[^=\s])\1\s*+=""")
_COMMAND_NAME = re.compile(r"[a-z][a-z0-9_]*")


class BadSetting(KagpyError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@frozen
class Migration:
    release: str
    """Empty where `place` is an id."""
    place: str
    target: str
    file: str
    line: int
    source: str
    """The line of kagpy.toml that declares it."""


@define
class Settings:
    dialect: str = ""
    title: str = ""
    language: str = ""
    width: int = 0
    height: int = 0
    start: str = ""
    preload: list[str] = Factory(list)
    ignore: list[str] = Factory(list)
    entries: list[str] = Factory(list)
    game_variables: list[str] = Factory(list)
    renames: list[str] = Factory(list)
    ignore_cr: bool | None = None
    encodings: list[str] = Factory(list)
    speaker_macros: dict[str, str] = Factory(dict)
    speaker_pattern: regex.Pattern[str] | None = None
    commands: dict[str, Json] = Factory(dict)
    """The VNLE definition of each of the game's own tags."""
    migrations: list[Migration] = Factory(list)


def parse_settings(text: str, shown_path: str, overrides: Json) -> Settings:
    """`overrides` has the file's shape, and wins over it."""
    table: Json = {}
    if text:
        import tomllib

        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise KagpyError(f"{shown_path}: {error}") from None
    try:
        table |= overrides
        settings = _settings_of(table.copy())
        settings.migrations = _migrations(table.get("migrations", {}), text, shown_path)
        return settings
    except BadSetting as error:
        key = re.compile(rf"^[^#\n]*?(?<!\w){re.escape(error.key)}\b", re.MULTILINE)
        found = key.search(text)
        place = f"{shown_path}:{text.count(chr(10), 0, found.start()) + 1}: " if found else ""
        raise KagpyError(f"{place}{error}") from None


def _check_table(table: Json, keys: dict[str, Any]) -> None:
    for key, value in table.items():
        if key not in keys:
            raise BadSetting(key, f"unknown setting `{key}`. {did_you_mean(key, keys)}".strip())
        wrong_items = isinstance(value, list) and not all(isinstance(v, str) for v in value)
        if type(value) is not keys[key] or wrong_items:
            raise BadSetting(key, f"`{key}` must be {_NOUNS.get(keys[key], 'a table')}")


def _check_choice(key: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise BadSetting(key, f"`{key}` is {value!r}, but must be one of {', '.join(choices)}")


def _settings_of(table: Json) -> Settings:
    _check_table(table, _KEYS)
    speaker, commands = table.pop("speaker", {}), table.pop("commands", {})
    table.pop("migrations", None)
    settings = Settings(**table)
    if "dialect" in table:
        settings.dialect = settings.dialect.lower()
        _check_choice("dialect", settings.dialect, tuple(DIALECTS))
    if "language" in table:
        settings.language = _language(settings.language)
    for key in ("width", "height"):
        if not 0 < table.get(key, 1) <= MAX_SCREEN:
            raise BadSetting(key, f"`{key}` must be from 1 to {MAX_SCREEN}")
    for rename in settings.renames:
        if not RENAME.fullmatch(rename):
            forms = "`f.old -> f.new`, `#old -> #new` or `[old] -> [new]`"
            raise BadSetting("renames", f"`{rename}` must be written as {forms}")
    settings.encodings = [_encoding(name) for name in settings.encodings]
    _check_table(speaker, {"macros": dict, "pattern": str})
    settings.speaker_macros = speaker.get("macros", {})
    _check_table(settings.speaker_macros, dict.fromkeys(settings.speaker_macros, str))
    settings.speaker_pattern = _pattern(speaker["pattern"]) if "pattern" in speaker else None
    _check_table(commands, dict.fromkeys(commands, dict))
    settings.commands = {name: _command(name, command) for name, command in commands.items()}
    return settings


def _migrations(table: Json, text: str, file: str) -> list[Migration]:
    """`[migrations.1.0]`, with no quotes, is a table in a table, and means release 1.0 too."""
    lines: dict[str, list[tuple[int, str]]] = {}
    for number, line in enumerate(text.split("\n") if table else (), 1):
        if key := _KEY.match(line):
            lines.setdefault(key[2], []).append((number, line.rstrip()))
    migrations, tables = [], [("", table)]
    for release, members in tables:
        for place, target in members.items():
            if isinstance(target, dict):
                tables.append((f"{release}.{place}".lstrip("."), target))
            elif isinstance(target, str) and target.partition("*")[0]:
                found = lines[place].pop(0) if lines.get(place) else (1, "")
                migrations.append(Migration(release, place, target, file, *found))
            else:
                raise BadSetting(place, f'`{place}` must lead to "FILE*LABEL", in quotes')
    return migrations


def _language(written: str) -> str:
    from kagpy.story.locales import locale_code

    try:
        return locale_code(written)
    except KagpyError as error:
        raise BadSetting("language", str(error)) from None


def _encoding(name: str) -> str:
    """Windows writes the supersets of these under their plain names."""
    import chardet

    try:
        known = codecs.lookup(name).name
        known = {"shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030"}.get(known, known)
        chardet.detect(b"a", include_encodings=[known, "utf-8"], no_match_encoding="utf-8")
    except LookupError, ValueError:
        raise BadSetting("encodings", f"unknown encoding `{name}`") from None
    return known


def _pattern(source: str) -> regex.Pattern[str]:
    import regex

    # The compiler unrolls what is repeated a fixed number of times.
    if math.prod(max(float(n), 1) for n in re.findall(r"\{([0-9]+)", source)) > _MAX_REPEATS:
        raise BadSetting("pattern", "the counts in the `{}` of `pattern` are too large")
    try:
        pattern = regex.compile(source)
    except (regex.error, ValueError, RecursionError) as error:
        raise BadSetting("pattern", f"`pattern` is not a regular expression: {error}") from None
    if not pattern.groups:
        raise BadSetting("pattern", "`pattern` needs a group, in parentheses, around the name")
    return pattern


def _typed(name: str, declared: Any) -> Json:
    """Read `"integer"`, or `{ type = "integer", default = 1 }`."""
    details = declared if isinstance(declared, dict) else {"type": declared}
    _check_choice(name, details.get("type"), VALUE_TYPES)
    for key in details:
        _check_choice(name, key, ("type", "default"))
    field: Json = {"id": name, "name": name, "valueType": {"kind": details["type"]}}
    if "default" in details:
        if not has_type(details["default"], details["type"]):
            raise BadSetting(name, f"the default of `{name}` is not of type {details['type']}")
        default = {"type": details["type"], "value": details["default"]}
        field |= {"optional": True, "defaultValue": default}
    return field


def _command(name: str, table: Json) -> Json:
    _check_table(table, {"inputs": dict, "outcomes": list, "results": dict, "rollback": str})
    rollback = table.get("rollback", "barrier")
    _check_choice("rollback", rollback, ("replay", "once", "barrier"))
    inputs, results = table.get("inputs", {}), table.get("results", {})
    outcomes = table.get("outcomes") or ["done"]
    _check_table(results, dict.fromkeys(outcomes, dict))
    attributes = [*inputs, *outcomes, *{r: 0 for fields in results.values() for r in fields}]
    for word in (name, *attributes):
        if not _COMMAND_NAME.fullmatch(word):
            raise BadSetting(word, f"`{word}` must be made of small letters, digits and `_`")
        if word == "cond" or attributes.count(word) > 1:
            raise BadSetting(word, f"`{word}` has two meanings in the command `{name}`")
    return {
        "id": name,
        "key": name,
        "name": name,
        "category": "custom",
        "inputs": [_typed(*declared) for declared in inputs.items()],
        "outcomes": [
            {"id": o, "name": o, "results": [_typed(*r) for r in results.get(o, {}).items()]}
            for o in outcomes
        ],
        "kagpy": {"rollback": rollback},
    }
