"""`kagpy voice`."""

from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, path_argument
from kagpy.errors import printable


@click.group()
def voice() -> None:
    """Have the story's lines recorded. Clips that lie in voice/ are exported with it."""


@voice.command()
@path_argument
@dialect_option
@click.option("-o", "--out", type=click.Path(path_type=Path), help="[default: PATH/voice-sheets]")
@click.option("--locale", default="", help="Record a translation, for voice/LOCALE/.")
@click.option("--actor", "actors", multiple=True, metavar="NAME", help="Only this one's sheet.")
@click.option("--todo", is_flag=True, help="Only the lines that have to be recorded.")
def sheet(
    path: Path,
    dialect: str | None,
    out: Path | None,
    locale: str,
    actors: tuple[str, ...],
    todo: bool,
) -> None:
    """Write a recording sheet for each actor."""
    from kagpy.story.locales import locale_code
    from kagpy.voice.sheets import write_sheets
    from kagpy.voice.studio import Studio

    locale = locale and locale_code(locale)
    compilation = compile_story(path, dialect)
    studio = Studio(compilation)
    folder = out or compilation.project.files.place("voice-sheets")
    counts = write_sheets(studio, folder, locale, actors, todo)
    studio.save()
    written = [f"{sheet}: {count} line{'s' * (count != 1)}" for sheet, count in counts.items()]
    _print(written or ["There is nothing to record."])


@voice.command("import")
@click.argument("sheet", type=click.Path(exists=True, path_type=Path))
@path_argument
@dialect_option
def import_(sheet: Path, path: Path, dialect: str | None) -> None:
    """Read back the statuses, file names and notes of a SHEET, or of a folder of them."""
    from kagpy.voice.sheets import read_back
    from kagpy.voice.studio import Studio

    studio = Studio(compile_story(path, dialect))
    files = sorted(sheet.glob("*.[cC][sS][vV]")) if sheet.is_dir() else [sheet]
    results = {file: read_back(studio, file) for file in files}
    studio.save()
    for file, (count, notes) in results.items():
        _print([*notes, f"{file}: read {count} line{'s' * (count != 1)}"])
    _print([] if files else [f"There is no .csv file in {sheet}."])


@voice.command()
@path_argument
@dialect_option
@click.option("--strict", is_flag=True, help="Exit with 1 if anything is listed.")
def status(path: Path, dialect: str | None, strict: bool) -> None:
    """List the takes that are missing, outdated or unused."""
    from kagpy.voice.report import faults, totals
    from kagpy.voice.studio import Studio

    compilation = compile_story(path, dialect)
    studio = Studio(compilation)
    takes = studio.all_takes()
    listed = faults(compilation.root, takes, studio.unused(takes))
    _print(listed + (totals(takes) or ["No line has a clip yet. Start with `kagpy voice sheet`."]))
    if strict and (listed or not takes):
        raise SystemExit(1)


def _print(lines: list[str]) -> None:
    for line in lines:
        click.echo(printable(line))
