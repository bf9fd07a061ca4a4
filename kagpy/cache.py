"""Keeps what is slow to work out, in the user's cache. Without one, kagpy is only slower."""

import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
import platformdirs

_LAYOUT = "exports-3"
"""Raise the number when the same key would give another entry."""
_DAY = 24 * 3600
_KEPT_DAYS = 30
_SETTLING_SECONDS = 2
"""File times are this coarse on some disks, so a newer file could change again unnoticed."""


def entry(*key: object, suffix: str = "") -> Path:
    """Where the file or folder for a key belongs. Asking keeps it from being cleared out."""
    path = _folder() / hashlib.sha256(ascii(key).encode()).hexdigest()[:32]
    path = path.with_suffix(suffix)
    with suppress(OSError):
        if time.time() - path.stat().st_mtime > _DAY:
            os.utime(path)
    return path


def cached(make: Callable[[], bytes], *key: object) -> bytes | Path:
    """The file that holds what `make` gives or, if there can be none, the bytes themselves."""
    path, checksum = entry(*key), entry(*key, suffix=".crc")
    with suppress(OSError):
        if checksum.read_bytes() == _checksum(path.read_bytes()):
            return path
    data = make()
    return path if store(path, data) and store(checksum, _checksum(data)) else data


def _checksum(data: bytes) -> bytes:
    """A power cut may leave a file short or blank, and it must not reach a game so."""
    return zlib.crc32(data).to_bytes(4)


def clear_out_old_entries() -> None:
    with suppress(OSError), os.scandir(_folder()) as entries:
        for old in (e for e in entries if time.time() - e.stat().st_mtime > _KEPT_DAYS * _DAY):
            (shutil.rmtree if old.is_dir() else os.unlink)(old.path)


def make_room(folder: Path, most_folders: int, most_bytes: int) -> None:
    """Of the other folders with this one's suffix, remove the longest unused that are too much."""
    with suppress(OSError):
        others = [other for other in folder.parent.glob(f"*{folder.suffix}") if other != folder]
        others.sort(key=lambda other: -other.stat().st_mtime)
        for number, other in enumerate([folder, *others]):
            most_bytes -= sum(file.stat().st_size for file in os.scandir(other))
            if number and (number >= most_folders or most_bytes < 0):
                shutil.rmtree(other, ignore_errors=True)


class FileMemo:
    """A fact about each of some files, which is remembered until the file changes."""

    def __init__(self, *key: object) -> None:
        self._path = entry(*key)
        self._before: dict[str, list[Any]] = {}
        self._now: dict[str, list[Any]] = {}
        with suppress(OSError, orjson.JSONDecodeError):
            self._before = orjson.loads(self._path.read_bytes())

    def get[Fact](self, path: Path, learn: Callable[[Path], Fact]) -> Fact:
        """A fact must be plain JSON, with lists and no tuples."""
        name, status = ascii(str(path)), path.stat()
        known, signature = self._before.get(name, [None]), signature_of(status)
        fact: Fact = known[1] if known[0] == signature else learn(path)
        if known[0] == signature or time.time() - status.st_mtime > _SETTLING_SECONDS:
            self._now[name] = [signature, fact]
        return fact

    def put(self, path: Path, fact: object) -> None:
        """Remember a fact about a file that we have just written."""
        self._now[ascii(str(path))] = [signature_of(path.stat()), fact]

    def save(self) -> None:
        if self._now != self._before:
            store(self._path, orjson.dumps(self._now))


def signature_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _folder() -> Path:
    return Path(os.environ.get("KAGPY_CACHE") or platformdirs.user_cache_dir("kagpy"), _LAYOUT)


def store(path: Path, *pieces: bytes | memoryview) -> bool:
    partial = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.writelines(pieces)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        return False
    return True
