"""`kagpy export`."""

from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, draft_option, path_argument, say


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
    compilation = compile_story(path, dialect)
    from kagpy.cli.exporting import export_story
    from kagpy.godot.templates import STORY_SCENE

    report = export_story(compilation, out, draft)
    scene = f"The scene res://{STORY_SCENE} plays the story."
    advice = "Open it in Godot, and press Play." if report.is_new_project else scene
    say([f"Exported to {out}", advice])
