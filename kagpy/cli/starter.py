"""Copies the starter project, under a title of its own."""

import json
import re
import shutil
from pathlib import Path

from kagpy.localization.po import escaped
from kagpy.resources import STARTER
from kagpy.scaffold import require_vacant, write_git_attributes


def copy_starter(folder: Path) -> None:
    require_vacant(folder)
    shutil.copytree(STARTER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    # Godot keeps a game's saves under its title, so each story needs its own.
    title = "".join(filter(str.isprintable, folder.resolve().name))
    settings = folder / "kagpy.toml"
    text = settings.read_text("utf-8").replace('"Hello"', json.dumps(title, ensure_ascii=False))
    settings.write_bytes(text.encode())
    for catalog in (folder / "locale").glob("*.po"):
        _retitle(catalog, title)
    write_git_attributes(folder)


def _retitle(catalog: Path, title: str) -> None:
    """The starter's title has a translation, which the new one takes over as it is."""
    quoted = f'"{escaped(title)}"'
    text = catalog.read_text("utf-8").replace("Version: Hello", f"Version: {escaped(title)}")
    text = re.sub('msgid "Hello"\nmsgstr .*', lambda _: f"msgid {quoted}\nmsgstr {quoted}", text)
    catalog.write_bytes(text.encode())
