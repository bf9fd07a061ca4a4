"""The worker that checks a script after each key. None of its usual jobs is long."""

import gc
from pathlib import Path

import rapidfuzz.process  # noqa: F401 - or the first misspelling would wait for it

from kagpy.compiler.alone import Surroundings
from kagpy.lsp.diagnostics import spell_all
from kagpy.lsp.snapshot import Snapshot
from kagpy.lsp.worker import work
from kagpy.story.model import Json


class Scripts:
    def __init__(self) -> None:
        self._around: Surroundings | None = None

    def scan(self, snapshot: Snapshot, reached: list[str]) -> None:
        previous, self._around = self._around, None
        self._around = Surroundings(Path(snapshot.project), snapshot.texts(), reached, previous)
        gc.collect()
        gc.freeze()  # Later searches for garbage then pass over the story.

    def check(self, snapshot: Snapshot, script: str) -> list[Json]:
        if not self._around:
            self.scan(snapshot, [])
        assert self._around
        found = self._around.check(script, snapshot.buffers[script].text)
        return spell_all(snapshot, found, self._around.scanned)


if __name__ == "__main__":
    gc.disable()
    work(Scripts, niceness=3, tidy=gc.collect)
