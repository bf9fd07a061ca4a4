"""`kagpy new`."""

from pathlib import Path

import click

from kagpy.errors import KagpyError, printable


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a project in FOLDER, with a short story to build on."""
    import json
    import shlex
    import shutil

    from kagpy.resources import STARTER

    if folder.exists() and not (
        folder.is_dir() and all(p.name in (".git", ".DS_Store") for p in folder.iterdir())
    ):
        raise KagpyError(f"{folder} already exists, and is not an empty folder")
    shutil.copytree(
        STARTER,
        folder,
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )
    # Godot keeps a game's saves under its title, so each story needs its own.
    title = "".join(filter(str.isprintable, folder.resolve().name))
    settings = folder / "kagpy.toml"
    text = settings.read_text("utf-8").replace('"Hello"', json.dumps(title, ensure_ascii=False))
    settings.write_bytes(text.encode())
    for catalog in (folder / "locale").glob("*.po"):
        _retitle(catalog, title)
    (folder / ".gitattributes").write_bytes(b"kagpy.ids merge=union\n")
    script, command = folder / "scenario" / "first.ks", f"kagpy play {shlex.quote(str(folder))}"
    click.echo(printable(f"Made {folder}. Edit {script}, then: {command}"))


def _retitle(catalog: Path, title: str) -> None:
    """The starter's title has a translation, which the new one takes over as it is."""
    import re

    from kagpy.localization.po import escaped

    quoted = f'"{escaped(title)}"'
    text = catalog.read_text("utf-8").replace("Version: Hello", f"Version: {escaped(title)}")
    text = re.sub('msgid "Hello"\nmsgstr .*', lambda _: f"msgid {quoted}\nmsgstr {quoted}", text)
    catalog.write_bytes(text.encode())
