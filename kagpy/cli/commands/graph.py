"""`kagpy graph`."""

import sys
from pathlib import Path

import click

from kagpy.cli.shared import compile_story, dialect_option, path_argument, start_option

_SUFFIXES = {
    ".mmd": "mermaid", ".mermaid": "mermaid", ".dot": "dot", ".gv": "dot", ".svg": "svg",
    ".png": "png", ".pdf": "pdf",
}  # fmt: skip


@click.command()
@path_argument
@dialect_option
@start_option
@click.option(
    "--format",
    "style",
    type=click.Choice(list(dict.fromkeys(_SUFFIXES.values()))),
    help="By default the suffix of --out says, or it is mermaid. png and pdf need Graphviz.",
)
@click.option("-o", "--out", type=click.Path(path_type=Path), help="Write to this file.")
@click.option("--by", type=click.Choice(["label", "file"]), default="label", help="What a box is.")
def graph(
    path: Path, dialect: str | None, start: str, style: str | None, out: Path | None, by: str
) -> None:
    """Draw the flow between scenes."""
    from kagpy.routes.graph.diagrams import as_dot, as_mermaid
    from kagpy.routes.graph.picture import as_svg, by_graphviz
    from kagpy.routes.graph.scenes import find_scenes
    from kagpy.runtime.disk import write_whole

    if out and out.suffix.lower() in (".ks", ".toml", ".ids", ".po", ".csv", ".play"):
        raise click.UsageError(f"{out.name} is named like a source file, and is left alone")
    style = style or (_SUFFIXES.get(out.suffix.lower()) if out else "mermaid")
    if not style:
        raise click.UsageError(f"give --format, or end --out in one of {' '.join(_SUFFIXES)}")
    write = {"mermaid": as_mermaid, "dot": as_dot, "svg": as_svg}.get(style)
    if not (write or out) and sys.stdout.isatty():
        raise click.UsageError(f"a {style} cannot be shown here: give --out")
    scenes = find_scenes(compile_story(path, dialect, start).story, by == "file")
    data = write(scenes).encode() if write else by_graphviz(scenes, style)
    if out and (out.is_relative_to("/dev") or (out.exists() and not out.is_file())):
        out.write_bytes(data)
    elif out:
        write_whole(out, data)
    else:
        click.echo(data, nl=False)
