"""Stored files that survive a kill or a full disk."""

import os
from pathlib import Path

from kagpy.runtime import save_file


def write_whole(path: Path, data: bytes) -> None:
    """Whenever this is cut short, the path holds all of the old data or all of the new."""
    staged = path.with_name(f"{path.name}.new")
    try:
        with staged.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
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
    if old == data:
        return
    if old:
        damaged = path.with_name(f"{path.name}.damaged")
        write_whole(backup_of(path) if save_file.is_intact(old) else damaged, old)
    write_whole(path, data)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def latest(path: Path) -> Path:
    """On Windows, Godot replaces a file in two steps. A kill between them leaves the backup."""
    return path if path.exists() else backup_of(path)
