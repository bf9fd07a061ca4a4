"""What each command that makes a project does alike."""

from pathlib import Path

from kagpy.errors import KagpyError

NOT_WORK = (".git", ".DS_Store")


def require_vacant(folder: Path) -> None:
    is_vacant = folder.is_dir() and all(path.name in NOT_WORK for path in folder.iterdir())
    if (folder.exists() or folder.is_symlink()) and not is_vacant:
        raise KagpyError(f"{folder} already exists, and is not an empty folder")


def write_git_attributes(folder: Path) -> None:
    (folder / ".gitattributes").write_bytes(b"kagpy.ids merge=union\n")
