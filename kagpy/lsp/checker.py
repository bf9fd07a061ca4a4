"""Keeps one project compiled while its scripts are typed in."""

import asyncio
import gc
import logging
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from kagpy.compiler import Compilation, check_script, compile_project
from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.editing.index import Index
from kagpy.errors import KagpyError
from kagpy.lsp.columns import line_of
from kagpy.syntax.scanner import split_lines

_PAUSE_SECONDS = 0.3
_HEAD_START_SECONDS = 0.01
"""For the request for completion that comes with a keystroke."""
_IDLE_SECONDS = 60
_NEED_THE_WHOLE = (
    "unreachable-text", "stray-return", "unset-variable", "unknown-character", "jump-into-branch",
    "doubtful-id",
)  # fmt: skip

Findings = dict[str, list[Diagnostic]]


class Checker:
    """A keystroke checks its own script, and a pause the whole story, each in its own thread."""

    def __init__(
        self, path: Path, publish: Callable[["Checker", str, list[Diagnostic]], None]
    ) -> None:
        self.path = path
        self.unsaved: dict[str, str] = {}
        """The text of each open script."""
        self.index: Index | None = None
        self._publish = publish
        self._compilation: Compilation | None = None
        self._findings: Findings = {}
        self._typed: set[str] = set()
        self._typing: asyncio.Task[None] | None = None
        self._compiling: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_stale = True

    def change(self, script: str, text: str) -> None:
        self.unsaved[script] = text
        self._typed.add(script)
        if not self._typing or self._typing.done():
            self._typing = asyncio.create_task(self._check_typed())
        self.refresh_soon()

    def refresh_soon(self) -> None:
        self._is_stale = True
        self._after(_PAUSE_SECONDS if self.index else 0, self._start_compiling)

    async def settled(self) -> Index | None:
        """The index of the text as it is now."""
        while self._is_stale or self._compiling:
            self._start_compiling()
            assert self._compiling
            await asyncio.shield(self._compiling)
        return self.index

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _start_compiling(self) -> None:
        if self._is_stale and not self._compiling:
            self._is_stale = False
            self._compiling = asyncio.create_task(self._check_whole(self.unsaved.copy()))

    async def _check_typed(self) -> None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        while self._typed and (compilation := self._compilation):
            script = self._typed.pop()
            text = self.unsaved.get(script, "")
            found = await asyncio.to_thread(_check_alone, compilation, script, text)
            # Newer text has queued itself, and the whole story's findings are the better ones.
            if self.unsaved.get(script) == text and (self._is_stale or self._compiling):
                self._publish(self, script, found + self._carried(script, split_lines(text)))

    def _carried(self, script: str, lines: list[str]) -> list[Diagnostic]:
        """What only the whole story shows stays on its line until the next pause."""
        source = self.index.sources.get(script) if self.index else None
        shift = len(lines) - len(source.lines) if source else 0
        carried = []
        for old in self._findings.get(script, ()):
            if old.code in _NEED_THE_WHOLE or any(use.file != script for use in old.macros):
                near = old.place.line, old.place.line + shift
                same = [number for number in near if line_of(lines, number) == old.source]
                carried += [evolve(old, place=evolve(old.place, line=n)) for n in same[:1]]
        return carried

    async def _check_whole(self, unsaved: dict[str, str]) -> None:
        """If typing went on meanwhile, the next one waits for another pause."""
        try:
            findings = await asyncio.to_thread(self._compile, unsaved)
        finally:
            self._compiling = None
        earlier, self._findings = self._findings, findings
        for script in sorted({*earlier, *findings}):
            if script in self.unsaved and unsaved.get(script) != self.unsaved[script]:
                self.change(script, self.unsaved[script])
            elif script in unsaved or earlier.get(script) != findings.get(script):
                self._publish(self, script, findings.get(script, []))
        if self._is_stale:
            self.refresh_soon()
        else:
            self._after(_IDLE_SECONDS, _collect_garbage)

    def _compile(self, unsaved: dict[str, str]) -> Findings:
        """A project that cannot be opened says so in each open script, and keeps its last index."""
        findings: Findings = {script: [] for script in unsaved}
        try:
            compilation = compile_project(self.path, previous=self._compilation, overlay=unsaved)
            index = Index(compilation, unsaved, self.index)
        except Exception as error:
            self._compilation = None
            return {script: [_failure(script, error)] for script in unsaved}
        for diagnostic in compilation.diagnostics:
            findings.setdefault(diagnostic.place.file, []).append(diagnostic)
        for script in unsaved.keys() - {source.path for source in compilation.sources}:
            findings[script] = _check_alone(compilation, script, unsaved[script])
        self._compilation, self.index = compilation, index
        gc.freeze()  # Or a keystroke could wait for a search of the whole story for garbage.
        return findings


def _collect_garbage() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _check_alone(compilation: Compilation, script: str, text: str) -> list[Diagnostic]:
    try:
        return [d for d in check_script(compilation, script, text) if d.place.file == script]
    except Exception as error:
        return [_failure(script, error)]


def _failure(script: str, error: Exception) -> Diagnostic:
    message = str(error)
    if not isinstance(error, KagpyError):
        logging.getLogger(__name__).error("the check failed", exc_info=error)
        message = f"kagpy failed to check this script: {error!r}"
    return Diagnostic(Place(script, 1, 1), "", message, "", True, "")
