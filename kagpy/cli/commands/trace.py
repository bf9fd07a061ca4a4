"""`kagpy trace`."""

import sys
from pathlib import Path

import click

from kagpy.cli.locales import in_locale, locale_option, warn_of_fallback
from kagpy.cli.shared import (
    compile_story,
    dialect_option,
    engine_option,
    path_argument,
    start_option,
)


def _picks(ctx: click.Context, parameter: click.Parameter, value: str) -> tuple[int, ...]:
    pick = click.IntRange(1, 10**9)
    return tuple(pick(word, parameter, ctx) or 0 for word in value.replace(",", " ").split())


@click.command()
@path_argument
@dialect_option
@start_option
@locale_option("Play in this language.")
@click.option("--choose", default="", callback=_picks, metavar="2,1,3", help="Picks, from 1.")
@click.option(
    "--then",
    type=click.Choice(["stop", "first", "last", "random"]),
    default="stop",
    help="What to pick once --choose runs out.",
)
@click.option("--input", "inputs", multiple=True, metavar="TEXT", help="Fill in the next field.")
@click.option("--seed", type=int, default=0, help="Fix the random numbers.")
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    default=1_000_000,
    help="End after this many waits and choices.",
)
@click.option("--load", type=click.Path(path_type=Path), help="Start from this save.")
@click.option("--save", type=click.Path(path_type=Path), help="Save at the last wait printed.")
@engine_option
def trace(
    path: Path,
    dialect: str | None,
    start: str,
    locale: str,
    choose: tuple[int, ...],
    then: str,
    inputs: tuple[str, ...],
    seed: int,
    limit: int,
    load: Path | None,
    save: Path | None,
    engine: str,
) -> None:
    """Play with no screen and no delays, and print JSON Lines."""
    from kagpy.cli.tracing import print_trace
    from kagpy.runtime.disk import read_whole
    from kagpy.runtime.trace import TraceOptions

    compilation = in_locale(compile_story(path, dialect, start), locale)
    warn_of_fallback(compilation, locale)
    loaded = read_whole(load) if load else None
    saves = save is not None
    options = TraceOptions(choose, then, inputs, seed % 2**32, limit, loaded, saves, locale)
    sys.exit(print_trace(compilation.story, options, engine, save))
