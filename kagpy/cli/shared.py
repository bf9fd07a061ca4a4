"""The arguments and first steps that several commands have in common."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from kagpy.compiler import Compilation

path_argument = click.argument("path", type=click.Path(path_type=Path), default=".")
dialect_option = click.option(
    "--dialect",
    type=click.Choice(["kagpy", "kag3", "tyrano"], case_sensitive=False),
    help="Override the project's dialect.",
)
start_option = click.option("--start", default="", metavar="FILE*LABEL", help="Begin here.")
draft_option = click.option("--draft", is_flag=True, help="Export a story that has errors.")


def compile_story(path: Path, dialect: str | None, start: str = "") -> "Compilation":
    from kagpy.cli.messages import encoding_notice
    from kagpy.compiler import compile_project

    gc.disable()
    settings = {"dialect": dialect} if dialect else {}
    compilation = compile_project(path, settings=settings, start=start, cache=True)
    # The story lives as long as the command does. In a frozen ring it is not even freed at the end.
    ring: list[object] = [compilation]
    ring.append(ring)
    gc.freeze()
    gc.enable()
    if compilation.assumed_encodings:
        click.echo(encoding_notice(compilation.assumed_encodings), err=True)
    return compilation
