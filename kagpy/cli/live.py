"""`kagpy run --watch`: exports each build while Godot runs, for godot_addon/live to take up."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import orjson

from kagpy.cli.shared import say
from kagpy.compiler import Compilation
from kagpy.errors import KagpyError, printable
from kagpy.exporting import export_project
from kagpy.godot.templates import ADDON_FOLDER, STORY_FILE, STORY_FOLDER
from kagpy.watching import BrokenEdit, Watcher

LIVE_ARGUMENTS = ("--script", f"res://{ADDON_FOLDER}/live/main.gd")
_PREFIX = f"{STORY_FOLDER}/.live"
_KEPT_BUILDS = 20
_SHOWN_LINES = 4


@contextmanager
def live_exports(watcher: Watcher, game: Path, draft: bool) -> Iterator[None]:
    """Keep the export in `game` up to date meanwhile, and leave none of the copies behind."""
    builds, stop = _Builds(game, draft), threading.Event()

    def follow() -> None:
        for build in watcher.rebuilds(stop):
            builds.take(build)

    thread = threading.Thread(target=follow)
    try:
        builds.add_copy()
        thread.start()
        yield
    finally:
        stop.set()
        if thread.is_alive():
            thread.join()
        for path in game.glob(f"{_PREFIX}*"):
            path.unlink()


class _Builds:
    def __init__(self, game: Path, draft: bool) -> None:
        self._game = game
        self._draft = draft
        self._count = 0

    def take(self, build: Compilation | BrokenEdit) -> None:
        try:
            if isinstance(build, BrokenEdit):
                self._refuse(build.lines())
                return
            say(export_project(build, self._game, draft=self._draft).notes, err=True)
            self.add_copy()
        except (KagpyError, OSError) as error:
            self._refuse(str(error).split("\n"))

    def add_copy(self) -> None:
        """The game plays a copy, as Windows would not let an open story.json be replaced."""
        self._count += 1
        story, copy = self._game / STORY_FILE, self._game / _copy_name(self._count)
        for path in story.parent.glob(f"{story.stem}.*json"):
            shutil.copyfile(path, copy.with_name(path.name.replace(story.stem, copy.stem, 1)))
        self._announce("")
        with suppress(OSError):
            for path in self._game.glob(f"{_PREFIX}-{self._count - _KEPT_BUILDS}.*"):
                path.unlink()

    def _refuse(self, reasons: list[str]) -> None:
        lines = ["Not reloaded: the old story goes on.", *map(printable, reasons)]
        click.echo("\n".join(lines), err=True)
        with suppress(OSError):
            self._announce("\n".join(lines[:_SHOWN_LINES]))

    def _announce(self, broken: str) -> None:
        """The game reads this over and over, so it passes over one that is half written."""
        status = {"story": f"res://{_copy_name(self._count)}", "broken": broken}
        (self._game / f"{_PREFIX}.json").write_bytes(orjson.dumps(status))


def _copy_name(number: int) -> str:
    return f"{_PREFIX}-{number}.json"
