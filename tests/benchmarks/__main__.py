"""Prints the table of docs/speed.md: `python -m tests.benchmarks`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from kagpy.errors import KagpyError
from kagpy.godot.engine import find_godot
from kagpy.godot.tracing import write_bare_project
from tests.benchmarks import measures
from tests.benchmarks.workload import write_project
from tools.make_story import MAX_LINES, MIN_LINES

_ROW = "| {:<33} | {:>9} | {:>10} | {:>9} | {:>14} |"
_HEAD = _ROW.format("What", "Lines", "Total (ms)", "µs a line", "Lines a second")
_RULE = _ROW.format("-" * 33, *("-" * (width - 1) + ":" for width in (9, 10, 9, 14)))


@click.command()
@click.option(
    "--lines",
    "sizes",
    type=click.IntRange(MIN_LINES, MAX_LINES),
    multiple=True,
    default=(1_000, 10_000, 100_000),
    show_default=True,
    help="Spoken lines in the story. Give it once for each size.",
)
@click.option(
    "--repeats",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="Runs of each measure, of which the fastest counts.",
)
@click.option("--godot/--no-godot", default=True, help="Play in headless Godot too.")
def main(sizes, repeats, godot):
    """Time compiling and playing a synthetic story."""
    rows = {}
    try:
        if godot:
            find_godot()
        for size in sizes:
            click.echo(f"Timing {size:,} lines...", err=True)
            with TemporaryDirectory(prefix="kagpy-bench-") as folder:
                for what, seconds, lines in _measure(Path(folder), size, repeats, godot):
                    rows.setdefault(what, []).append(_row(what, size, seconds, lines))
    except KagpyError as error:
        raise click.ClickException(str(error)) from None
    click.echo("\n".join([_HEAD, _RULE, *(row for group in rows.values() for row in group)]))


def _measure(folder, size, repeats, godot):
    """Yield what was timed, its best time, and how many lines that time covers, if any."""
    project, story_file = folder / "project", folder / "godot" / "story.json"
    expected = write_project(project, size)
    runs = range(repeats)
    exports = [measures.export_command(project, folder / f"export{run}") for run in runs]
    yield "`kagpy export --draft`", min(exports), size
    seconds, data = min(measures.compile_and_write(project) for _ in runs)
    yield "`compile_project` + `write_story`", seconds, size

    write_bare_project(story_file.parent)
    story_file.write_bytes(data)
    runtimes = {"Python": measures.play_in_python}
    if godot:
        runtimes["Godot"] = measures.play_in_godot
    for name, play in runtimes.items():
        plays = [play(story_file) for _ in runs]
        for played in plays:
            if played.shown != expected:
                raise KagpyError(f"{name} played the wrong lines: {played.shown}, not {expected}")
        yield f"{name}: load to first line", min(played.to_first_line for played in plays), None
        yield f"{name}: play", min(played.to_end for played in plays), expected.lines


def _row(what, size, seconds, lines):
    rates = (f"{seconds / lines * 1e6:,.1f}", f"{lines / seconds:,.0f}") if lines else ("", "")
    return _ROW.format(what, f"{size:,}", f"{seconds * 1000:,.1f}", *rates)


if __name__ == "__main__":
    main()
