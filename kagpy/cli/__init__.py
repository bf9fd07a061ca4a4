"""The `kagpy` command. Each subcommand imports what it needs when it is called."""

import gc
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kagpy.errors import KagpyError

if TYPE_CHECKING:
    from kagpy.compiler import Compilation


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (KagpyError, OSError) as error:
            from kagpy.cli.messages import printable

            raise click.ClickException("\n".join(map(printable, str(error).split("\n")))) from None


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kagpy")
def main() -> None:
    """Write a visual novel in KAG tags, preview it in a terminal, and export it to Godot 4.

    PATH is a .ks file, or a folder with first.ks in it, in scenario/ or in data/scenario/.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


_path = click.argument("path", type=click.Path(path_type=Path), default=".")
_dialect = click.option(
    "--dialect",
    type=click.Choice(["kagpy", "kag3", "tyrano"], case_sensitive=False),
    help="Override the project's dialect.",
)
_start = click.option("--start", default="", metavar="FILE*LABEL", help="Begin here.")
_draft = click.option("--draft", is_flag=True, help="Export a story that has errors.")


def _compile(path: Path, dialect: str | None, start: str = "") -> "Compilation":
    from kagpy.cli.messages import encoding_notice
    from kagpy.compiler import compile_project

    gc.disable()
    compilation = compile_project(
        path, settings={"dialect": dialect} if dialect else {}, start=start
    )
    gc.freeze()  # The story lives as long as the command does.
    gc.enable()
    if compilation.assumed_encodings:
        click.echo(encoding_notice(compilation.assumed_encodings), err=True)
    return compilation


def _export(compilation: "Compilation", out: Path, draft: bool) -> None:
    from kagpy.cli.messages import describe, printable
    from kagpy.exporting import export_project

    for error in () if draft else compilation.errors:
        click.echo(describe(error, compilation.root), err=True)
    for note in export_project(compilation, out, draft=draft).notes:
        click.echo(printable(note), err=True)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a project in FOLDER, with a short story to build on."""
    import shutil

    from kagpy.resources import STARTER

    if folder.exists() and not (
        folder.is_dir() and all(p.name == ".git" for p in folder.iterdir())
    ):
        raise KagpyError(f"{folder} already exists, and is not an empty folder")
    shutil.copytree(STARTER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    click.echo(f"Made {folder}. Edit {folder / 'scenario' / 'first.ks'}, then: kagpy play {folder}")


@main.command()
@_path
@_dialect
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text")
def check(path: Path, dialect: str | None, style: str) -> None:
    """List every mistake. The exit status is 1 if one is an error."""
    from kagpy.cli.messages import json_report, text_report

    compilation = _compile(path, dialect)
    click.echo(json_report(compilation) if style == "json" else text_report(compilation))
    sys.exit(bool(compilation.errors))


@main.command()
@_path
@_dialect
@_start
@click.option("--seed", type=int, help="Fix the random numbers.")
def play(path: Path, dialect: str | None, start: str, seed: int | None) -> None:
    """Play the story in the terminal."""
    import random

    from kagpy import preview

    story = _compile(path, dialect, start).story
    sys.exit(preview.play(story, random.getrandbits(32) if seed is None else seed))


def _picks(ctx: click.Context, parameter: click.Parameter, value: str) -> tuple[int, ...]:
    pick = click.IntRange(1, 10**9)
    return tuple(pick(word, parameter, ctx) or 0 for word in value.replace(",", " ").split())


@main.command()
@_path
@_dialect
@_start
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
@click.option("--engine", type=click.Choice(["python", "godot"]), default="python")
def trace(
    path: Path,
    dialect: str | None,
    start: str,
    choose: tuple[int, ...],
    then: str,
    inputs: tuple[str, ...],
    seed: int,
    limit: int,
    engine: str,
) -> None:
    """Play with no screen and no delays, and print what happens as JSON Lines."""
    from kagpy.runtime.trace import TraceOptions, Tracer

    story = _compile(path, dialect, start).story
    options = TraceOptions(choose, then, inputs, seed % 2**32, limit)
    if engine == "python":
        sys.exit(Tracer(story, options, lambda line: sys.stdout.buffer.write(line.encode())).run())
    from kagpy.godot.tracing import trace_in_godot

    (result,) = trace_in_godot([(story, options)])
    sys.stdout.buffer.write(result.output.encode())
    sys.exit(result.status)


@main.command()
@_path
@_dialect
@_draft
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="A new folder, or a Godot project to add the story to.",
)
def export(path: Path, dialect: str | None, draft: bool, out: Path) -> None:
    """Write a Godot project that plays the story."""
    _export(_compile(path, dialect), out, draft)
    click.echo(f"Exported to {out}")


@main.command()
@_path
@_dialect
@_start
@_draft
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
        _export(_compile(path, dialect, start), out, draft)
        sys.exit(run_game(out))
