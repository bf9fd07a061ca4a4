"""Prints the tables of docs/speed.md: `python -m tests.benchmarks`."""

from compileall import compile_dir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import kagpy
from kagpy.errors import KagpyError
from tests.benchmarks import budgets, calls, growth, race
from tools.make_story import MAX_LINES, MIN_LINES

TABLES = {"peers": race, "growth": growth, "calls": calls, "budgets": budgets}


@click.command()
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option(
    "--lines",
    "sizes",
    type=click.IntRange(MIN_LINES, MAX_LINES),
    multiple=True,
    default=(1_000, 10_000, 100_000),
    show_default=True,
    help="Spoken lines in the story. Give it once for each size.",
)
@click.option(
    "--repeats",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="Runs of each measure, of which the fastest counts.",
)
@click.option("--inkjs/--no-inkjs", default=True, help="Install inkjs with npm, and time it too.")
@click.option(
    "--dialogue-manager",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of Dialogue Manager 4, to time too.",
)
def main(tables, **options):
    """Time kagpy, and print the TABLES named, or all of them."""
    # As pip does. Under PYTHONDONTWRITEBYTECODE, each command would compile kagpy's source anew.
    compile_dir(Path(kagpy.__file__).parent, quiet=1)
    for name in tables or TABLES:
        head = TABLES[name].HEAD
        click.echo(f"\n| {' | '.join(head)} |\n|---{'|--:' * (len(head) - 1)}|")
        with TemporaryDirectory(prefix="kagpy-bench-") as folder:
            try:
                for row in TABLES[name].rows(Path(folder), race.Options(**options)):
                    click.echo(f"| {' | '.join(row)} |")
            except KagpyError as error:
                raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
