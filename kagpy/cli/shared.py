"""The arguments and first steps that several commands have in common."""

import gc
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kagpy.errors import KagpyError, printable

if TYPE_CHECKING:
    from kagpy.compiler import Compilation


def _project(ctx: click.Context, parameter: click.Parameter, path: Path) -> Path:
    """Any other file would be read as a script, with a mistake on every line."""
    if path.is_file() and path.suffix.lower() != ".ks":
        raise KagpyError(f"{path} is neither a .ks script nor a project's folder")
    return path


_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
"""What a command makes of a story lives on too. At Python's 700, a third of the time goes."""

path_argument = click.argument(
    "path", type=click.Path(path_type=Path), default=".", callback=_project
)
dialect_option = click.option(
    "--dialect",
    type=click.Choice(["kagpy", "kag3", "tyrano"], case_sensitive=False),
    help="Override the project's dialect.",
)
start_option = click.option("--start", default="", metavar="FILE*LABEL", help="Begin here.")
format_option = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text"
)
engine_option = click.option(
    "--engine",
    type=click.Choice(["python", "godot"]),
    default="python",
    help="Which runtime plays.",
)
draft_option = click.option("--draft", is_flag=True, help="Export a story that has errors.")


def say(lines: Iterable[str], err: bool = False) -> None:
    """Print lines that may hold the author's words."""
    for line in lines:
        click.echo(printable(line), err=err)


def compile_story(path: Path, dialect: str | None = None, start: str = "") -> Compilation:
    gc.disable()
    from kagpy.cli.messages import encoding_notice
    from kagpy.compiler import compile_project

    settings = {"dialect": dialect} if dialect else {}
    compilation = compile_project(path, settings=settings, start=start, cache=True)
    # The story lives as long as the command does. In a frozen ring it is not even freed at the end.
    ring: list[object] = [compilation]
    ring.append(ring)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    if compilation.assumed_encodings:
        click.echo(encoding_notice(compilation.assumed_encodings), err=True)
    return compilation
