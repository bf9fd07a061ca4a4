"""Stored files that survive a kill or a full disk."""

import os
from pathlib import Path

from kagpy.runtime import save_file


def write_whole(path: Path, data: bytes, aside: Path | None = None) -> None:
    """Whenever this is cut short, all of the old data or all of the new is there.

    The old may be at `aside`, to which it moves if that is given.
    """
    # An author may have a `ja.po.new` of their own.
    staged = path.with_name(f"{path.name.removesuffix('.kagpy')}.kagpy.new")
    try:
        staged.unlink(missing_ok=True)  # If it is a link, it must not be written through.
        with staged.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if aside:
            path.replace(aside)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def read_whole(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(save_file.MAX_BYTES + 1)


def replace(path: Path, data: bytes) -> None:
    """What is replaced becomes the backup. If it is damaged, it is set aside instead."""
    path.parent.mkdir(parents=True, exist_ok=True)
    old = read_whole(path) if path.exists() else b""
    if old != data:
        aside = backup_of(path) if save_file.is_intact(old) else Path(f"{path}.damaged")
        write_whole(path, data, aside if old else None)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def latest(path: Path) -> Path:
    """A kill between the two steps of `replace` leaves only the backup."""
    return path if path.exists() else backup_of(path)
