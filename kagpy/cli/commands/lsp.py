"""`kagpy lsp`."""

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def lsp() -> None:
    """Serve an editor with diagnostics, completion and renaming."""
    from kagpy.lsp.features import server

    raise SystemExit(server.serve())
