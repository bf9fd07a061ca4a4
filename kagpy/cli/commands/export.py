"""`kagpy export`."""

from pathlib import Path

import click

from kagpy.cli.shared import (
    compile_story,
    dialect_option,
    draft_option,
    export_story,
    path_argument,
)


@click.command()
@path_argument
@dialect_option
@draft_option
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="A new folder, or a Godot project to add the story to.",
)
def export(path: Path, dialect: str | None, draft: bool, out: Path) -> None:
    """Write a Godot project that plays the story."""
    export_story(compile_story(path, dialect), out, draft)
    click.echo(f"Exported to {out}")
