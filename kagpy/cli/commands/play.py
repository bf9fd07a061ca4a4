"""`kagpy play`."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kagpy.cli.locales import in_locale, locale_option, warn_of_fallback
from kagpy.cli.shared import compile_story, dialect_option, path_argument, start_option
from kagpy.errors import printable

if TYPE_CHECKING:
    from kagpy.compiler import Compilation
    from kagpy.routes.route import Route


@click.command()
@path_argument
@dialect_option
@start_option
@locale_option("Play in this language.")
@click.option("--at", default="", metavar="FILE:LINE", help="Begin here, as a real route arrives.")
@click.option("--seed", type=int, help="Fix the random numbers.")
@click.option(
    "--pictures",
    type=click.Choice(["auto", "kitty", "sixel", "blocks", "off"]),
    default="auto",
    envvar="KAGPY_PICTURES",
    help="How to draw the stage.",
)
@click.option("--plain", is_flag=True, help="Print a transcript, as when there is no terminal.")
def play(
    path: Path,
    dialect: str | None,
    start: str,
    locale: str,
    at: str,
    seed: int | None,
    pictures: str,
    plain: bool,
) -> None:
    """Play the story in the terminal, reloading it as you edit."""
    import random

    if at and seed is not None:
        raise click.UsageError("--at finds its own seed, so --seed cannot go with it.")
    seed = random.getrandbits(32) if seed is None else seed
    if plain or not _has_terminal():
        from kagpy.preview.plain import play_plain

        compilation = compile_story(path, dialect, start)
        route = _route(compilation, at)
        if locale:
            warn_of_fallback(in_locale(compilation, locale), locale)
        sys.exit(play_plain(compilation.story, seed, route, locale))

    from kagpy.preview.graphics import asking_terminal

    with asking_terminal(pictures) as answer:
        gc.disable()  # Until the story is compiled, nearly all that is made lives on.
        from kagpy.cli.watching import watch_story
        from kagpy.preview.app import play_app
        from kagpy.preview.desk import Desk

        watcher = watch_story(path, dialect, start, locale)
        warn_of_fallback(watcher.compilation, locale)
        desk = Desk(watcher.compilation, seed, start, locale)
        if route := _route(watcher.compilation, at):
            desk.follow(route)
        else:
            desk.restart()
        graphics = answer()
    sys.exit(play_app(desk, watcher, graphics))


def _has_terminal() -> bool:
    streams = sys.stdin, sys.stdout, sys.stderr
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return not is_dumb and all(stream and stream.isatty() for stream in streams)


def _route(compilation: Compilation, at: str) -> Route | None:
    if not at:
        return None
    from kagpy.routes.seeking import route_to_line

    if sys.stderr.isatty():
        click.echo(f"Searching for a route to {printable(at)}…", err=True)
    return route_to_line(compilation, at)
