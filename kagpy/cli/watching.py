"""The steps that the commands which reload have in common."""

import time
from pathlib import Path

from kagpy.cli.locales import in_locale
from kagpy.cli.shared import compile_story
from kagpy.compiler import Compilation, compile_project
from kagpy.watching import Watcher


def watch_story(path: Path, dialect: str | None, start: str, locale: str = "") -> Watcher:
    """Compile the story, and return what compiles it again."""

    def translated(compilation: Compilation) -> Compilation:
        return in_locale(compilation, locale) if locale else compilation

    def compile_again(previous: Compilation, has_all_languages: bool) -> Compilation:
        settings = {"dialect": dialect} if dialect else {}
        compilation = compile_project(path, settings=settings, start=start, previous=previous)
        return in_locale(compilation, None) if has_all_languages else translated(compilation)

    read_at = time.time()
    return Watcher(translated(compile_story(path, dialect, start)), compile_again, read_at)
