"""`kagpy new`."""

from pathlib import Path

import click

from kagpy.errors import printable


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a project in FOLDER, with a short story to build on."""
    import shlex

    from kagpy.cli.starter import copy_starter

    copy_starter(folder)
    script, command = folder / "scenario" / "first.ks", f"kagpy play {shlex.quote(str(folder))}"
    click.echo(printable(f"Made {folder}. Edit {script}, then: {command}"))
