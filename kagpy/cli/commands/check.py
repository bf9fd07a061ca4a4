"""`kagpy check`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, format_option, path_argument


@click.command()
@path_argument
@dialect_option
@format_option
def check(path: Path, dialect: str | None, style: str) -> None:
    """List every mistake. The exit status is 1 if one is an error."""
    compilation = compile_story(path, dialect)
    from kagpy.cli.messages import json_report, text_report
    from kagpy.localization import add_translations, diagnostic_of

    compilation.diagnostics += map(diagnostic_of, add_translations(compilation))
    click.echo(json_report(compilation) if style == "json" else text_report(compilation))
    sys.exit(bool(compilation.errors))
