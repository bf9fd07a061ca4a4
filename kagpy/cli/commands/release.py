"""`kagpy release`."""

from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, path_argument
from kagpy.errors import printable


@click.command()
@click.argument("name")
@path_argument
@dialect_option
@click.option("--draft", is_flag=True, help="Record a story that has errors.")
@click.option("--force", is_flag=True, help="Replace the record of that name.")
def release(name: str, path: Path, dialect: str | None, draft: bool, force: bool) -> None:
    """Record the story as shipped under NAME, for `kagpy diff`."""
    from kagpy.cli.messages import describe
    from kagpy.cli.standing import unfinished_work
    from kagpy.exporting import doubt_notes, release_project

    compilation = compile_story(path, dialect)
    for error in () if draft else compilation.errors:
        click.echo(describe(error, compilation.root), err=True)
    record = release_project(compilation, name, draft=draft, replace=force)
    for note in doubt_notes(compilation) + unfinished_work(compilation):
        click.echo(printable(note), err=True)
    click.echo(printable(f"Recorded {record}. Commit it, with {compilation.ids.path}."))
