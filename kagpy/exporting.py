"""Exports or releases a compiled project, unless it has errors, and brings its ids up to date."""

from os import PathLike
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.compiler.ids import DOUBTFUL
from kagpy.errors import KagpyError
from kagpy.godot.export import ExportReport, export_story
from kagpy.godot.progress import Progress, no_progress
from kagpy.localization import add_translations, describe, refuse_mistakes
from kagpy.voice import studio_of
from kagpy.wording import counted


def export_project(
    compilation: Compilation,
    out: str | PathLike[str],
    *,
    draft: bool = False,
    progress: Progress = no_progress,
) -> ExportReport:
    _refuse_errors(compilation, draft, "exported")
    mistakes = add_translations(compilation)
    refuse_mistakes(compilation, [] if draft else mistakes)
    project, root = compilation.project, compilation.root
    source = root / project.start.partition("*")[0] if project.is_lone else None
    studio = studio_of(compilation)
    takes = studio.all_takes() if studio else []
    story = studio.voiced(takes) if studio else compilation.story
    report = export_story(story, root, Path(out), progress, source)
    try:
        compilation.ids.save()
    except KagpyError as error:
        raise KagpyError(f"the story was exported, but its ids were not kept: {error}") from None
    report.notes.extend([describe(compilation, mistake) for mistake in mistakes])
    if studio:
        from kagpy.voice.report import export_notes

        studio.save()
        report.notes.extend(export_notes(root, takes))
    report.notes.extend(doubt_notes(compilation))
    return report


def release_project(
    compilation: Compilation, name: str, *, draft: bool = False, replace: bool = False
) -> Path:
    """Record the story's save points under a name, and return the record's path."""
    from kagpy.compiler.ids.releases import record_release, release_path, save_points

    path = release_path(compilation.project.files, name)
    _refuse_errors(compilation, draft, "recorded")
    record_release(path, save_points(compilation.story, compilation.ids.scripts), replace)
    compilation.ids.save(forget_cuts=True)
    return path


def doubt_notes(compilation: Compilation) -> list[str]:
    """Once the id file is written the doubts are gone from `check`, so they must be told then."""
    return [
        f"{compilation.root / d.place.file}:{d.place.line}: {d.message}. {d.hint}"
        for d in compilation.diagnostics
        if d.code == DOUBTFUL
    ]


def _refuse_errors(compilation: Compilation, draft: bool, done: str) -> None:
    if compilation.errors and not draft:
        raise KagpyError(
            f"nothing was {done}, as the story has {counted(len(compilation.errors), 'error')}."
            f" A draft (--draft) is {done} anyway."
        )
