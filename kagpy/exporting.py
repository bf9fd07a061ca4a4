"""Exports a compiled project, unless it has errors."""

from os import PathLike
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.godot.export import ExportReport, export_story


def export_project(
    compilation: Compilation, out: str | PathLike[str], *, draft: bool = False
) -> ExportReport:
    if compilation.errors and not draft:
        count = len(compilation.errors)
        raise KagpyError(
            f"nothing was exported, as the story has {count} error{'s' * (count != 1)}."
            " A draft (--draft) is exported anyway."
        )
    return export_story(compilation.story, compilation.root, Path(out))
