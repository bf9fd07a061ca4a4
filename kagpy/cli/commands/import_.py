"""`kagpy import`."""

from pathlib import Path

import click

from kagpy.errors import printable


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", "folder", required=True, metavar="DIR", type=click.Path(path_type=Path),
    help="The new project's folder. It must be empty, or not exist.",
)  # fmt: skip
def import_(files: tuple[Path, ...], folder: Path) -> None:
    """Make a project of a Yarn Spinner or Twine story.

    FILES are the story's .yarn files or its Twee files, or folders that hold them.
    For Yarn, add the strings files and the recordings, or give the .yarnproject file.
    """
    import shlex

    from kagpy.importers import import_story

    notes = import_story(files, folder)
    for note in notes:
        click.echo(printable(str(note)))
    if notes:
        click.echo(f"Not carried over: {len(notes)}. Look for TODO in the scripts.")
    click.echo(printable(f"Made {folder}. Next: kagpy play {shlex.quote(str(folder))}"))
