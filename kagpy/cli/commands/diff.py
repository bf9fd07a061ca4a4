"""`kagpy diff`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import compile_story, path_argument, say


@click.command()
@click.argument("name")
@path_argument
@click.option("--all", "with_exact", is_flag=True, help="List those that stay exact too.")
def diff(name: str, path: Path, with_exact: bool) -> None:
    """Tell what the edits since release NAME do to its saves.

    Each save point stays exact, migrates or breaks, and the exit status is 1 if one breaks. It also
    counts the translations and recordings that need work.
    """
    from kagpy.cli.messages import show_diagnostics
    from kagpy.cli.standing import unfinished_work
    from kagpy.compiler.ids import CODES
    from kagpy.compiler.ids.changes import BREAKS, Changes
    from kagpy.compiler.ids.releases import read_release, save_points

    compilation = compile_story(path)
    story, released = compilation.story, read_release(compilation.project.files, name)
    show_diagnostics((it for it in compilation.diagnostics if it.code in CODES), compilation.root)
    if compilation.errors:
        click.echo("The story has errors, which may skew this report. See `kagpy check`.", err=True)
    changes = Changes(story, released, save_points(story, compilation.ids.scripts))
    say([*changes.lines(name, with_exact), *unfinished_work(compilation)])
    sys.exit(changes.counts[BREAKS] > 0)
