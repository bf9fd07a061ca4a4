"""Exports on the command line: errors first, a bar if it takes long, and then the notes."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from kagpy.cli.messages import show_diagnostics
from kagpy.cli.shared import say
from kagpy.compiler import Compilation
from kagpy.exporting import export_project
from kagpy.godot.export import ExportReport
from kagpy.godot.progress import Progress

_QUIET_SECONDS = 0.5


def export_story(compilation: Compilation, out: Path, draft: bool) -> ExportReport:
    show_diagnostics(() if draft else compilation.errors, compilation.root)
    with _shown_progress() as progress:
        report = export_project(compilation, out, draft=draft, progress=progress)
    say(report.notes, err=True)
    return report


@contextmanager
def _shown_progress() -> Iterator[Progress]:
    """A quick export shows nothing. In a log, a long one shows the name of each step."""
    quiet_until, named, bar = time.monotonic() + _QUIET_SECONDS, set[str](), None

    def show(step: str, done: int, total: int) -> None:
        nonlocal bar
        if time.monotonic() < quiet_until:
            return
        if sys.stderr.isatty():
            bar = bar or stack.enter_context(_bar())
            bar(step, done, total)
        elif step not in named:
            named.add(step)
            click.echo(f"{step} ({total})", err=True)

    with ExitStack() as stack:
        yield show


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = "{task.description}", progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("")
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done, total=total
        )
