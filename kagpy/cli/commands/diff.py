"""`kagpy diff`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, path_argument
from kagpy.errors import printable


@click.command()
@click.argument("name")
@path_argument
@dialect_option
@click.option("--all", "with_exact", is_flag=True, help="List those that stay exact too.")
def diff(name: str, path: Path, dialect: str | None, with_exact: bool) -> None:
    """Tell which save points of release NAME stay exact, migrate or break.

    It also counts the translations and recordings that need work. The exit status is 1 if a save
    point breaks.
    """
    from kagpy.cli.messages import describe
    from kagpy.cli.standing import unfinished_work
    from kagpy.compiler.ids import CODES
    from kagpy.compiler.ids.changes import BREAKS, Changes
    from kagpy.compiler.ids.releases import read_release, save_points

    compilation = compile_story(path, dialect)
    story, released = compilation.story, read_release(compilation.project.files, name)
    for diagnostic in compilation.diagnostics:
        if diagnostic.code in CODES:
            click.echo(describe(diagnostic, compilation.root), err=True)
    if compilation.errors:
        click.echo("The story has errors, which may skew this report. See `kagpy check`.", err=True)
    changes = Changes(story, released, save_points(story, compilation.ids.scripts))
    lines = [*changes.lines(name, with_exact), *unfinished_work(compilation)]
    click.echo("\n".join(map(printable, lines)))
    sys.exit(changes.counts[BREAKS] > 0)
