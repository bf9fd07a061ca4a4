"""The options and the progress line of the commands that search a story's routes."""

import sys
import time
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from kagpy.routes.report import Report
    from kagpy.story.model import Story

states_option = click.option(
    "--states",
    type=click.IntRange(1),
    default=200_000,
    show_default=True,
    help="Give up after this many states.",
)
seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=60,
    show_default=True,
    help="Give up after this long.",
)


def explore_story(story: Story, states: int, seconds: float) -> Report:
    """A terminal gets one line that is rewritten, and a log a new one now and then."""
    from kagpy.routes.report import explore
    from kagpy.routes.search import Limits

    is_terminal = sys.stderr.isatty()
    pause, rewind = (0.2, "\r\x1b[K") if is_terminal else (5.0, "")
    due = time.monotonic() + pause

    def show(found: int, waiting: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + pause
            line = f"{rewind}Searching: {found:,} states, {waiting:,} of them still to play"
            click.echo(line, err=True, nl=not is_terminal)

    try:
        return explore(story, Limits(states, seconds, show))
    finally:
        click.echo(rewind, err=True, nl=False)
