"""Finds the fonts of a project, and the installed ones that a game may ship."""

import os
import posixpath
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from kagpy.cache import FileMemo
from kagpy.compiler.files import Files
from kagpy.godot.progress import Progress, counted
from kagpy.story.model import Json

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_TEXT_FOLDERS = ("fonts", "font", "data/fonts", "data/font")
_OTHER_FOLDERS = ("others", "data/others")
_LICENSE_FILE = re.compile(r"(ofl|licen[cs]e|copying)[^/]*$", re.IGNORECASE)
_REGION_WORDS = {
    "JP": ("JP", "J", "Japanese"),
    "KR": ("KR", "K", "Korean"),
    "SC": ("SC", "CN"),
    "TC": ("TC", "TW", "HK"),
}


@frozen
class Face:
    """One font of a file. `facts` is what `tables.describe` found."""

    path: Path
    facts: Json

    @property
    def family(self) -> str:
        return str(self.facts["family"])

    @property
    def names(self) -> list[str]:
        """What `[font face=...]` may call it."""
        return sorted({name.lower() for name in (self.path.stem, *self.facts["names"])})

    @property
    def identity(self) -> tuple[str, int]:
        return self.facts["digest"], self.facts["number"]

    def having(self, characters: set[str]) -> set[str]:
        from kagpy.godot.fonts.tables import having

        return having(self.path, self.facts["number"], characters)

    def rank(self, region: str) -> tuple[int, int]:
        """The least for the regular weight of the region's own design."""
        words, local = self.family.split(), _REGION_WORDS.get(region, ())
        foreignness = next((n for n, word in enumerate(local) if word in words), len(local))
        return foreignness, self.facts["irregularity"]


@frozen
class OwnFonts:
    text: list[Face]
    """Those that stand directly in the fonts folder, best first."""
    named: list[Face]
    """Those and all others, which `[font face=...]` may ask for."""
    licenses: list[Path]
    unreadable: list[str]


def own_fonts(root: Path, region: str) -> OwnFonts:
    files = Files(root)
    text_folders = set(filter(None, map(files.resolve, _TEXT_FOLDERS)))
    folders = sorted(text_folders.union(filter(None, map(files.resolve, _OTHER_FOLDERS))))
    names = [name for folder in folders for name in files.walk(folder, _SUFFIXES)]
    faces = _faces_in([root / name for name in names], root) if names else []
    faces.sort(key=lambda face: face.rank(region))
    homes = sorted({posixpath.dirname(name) for name in names})
    beside = [name for home in homes for name in files.walk(home, ("",), deep=False)]
    return OwnFonts(
        text=[face for face in faces if any(face.path.parent == root / f for f in text_folders)],
        named=faces,
        licenses=[root / name for name in beside if _is_license(name)],
        unreadable=[name for name in names if all(face.path != root / name for face in faces)],
    )


def open_fonts(region: str, progress: Progress) -> list[Face]:
    """The installed fonts that name an open licence, with the plain sans-serif ones first."""
    paths = sorted(
        Path(place, name)
        for folder in _font_folders()
        for place, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith(_SUFFIXES) and Path(place, name).is_file()
    )
    faces = _faces_in(counted(progress, "Looking for a font", paths), "installed")

    def rank(face: Face) -> tuple[object, ...]:
        words = face.family.split()
        is_plain = "Mono" not in words and any(word in words for word in ("Sans", "Gothic"))
        return *face.rank(region), not is_plain, face.family

    return sorted((face for face in faces if face.facts["license"]), key=rank)


def _is_license(name: str) -> bool:
    return bool(_LICENSE_FILE.search(name)) and not name.lower().endswith(_SUFFIXES)


def _faces_in(paths: Iterable[Path], memo_key: object) -> list[Face]:
    def describe(path: Path) -> list[Json]:
        from kagpy.godot.fonts import tables

        return tables.describe(path)

    memo = FileMemo("fonts", memo_key)
    faces = [Face(path, facts) for path in paths for facts in memo.get(path, describe)]
    memo.save()
    return faces


def _font_folders() -> list[str]:
    if (chosen := os.environ.get("KAGPY_FONT_PATH")) is not None:
        return list(filter(None, chosen.split(os.pathsep)))
    home, setting = Path.home(), os.environ.get
    if sys.platform == "win32":
        return [f"{setting('WINDIR')}/Fonts", f"{setting('LOCALAPPDATA')}/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [f"{base}/Library/Fonts" for base in (home, "", "/System")]
    shares = [setting("XDG_DATA_HOME") or f"{home}/.local/share"]
    shares += (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [f"{home}/.fonts", *(f"{share}/fonts" for share in dict.fromkeys(shares))]
