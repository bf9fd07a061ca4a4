"""`kagpy test`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import compile_story, engine_option, say
from kagpy.errors import KagpyError


@click.command()
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, exists=True))
@engine_option
def test(path: Path, files: tuple[Path, ...], engine: str) -> None:
    """Run the recorded playthroughs.

    Those are the .play FILES, or all in playthroughs/. The exit status is 1 if one fails.
    """
    from kagpy.godot.tracing import trace_in_godot
    from kagpy.routes.playthroughs.playthrough import (
        FOLDER,
        SUFFIX,
        find_playthroughs,
        playthrough_folder,
        read_playthrough,
    )
    from kagpy.routes.playthroughs.testing import run_playthroughs, trace_in_python

    if path.name == FOLDER or path.suffix == SUFFIX:
        files = path, *files
        path = next((it.parent for it in (path, *path.parents) if it.name == FOLDER), Path())
    compilation = compile_story(path)
    places = files or (playthrough_folder(compilation),)
    paths = [found for place in places for found in find_playthroughs(place)]
    if not paths:
        raise KagpyError(f"there is no .play file in {places[0]}; `kagpy play` can record one")
    stories, cases = {"": compilation.story}, []
    for file in paths:
        playthrough = read_playthrough(file, compilation.project.dialect.encodings)
        if playthrough.start not in stories:
            try:
                stories[playthrough.start] = compile_story(path, start=playthrough.start).story
            except KagpyError as error:
                raise KagpyError(f"{file}: {error}") from None
        cases.append((stories[playthrough.start], playthrough))
    verdicts = run_playthroughs(cases, trace_in_godot if engine == "godot" else trace_in_python)
    for verdict in verdicts:
        say(verdict.lines())
    failed = sum(verdict.failure is not None for verdict in verdicts)
    click.echo(f"{len(verdicts) - failed} passed, {failed} failed")
    sys.exit(failed > 0)
