"""`kagpy run`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import (
    compile_story,
    dialect_option,
    draft_option,
    export_story,
    path_argument,
    start_option,
)


@click.command()
@path_argument
@dialect_option
@start_option
@draft_option
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Keep the export in this folder."
)
def run(path: Path, dialect: str | None, start: str, draft: bool, out: Path | None) -> None:
    """Export the story, and start it in Godot."""
    from tempfile import TemporaryDirectory

    from kagpy.godot.engine import find_godot
    from kagpy.godot.export import run_game

    find_godot()
    with TemporaryDirectory(prefix="kagpy-") as scratch:
        out = out or Path(scratch)
        export_story(compile_story(path, dialect, start), out, draft)
        sys.exit(run_game(out))
