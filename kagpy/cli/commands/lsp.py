"""`kagpy lsp`."""

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def lsp() -> None:
    """Serve an editor over standard input and output: diagnostics, completion, rename."""
    from kagpy.lsp.features import server

    raise SystemExit(server.serve())
