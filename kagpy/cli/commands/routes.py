"""`kagpy routes`."""

import sys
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
from kagpy.errors import printable


@click.command()
@path_argument
@dialect_option
@start_option
@states_option
@seconds_option
@format_option
@click.option("--all", "lists_all", is_flag=True, help="Do not shorten long lists.")
@click.option("--strict", is_flag=True, help="Exit 1 unless every route ends and all is shown.")
@click.option("--record", is_flag=True, help="Write a playthrough to each ending, for `test`.")
def routes(
    path: Path,
    dialect: str | None,
    start: str,
    states: int,
    seconds: float,
    style: str,
    lists_all: bool,
    strict: bool,
    record: bool,
) -> None:
    """Try every route. The exit status is 1 if one reaches an error."""
    from kagpy.routes.playthroughs.recording import save_playthrough
    from kagpy.routes.wording import json_report, text_report

    compilation = compile_story(path, dialect, start)
    report = explore_story(compilation.story, states, seconds)
    click.echo(json_report(report) if style == "json" else text_report(report, lists_all))
    for ending in report.endings if record else ():
        if ending.route:
            written = save_playthrough(compilation, ending.route, start)
            click.echo(printable(f"Recorded as {written}"), err=True)
    sys.exit(not report.is_flawless if strict else report.has_error)
