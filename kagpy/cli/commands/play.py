"""`kagpy play`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import (
    compile_story,
    dialect_option,
    path_argument,
    start_option,
)


@click.command()
@path_argument
@dialect_option
@start_option
@click.option("--seed", type=int, help="Fix the random numbers.")
def play(path: Path, dialect: str | None, start: str, seed: int | None) -> None:
    """Play the story in the terminal."""
    import random

    from kagpy.preview.plain import play_plain

    story = compile_story(path, dialect, start).story
    sys.exit(play_plain(story, random.getrandbits(32) if seed is None else seed))
