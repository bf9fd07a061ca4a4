"""What the commands that take `--locale` have in common."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from kagpy.errors import KagpyError

if TYPE_CHECKING:
    from kagpy.compiler import Compilation


def _spelled(ctx: click.Context, parameter: click.Parameter, value: str) -> str:
    from kagpy.story.locales import locale_code

    try:
        return locale_code(value) if value else ""
    except KagpyError as error:
        raise click.BadParameter(str(error)) from None


def locale_option(help: str) -> Callable[[Any], Any]:
    return click.option("--locale", default="", callback=_spelled, metavar="LOCALE", help=help)


def in_locale(compilation: Compilation, locale: str | None) -> Compilation:
    """Ready the story for a locale or, with None, for all. A broken translation is refused."""
    from kagpy.localization import add_translations, refuse_mistakes

    refuse_mistakes(compilation, add_translations(compilation, locale))
    return compilation


def warn_of_fallback(compilation: Compilation, locale: str) -> None:
    from kagpy.localization.languages import source_language

    if locale and not compilation.story.locales:
        own = source_language(compilation)
        if own.partition("_")[0] != locale.partition("_")[0]:
            click.echo(f"There is no locale/{locale}.po, so the story plays in {own}.", err=True)
