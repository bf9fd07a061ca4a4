"""`kagpy rename`."""

from pathlib import Path

import click

from kagpy.cli.shared import path_argument, say
from kagpy.errors import printable


@click.command()
@click.argument("kind", type=click.Choice(["label", "file", "macro", "character", "variable"]))
@click.argument("old")
@click.argument("new")
@path_argument
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--force", is_flag=True, help="Go ahead although a name is computed somewhere.")
def rename(kind: str, old: str, new: str, path: Path, dry_run: bool, force: bool) -> None:
    """Rename something everywhere, keeping line ids and old saves."""
    from kagpy.editing.rename import UnsafeRename, plan_rename

    try:
        renaming = plan_rename(path, kind, {old: new}, force=force)
    except UnsafeRename as error:
        cure = "Check those places, and pass --force to leave them as they are."
        lines = [*str(error).split("\n"), cure]
        raise click.ClickException("\n".join(map(printable, lines))) from None
    if not dry_run:
        renaming.apply()
    say(f"{file}:{line}: {text.strip()}" for file, line, text in renaming.lines())
    say((f"Check: {note}" for note in renaming.notes), err=True)
    files = sorted(path for path, (old, new) in renaming.changes().items() if old != new)
    click.echo(printable(f"{'Would change' if dry_run else 'Changed'} {', '.join(files)}."))
