"""Finds a project's files by the names that scripts give them, and reads them."""

import errno
import os
import posixpath
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.runtime.functions import lower_ascii

MAX_TEXT_BYTES = 64 * 2**20
UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_MAX_DEPTH = 12
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".svg", ".gif", ".tga", ".tlg", ".dib")
_SOUNDS = (".wav", ".ogg", ".mp3", ".opus", ".m4a", ".tcw", ".mid")
_PLAYABLE = {
    ".tlg": ".png",
    **dict.fromkeys((".m4a", ".opus", ".tcw", ".mid"), ".ogg"),
    **dict.fromkeys((".webm", ".mp4", ".mpg", ".mpeg", ".wmv", ".avi"), ".ogv"),
}
"""For a format that Godot cannot read, the one whose file of the same name is taken instead."""
_SEARCH_PATH = (
    "system", "image", "scenario", "bgimage", "fgimage", "bgm", "sound", "rule", "others", "video",
)  # fmt: skip


@frozen
class Kind:
    noun: str
    folder: str
    extensions: tuple[str, ...]


KINDS = {
    "script": Kind("script", "scenario", (".ks",)),
    "background": Kind("picture", "bgimage", _PICTURES),
    "sprite": Kind("picture", "fgimage", _PICTURES),
    "picture": Kind("picture", "image", _PICTURES),
    "music": Kind("sound", "bgm", _SOUNDS),
    "sound": Kind("sound", "sound", _SOUNDS),
    "video": Kind("video", "video", (".ogv", ".webm", ".mp4", ".mpg", ".mpeg", ".wmv", ".avi")),
}
_EXTENSIONS = {kind.noun: kind.extensions for kind in KINDS.values()}


def kind_of(noun: str, folder: str) -> Kind:
    return Kind(noun, folder, _EXTENSIONS[noun])


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _inside(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _playable_twin(path: str) -> str:
    stem, extension = posixpath.splitext(path)
    return stem + _PLAYABLE.get(extension.lower(), extension)


def bytes_of(path: Path, most: int = MAX_TEXT_BYTES) -> bytes:
    """A pipe or a device might never come to its end."""
    status = path.stat()
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        raise OSError(errno.EINVAL, "it is not an ordinary file", str(path))
    if status.st_size > most:
        raise OSError(errno.EFBIG, f"it is larger than {most // 2**20} MB", str(path))
    return path.read_bytes()


def text_of(data: bytes, encodings: tuple[str, ...]) -> tuple[str, str]:
    """Return the text, and the encoding that it was read in."""
    try:
        text, encoding = _decoded(data, encodings)
    except UnicodeError:
        raise KagpyError(f"it is not text in any of {', '.join(encodings)}") from None
    if "\0" in text:
        raise KagpyError("it holds a NUL character, so it is not a text file")
    return text.removeprefix("\ufeff"), encoding


def _decoded(data: bytes, encodings: tuple[str, ...]) -> tuple[str, str]:
    """Valid UTF-8 leaves nothing to guess, unless it has the marks of UTF-16 or ISO-2022."""
    if "utf-8" in encodings and b"\0" not in data and b"\x1b" not in data:
        with suppress(UnicodeError):
            return data.decode(), "utf-8"
    import chardet

    guess = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        include_encodings=encodings,
        compat_names=False,
        no_match_encoding=next((e for e in encodings if e not in UNICODE), encodings[0]),
        empty_input_encoding=encodings[0],
    )
    encoding = guess["encoding"] or encodings[0]
    return data.decode(encoding), encoding


class Files:
    """Paths are relative to the root, with `/`. Folders are listed only when they are needed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.base = ""
        """The folder that holds `scenario/` and the assets' folders."""
        self.searches = True
        """Whether a name is tried in other folders than its kind's."""
        self.searches_all = False
        """Whether it is tried even in folders with no meaning, as a game may add any."""
        self._real_root = root.resolve()
        self._listings: dict[str, dict[str, list[str]]] = {}
        self._folders: set[str] = {""}
        self._unreadable: dict[str, str] = {}
        self._trees: dict[str, list[str]] = {}
        self._tables: dict[Kind, dict[str, str]] = {}
        self._found: dict[tuple[str, Kind], str | None] = {}

    def resolve(self, path: str) -> str | None:
        """The file or folder at a path, in any letter case. Nothing outside the root is found."""
        found = ""
        for part in posixpath.normpath(path.replace("\\", "/")).split("/"):
            if part != ".":
                names = self._listing(found).get(_folded(part))
                if not names:
                    return None
                found = _inside(found, part if part in names else names[0])
        return found

    def file(self, path: str) -> str | None:
        found = self.resolve(path)
        return None if found in self._folders else found

    def place(self, path: str) -> Path:
        """Where a file or folder that kagpy itself keeps in the project is, or will be."""
        found = Path(self.resolve(path) or path)
        for way in (self.root / part for part in (found, *found.parents[:-1])):
            if way.is_symlink() and not self._leads_to_own_file(way):
                raise KagpyError(f"{way}: this link leads to no file of the project. Remove it.")
        return self.root / found

    def require_readable(self, folder: str) -> None:
        """What is in it would else be left out without a word."""
        self._listing(folder)
        if reason := self._unreadable.get(folder):
            raise KagpyError(f"{self.root / folder}: cannot be read: {reason}")

    def find(self, name: str, kind: Kind) -> str | None:
        if (name, kind) not in self._found:
            files = (self.file(path) for path in self._candidates(name, kind))
            usable = (f for f in files if f and f.lower().endswith(kind.extensions))
            self._found[name, kind] = next(usable, None)
        return self._found[name, kind]

    def finds_as(self, earlier: Files) -> bool:
        """Whether each name that was looked up earlier still leads where it did.

        Another thread may be looking up more.
        """
        return all(self.find(*sought) == path for sought, path in [*earlier._found.items()])

    def table(self, kind: Kind) -> dict[str, str]:
        """Every spelling that `find` knows, for names that are computed while the story plays."""
        if kind not in self._tables:
            self._tables[kind] = self._spellings(kind)
        return self._tables[kind]

    def _spellings(self, kind: Kind) -> dict[str, str]:
        table: dict[str, str] = {}
        for folder in self._search_folders(kind):
            paths = list(self.walk(folder, kind.extensions, self._is_deep(folder, kind)))
            paths.sort(key=lambda path: kind.extensions.index("." + path.lower().split(".")[-1]))
            for path in paths:
                stored = lower_ascii(path[len(folder) :].lstrip("/"))
                playable = self.file(_playable_twin(path)) or path
                # macOS stores が as か and a mark, but nobody types it so.
                for name in (stored, lower_ascii(unicodedata.normalize("NFC", stored))):
                    table.setdefault(name, playable)
                    table.setdefault(name.rpartition(".")[0], playable)
        return dict(sorted(table.items()))

    def walk(self, folder: str, extensions: tuple[str, ...], deep: bool = True) -> Iterator[str]:
        for place in self._tree(folder) if deep else [folder]:
            if folder not in ("", self.base):  # These may hold anything, such as `lost+found`.
                self.require_readable(place)
            for names in self._listing(place).values():
                paths = (_inside(place, name) for name in names)
                yield from (
                    path
                    for path in paths
                    if path not in self._folders and path.lower().endswith(extensions)
                )

    def read(self, path: str, encodings: tuple[str, ...]) -> tuple[str, str]:
        """Return the text of a file, and the encoding that it was read in."""
        return text_of(self.read_bytes(path), encodings)

    def read_bytes(self, path: str) -> bytes:
        try:
            return bytes_of(self.root / path)
        except OSError as error:
            raise KagpyError(error.strerror or str(error)) from None

    def _candidates(self, name: str, kind: Kind) -> Iterator[str]:
        name = name.replace("\\", "/")
        spellings = [name, posixpath.basename(name)] if self.searches else [name]
        for spelling in dict.fromkeys(spellings):
            way, name = posixpath.split(spelling)
            endings = [name + extension for extension in ("", *kind.extensions)]
            names = {n: _folded(n) for ending in endings for n in (_playable_twin(ending), ending)}
            for folder in self._search_folders(kind):
                place = self.resolve(posixpath.join(folder, way)) if way else folder
                if place is not None and place in self._folders:
                    listing = self._listing(place)
                    yield from (_inside(place, n) for n in names if names[n] in listing)

    def _search_folders(self, kind: Kind) -> Iterator[str]:
        names = [kind.folder, "", *_SEARCH_PATH] if self.searches else [kind.folder]
        if kind.noun == "script":
            names.append("")
        for name in dict.fromkeys(names):
            if (folder := self.resolve(posixpath.join(self.base, name))) in self._folders:
                yield folder or ""
        if self.searches_all:
            yield from self._tree(self.base)

    def _is_deep(self, folder: str, kind: Kind) -> bool:
        """A lone script's folder may be anyone's home: what lies beneath is not the project's."""
        return folder != self.base or self.searches_all or kind.folder == "."

    def _tree(self, folder: str) -> list[str]:
        if folder not in self._trees:
            tree = self._trees[folder] = [folder]
            for names in self._listing(folder).values() if folder.count("/") < _MAX_DEPTH else ():
                for path in (_inside(folder, name) for name in names):
                    if path in self._folders and not self.file(f"{path}/project.godot"):
                        tree += self._tree(path)
        return self._trees[folder]

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing: dict[str, list[str]] = {}
            for entry in self._entries(folder):
                listing.setdefault(_folded(entry.name), []).append(entry.name)
                if entry.is_dir():
                    self._folders.add(_inside(folder, entry.name))
            self._listings[folder] = listing  # Only when whole: the language server has threads.
        return self._listings[folder]

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self.root / folder) as entries:
                return sorted(filter(self._is_usable, entries), key=lambda entry: entry.name)
        except OSError as error:
            if isinstance(error, PermissionError):
                self._unreadable[folder] = str(error.strerror)
            return []

    def _is_usable(self, entry: os.DirEntry[str]) -> bool:
        if entry.name.startswith(".") or not entry.name.replace("\u3000", "").isprintable():
            return False
        if entry.is_symlink():
            return self._leads_to_own_file(Path(entry.path))
        return entry.is_dir() or entry.is_file()

    def _leads_to_own_file(self, link: Path) -> bool:
        """A link must not bring a private file, such as `.git/config`, into an export."""
        real = Path(os.path.realpath(link))
        if not real.is_relative_to(self._real_root):
            return False
        is_hidden = any(part[0] == "." for part in real.relative_to(self._real_root).parts)
        return not is_hidden and real.is_file()
