"""`kagpy translate`."""

import gc
import sys
from pathlib import Path

import click

from kagpy.cli.locales import locale_option
from kagpy.cli.shared import compile_story, path_argument, say
from kagpy.errors import KagpyError, printable


@click.group()
def translate() -> None:
    """Keep the translations in locale/ up to date with the script."""


@translate.command()
@path_argument
@locale_option("The language to translate into. Without it, each that the project has.")
@click.option("--csv", "sheet", type=click.Path(path_type=Path), help="Also write this sheet.")
def extract(path: Path, locale: str, sheet: Path | None) -> None:
    """Write or update locale/LOCALE.po. No translation is ever thrown away."""
    from kagpy.exporting import doubt_notes
    from kagpy.localization import exchange
    from kagpy.localization.languages import catalog_files, source_language
    from kagpy.localization.status import summary_of

    compilation = compile_story(path)
    gc.disable()
    codes = [locale] if locale else list(catalog_files(compilation))
    if not codes or (sheet and codes[1:]):
        raise click.UsageError("Say which language, as in --locale ja.")
    for code in codes:
        click.echo(printable(summary_of(exchange.extract(compilation, code, sheet))))
    notes = doubt_notes(compilation)
    if locale == source_language(compilation):
        notes.append(
            f"The script is in {locale} itself, so that file holds only the menus."
            " If it is not, set `language` in kagpy.toml."
        )
    say(notes, err=True)


@translate.command("import")
@click.argument("sheet", type=click.Path(path_type=Path))
@path_argument
@locale_option("The sheet's language, if it has no column for that.")
def import_(path: Path, sheet: Path, locale: str) -> None:
    """Take a CSV's translations into the PO file: all, or none."""
    from kagpy.localization.exchange import import_sheet
    from kagpy.localization.status import summary_of

    catalog, changed = import_sheet(compile_story(path), sheet, locale)
    click.echo(printable(f"{summary_of(catalog)} ({changed:,} changed)"))


@translate.command()
@path_argument
@locale_option("Only this language.")
@click.option("--strict", is_flag=True, help="Fail if anything is missing or outdated.")
def status(path: Path, locale: str, strict: bool) -> None:
    """List what is missing, outdated or broken. The exit status is 1 if anything is broken."""
    from kagpy.localization.catalog import Catalog, all_messages
    from kagpy.localization.languages import catalog_files
    from kagpy.localization.status import survey

    compilation = compile_story(path)
    codes = [locale] if locale else list(catalog_files(compilation))
    if not codes:
        raise KagpyError(
            "there is no translation yet. Start one: kagpy translate extract --locale ja"
        )
    messages, has_failed = all_messages(compilation), False
    for code in codes:
        found = survey(compilation, Catalog(compilation, code, messages))
        say([*found.findings, found.summary])
        has_failed |= found.is_broken or (strict and not found.is_complete)
    sys.exit(has_failed)
