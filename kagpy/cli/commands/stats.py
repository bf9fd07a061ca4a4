"""`kagpy stats`."""

from pathlib import Path

import click

from kagpy.cli.searching import explore_story, seconds_option, states_option
from kagpy.cli.shared import (
    compile_story,
    dialect_option,
    format_option,
    path_argument,
    start_option,
)


@click.command()
@path_argument
@dialect_option
@start_option
@states_option
@seconds_option
@format_option
@click.option(
    "--wpm", type=click.IntRange(1), default=200, show_default=True, help="Words read a minute."
)
@click.option(
    "--cpm",
    type=click.IntRange(1),
    default=400,
    show_default=True,
    help="CJK characters read a minute.",
)
def stats(
    path: Path,
    dialect: str | None,
    start: str,
    states: int,
    seconds: float,
    style: str,
    wpm: int,
    cpm: int,
) -> None:
    """Count lines, words and reading time, by speaker and route."""
    from kagpy.routes.stats.counting import Speed
    from kagpy.routes.stats.tables import Tables

    story = compile_story(path, dialect, start).story
    tables = Tables(story, explore_story(story, states, seconds), Speed(wpm, cpm))
    click.echo(tables.as_json() if style == "json" else tables.as_text())
