"""`kagpy proof`."""

import sys
from pathlib import Path

import click

from kagpy.cli.locales import locale_option
from kagpy.cli.shared import compile_story, path_argument
from kagpy.errors import KagpyError, printable


@click.command()
@path_argument
@locale_option("Only this language.")
@click.option(
    "--game",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="An export whose theme to use. It is not changed.",
)
def proof(path: Path, locale: str, game: Path | None) -> None:
    """List each page that overflows and each missing glyph. The exit status is 1 if any does."""
    from kagpy.godot.proofing import proofs_of
    from kagpy.localization import add_translations, refuse_mistakes
    from kagpy.localization.languages import source_language

    if game and not (game / "project.godot").is_file():
        raise KagpyError(f"{game} is not a Godot project: it has no project.godot")
    compilation = compile_story(path)
    refuse_mistakes(compilation, add_translations(compilation))
    codes = list(compilation.story.locales) or [source_language(compilation)]
    if locale and locale not in codes:
        raise KagpyError(f"the story is not in {locale}, only in {', '.join(codes)}")
    proofs = proofs_of(compilation, [locale] if locale else codes, game)
    for each in proofs:
        for found in each.findings:
            place = f"{compilation.root / found.file}:{found.line}: " if found.file else ""
            click.echo(printable(f"{place}{found.code} in {each.locale}: {found.message}"))
    for each in proofs:
        overflows = sum(found.code == "overflow" for found in each.findings)
        pages = len({page.node["id"] for page in each.pages})
        click.echo(
            f"{each.locale}: {overflows:,} of {pages:,} pages overflow;"
            f" glyphs missing: {len(each.findings) - overflows:,}"
        )
    sys.exit(any(each.findings for each in proofs))
