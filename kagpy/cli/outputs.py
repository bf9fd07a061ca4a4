"""Guards the file that an option names, since a slip of the shell may name a script."""

from pathlib import Path

from kagpy.errors import KagpyError


def check_replaceable(path: Path, opening: str, noun: str) -> None:
    """Only an empty file may be written over, or one that begins as the new one will."""
    if not (path.is_symlink() or path.exists()):
        return
    if path.is_file() and not path.is_symlink():
        with path.open("rb") as file:
            if file.read(len(opening)) in (b"", opening.encode()):
                return
    raise KagpyError(f"{path} is not {noun}, and is left alone")
