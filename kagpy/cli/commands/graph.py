"""`kagpy graph`."""

from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, path_argument, start_option

_SUFFIXES = {".mmd": "mermaid", ".mermaid": "mermaid", ".dot": "dot", ".gv": "dot", ".svg": "svg"}


@click.command()
@path_argument
@dialect_option
@start_option
@click.option(
    "--format",
    "style",
    type=click.Choice(["mermaid", "dot", "svg"]),
    help="By default the suffix of --out says, or it is mermaid.",
)
@click.option("-o", "--out", type=click.Path(path_type=Path), help="Write to this file.")
@click.option("--by", type=click.Choice(["label", "file"]), default="label", help="What a box is.")
def graph(
    path: Path, dialect: str | None, start: str, style: str | None, out: Path | None, by: str
) -> None:
    """Draw the flow between scenes."""
    from kagpy.cli.outputs import check_replaceable
    from kagpy.routes.graph.diagrams import as_dot, as_mermaid
    from kagpy.routes.graph.picture import as_svg
    from kagpy.routes.graph.scenes import find_scenes
    from kagpy.runtime.disk import write_whole

    style = style or (_SUFFIXES.get(out.suffix.lower()) if out else "mermaid")
    if not style:
        raise click.UsageError(f"give --format, or end --out in one of {' '.join(_SUFFIXES)}")
    scenes = find_scenes(compile_story(path, dialect, start).story, by == "file")
    text = {"mermaid": as_mermaid, "dot": as_dot, "svg": as_svg}[style](scenes)
    if out:
        first_line = "".join(text.partition("\n")[:2])
        check_replaceable(out, first_line, f"a graph that kagpy drew as {style}")
        write_whole(out, text.encode())
    else:
        click.echo(text.encode(), nl=False)
