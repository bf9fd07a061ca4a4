"""`kagpy release`."""

from pathlib import Path

import click

from kagpy.cli.shared import compile_story, path_argument, say
from kagpy.errors import printable


@click.command()
@click.argument("name")
@path_argument
@click.option("--draft", is_flag=True, help="Record a story that has errors.")
@click.option("--force", is_flag=True, help="Replace the record of that name.")
def release(name: str, path: Path, draft: bool, force: bool) -> None:
    """Record the story as shipped under NAME, for `kagpy diff`."""
    from kagpy.cli.messages import show_diagnostics
    from kagpy.cli.standing import unfinished_work
    from kagpy.exporting import doubt_notes, release_project

    compilation = compile_story(path)
    show_diagnostics(() if draft else compilation.errors, compilation.root)
    record = release_project(compilation, name, draft=draft, replace=force)
    say(doubt_notes(compilation) + unfinished_work(compilation), err=True)
    click.echo(printable(f"Recorded {record}. Commit it, with {compilation.ids.path}."))
