"""`kagpy new`."""

from pathlib import Path

import click

from kagpy.errors import KagpyError


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a project in FOLDER, with a short story to build on."""
    import shutil

    from kagpy.resources import STARTER

    if folder.exists() and not (
        folder.is_dir() and all(p.name == ".git" for p in folder.iterdir())
    ):
        raise KagpyError(f"{folder} already exists, and is not an empty folder")
    shutil.copytree(STARTER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    click.echo(f"Made {folder}. Edit {folder / 'scenario' / 'first.ks'}, then: kagpy play {folder}")
