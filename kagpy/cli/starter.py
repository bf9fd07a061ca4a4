"""Copies the starter project, under a title of its own."""

import json
import re
import shutil
from pathlib import Path

from kagpy.errors import KagpyError
from kagpy.localization.po import escaped
from kagpy.resources import STARTER


def copy_starter(folder: Path) -> None:
    if folder.exists() and not (
        folder.is_dir() and all(p.name in (".git", ".DS_Store") for p in folder.iterdir())
    ):
        raise KagpyError(f"{folder} already exists, and is not an empty folder")
    shutil.copytree(STARTER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    # Godot keeps a game's saves under its title, so each story needs its own.
    title = "".join(filter(str.isprintable, folder.resolve().name))
    settings = folder / "kagpy.toml"
    text = settings.read_text("utf-8").replace('"Hello"', json.dumps(title, ensure_ascii=False))
    settings.write_bytes(text.encode())
    for catalog in (folder / "locale").glob("*.po"):
        _retitle(catalog, title)
    (folder / ".gitattributes").write_bytes(b"kagpy.ids merge=union\n")


def _retitle(catalog: Path, title: str) -> None:
    """The starter's title has a translation, which the new one takes over as it is."""
    quoted = f'"{escaped(title)}"'
    text = catalog.read_text("utf-8").replace("Version: Hello", f"Version: {escaped(title)}")
    text = re.sub('msgid "Hello"\nmsgstr .*', lambda _: f"msgid {quoted}\nmsgstr {quoted}", text)
    catalog.write_bytes(text.encode())
