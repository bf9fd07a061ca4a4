"""`kagpy voice`."""

import sys
from pathlib import Path

import click

from kagpy.cli.locales import locale_option
from kagpy.cli.shared import compile_story, path_argument, say
from kagpy.wording import counted


@click.group()
def voice() -> None:
    """Have the story's lines recorded.

    Clips that lie in voice/ are exported with it.
    """


@voice.command()
@path_argument
@click.option("-o", "--out", type=click.Path(path_type=Path), help="[default: PATH/voice-sheets]")
@locale_option("Record a translation, for voice/LOCALE/.")
@click.option("--actor", "actors", multiple=True, metavar="NAME", help="Only this one's sheet.")
@click.option("--todo", is_flag=True, help="Only the lines that have to be recorded.")
def sheet(
    path: Path,
    out: Path | None,
    locale: str,
    actors: tuple[str, ...],
    todo: bool,
) -> None:
    """Write a recording sheet for each actor."""
    from kagpy.voice.sheets import write_sheets
    from kagpy.voice.studio import Studio

    compilation = compile_story(path)
    studio = Studio(compilation)
    folder = out or compilation.project.files.place("voice-sheets")
    counts = write_sheets(studio, folder, locale, actors, todo)
    studio.save()
    written = [f"{sheet}: {counted(count, 'line')}" for sheet, count in counts.items()]
    say(written or ["There is nothing to record."])


@voice.command("import")
@click.argument("sheet", type=click.Path(exists=True, path_type=Path))
@path_argument
def import_(sheet: Path, path: Path) -> None:
    """Read back the statuses, file names and notes of a SHEET.

    It may also be a folder of sheets.
    """
    from kagpy.compiler.files import Files
    from kagpy.voice.sheets import read_back
    from kagpy.voice.studio import Studio

    studio = Studio(compile_story(path))
    listed = [sheet / name for name in Files(sheet).walk("", (".csv",), deep=False)]
    files = listed if sheet.is_dir() else [sheet]
    results = {file: read_back(studio, file) for file in files}
    studio.save()
    for file, (count, notes) in results.items():
        say([*notes, f"{file}: read {counted(count, 'line')}"])
    say([] if files else [f"There is no .csv file in {sheet}."])


@voice.command()
@path_argument
@click.option("--strict", is_flag=True, help="Exit with 1 if anything is listed.")
def status(path: Path, strict: bool) -> None:
    """List the takes that are missing, outdated or unused."""
    from kagpy.voice.report import faults, totals
    from kagpy.voice.studio import Studio

    compilation = compile_story(path)
    studio = Studio(compilation)
    takes = studio.all_takes()
    listed = faults(compilation.root, takes, studio.unused(takes))
    say(listed + (totals(takes) or ["No line has a clip yet. Start with `kagpy voice sheet`."]))
    sys.exit(strict and bool(listed or not takes))
