"""Finds the project that a file belongs to."""

from pathlib import Path

from kagpy.compiler.files import Files
from kagpy.compiler.settings import SETTINGS_FILE


def project_of(file: Path) -> Path:
    """The nearest folder above with settings or a first script; else the file, as a lone script."""
    for folder in file.absolute().parents:
        files = Files(folder)
        if files.file(SETTINGS_FILE):
            return folder
        if files.file("first.ks") and folder.name.lower() != "scenario":
            return folder
        if files.file("scenario/first.ks"):
            has_settings_above = folder.name.lower() == "data" and Files(folder.parent).file(
                SETTINGS_FILE
            )
            return folder.parent if has_settings_above else folder
    return file
