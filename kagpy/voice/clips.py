"""Finds the sound files in `voice/`, and tells what each of them is."""

import posixpath
import re
from pathlib import Path

from attrs import frozen

from kagpy.cache import FileMemo
from kagpy.compiler.files import KINDS, Files
from kagpy.compiler.ids.listing import ID
from kagpy.errors import KagpyError
from kagpy.godot import formats
from kagpy.godot.folder import digest_of
from kagpy.story.locales import locale_code

FOLDER = "voice"
DEFAULT = ""
"""In place of a locale: what is heard where a language has no recording of its own."""
SUFFIXES = (*KINDS["sound"].extensions, ".flac", ".aac", ".aif", ".aiff", ".oga", ".wma")
_NAMED_ID = re.compile(rf"(?<![0-9a-z]){ID}(?![0-9a-z])")
_LOCALE_FOLDER = re.compile(r"[a-z]{2}(?:[-_].+)?")
_FINGERPRINT_LENGTH = 16


@frozen
class Clip:
    path: str
    """Relative to the project."""
    locale: str
    name: str
    """Relative to its locale's folder."""


@frozen
class Sound:
    fingerprint: str
    seconds: float
    fault: str
    """Why Godot cannot play it, if it cannot."""


def record_path(files: Files) -> Path:
    return files.place(f"{_voice_folder(files)}/takes.csv")


def _voice_folder(files: Files) -> str:
    wanted = posixpath.join(files.base, FOLDER)
    return files.resolve(wanted) or wanted


def find_clips(files: Files) -> list[Clip]:
    folder, clips = _voice_folder(files), []
    for path in files.walk(folder, SUFFIXES):
        name = path[len(folder) + 1 :]
        first, _, rest = name.partition("/")
        locale = _locale_of(first, files) if rest else DEFAULT
        clips.append(Clip(path, locale, rest if locale else name))
    return clips


def id_in(name: str) -> str:
    found = _NAMED_ID.search(posixpath.basename(name).lower())
    return found[0] if found else ""


def _locale_of(folder: str, files: Files) -> str:
    """An actor may be called `Bo` or `ann`, so not all that could be a locale is one."""
    try:
        code = locale_code(folder)
    except KagpyError:
        return DEFAULT
    return code if _LOCALE_FOLDER.fullmatch(folder) or files.file(f"locale/{code}.po") else DEFAULT


class Sounds:
    """Each file is read only once, until it changes."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._memo = FileMemo("voice", self._root)

    def of(self, clip: Clip) -> Sound:
        fingerprint, seconds, fault = self._memo.get(self._root / clip.path, _examine)
        return Sound(fingerprint, float(seconds), fault)

    def remember(self) -> None:
        self._memo.save()


def _examine(path: Path) -> list[str]:
    from tinytag import TinyTag, TinyTagException

    fingerprint, found = digest_of(path)[:_FINGERPRINT_LENGTH], formats.identify(path)
    if found not in formats.SOUNDS:
        return [fingerprint, "0", f"Godot cannot load it: it is {found}"]
    if path.suffix.lower() != found:
        return [fingerprint, "0", f"its name must end in {found}"]
    try:
        seconds = TinyTag.get(path, tags=False).duration
    except TinyTagException:
        seconds = None
    return [fingerprint, str(seconds or 0), "" if seconds else "it is damaged or empty"]
