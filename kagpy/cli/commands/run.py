"""`kagpy run`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import dialect_option, draft_option, path_argument, start_option


@click.command()
@path_argument
@dialect_option
@start_option
@draft_option
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Keep the export in this folder."
)
@click.option("--watch", is_flag=True, help="Reload the running game whenever a file is saved.")
def run(
    path: Path, dialect: str | None, start: str, draft: bool, out: Path | None, watch: bool
) -> None:
    """Export the story, and start it in Godot."""
    from kagpy.cache import entry
    from kagpy.cli.exporting import export_story
    from kagpy.cli.live import LIVE_ARGUMENTS, live_exports
    from kagpy.cli.watching import watch_story
    from kagpy.godot.engine import find_godot, import_project, run_game

    find_godot()
    watcher = watch_story(path, dialect, start)
    # The same folder each time, so that only what has changed is copied.
    game = out or entry("run", path.resolve())
    export_story(watcher.compilation, game, draft)
    # What kagpy writes needs no import, but what an owner has added or edited does.
    if out:
        import_project(game)
    if not watch:
        sys.exit(run_game(game))
    with live_exports(watcher, game, draft):
        sys.exit(run_game(game, LIVE_ARGUMENTS))
