"""Decides when a project is checked: a key checks its own script, and a pause the whole story."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from kagpy.errors import KagpyError
from kagpy.lsp.catalog import Catalog
from kagpy.lsp.diagnostics import failure
from kagpy.lsp.snapshot import Buffer, Snapshot, line_of
from kagpy.lsp.worker import Worker
from kagpy.story.model import Json

PAUSE_SECONDS = 0.3


class Workers(NamedTuple):
    script: Worker
    story: Worker


class Checker:
    def __init__(
        self, snapshot: Snapshot, workers: Workers, publish: Callable[[Json], None]
    ) -> None:
        self.now = snapshot
        self.catalog: Catalog | None = None
        """That of the last pause at which the project could be opened."""
        self._workers, self._publish = workers, publish
        self._checked = snapshot
        self._findings: dict[str, list[Json]] = {}
        self._lasting: dict[str, list[tuple[Json, str]]] = {}
        self._unsettled: set[str] = set()
        """The scripts for which the editor has yet to get the whole story's findings."""
        self._sent: Snapshot | None = None
        self._whole: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._typed: set[str] = set()
        self._typing: asyncio.Task[None] | None = None
        self._waiting: asyncio.Task[None] | None = None

    def change(self, script: str, buffer: Buffer) -> None:
        self.now = evolve(self.now, buffers=self.now.buffers | {script: buffer})
        self._typed.add(script)
        self._unsettled.add(script)
        if not self._typing or self._typing.done():
            self._typing = asyncio.create_task(self._check_typed())
        self.refresh_soon()

    def close(self, script: str) -> None:
        self.now = evolve(
            self.now, buffers={s: b for s, b in self.now.buffers.items() if s != script}
        )
        self._typed.discard(script)
        self._unsettled.add(script)
        self.refresh_soon()

    def refresh_soon(self) -> None:
        self.now = evolve(self.now)  # Files may have changed, so it is another moment.
        if self._waiting:
            self._waiting.cancel()
        self._waiting = asyncio.create_task(self._check_at_pause())

    def stop(self) -> None:
        """Take back what the editor shows, and tell it no more."""
        for task in filter(None, (self._typing, self._waiting)):
            task.cancel()
        self._show_all(self.now, {})
        self._publish = lambda _: None
        for worker in self._workers:
            worker.forget(self.now)

    async def ask(self, job: str, *arguments: object) -> Any:
        """The answer is for the text as it is now, whatever is typed meanwhile."""
        snapshot = self.now
        async with self._turn:
            await self._catch_up(snapshot)
            return await self._workers.story.run(job, snapshot, *arguments)

    async def settle(self) -> None:
        async with self._turn:
            await self._catch_up(self.now)

    async def _check_at_pause(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS if self._sent else 0)
        await self.settle()

    async def _catch_up(self, snapshot: Snapshot) -> None:
        """A check that has begun is seen through, even if nobody waits for it any more."""
        if self._whole:
            await asyncio.shield(self._whole)
        if snapshot is not self._sent:
            self._sent = snapshot
            self._whole = asyncio.create_task(self._check_whole(snapshot))
            await asyncio.shield(self._whole)

    async def _check_whole(self, snapshot: Snapshot) -> None:
        try:
            answer = await self._workers.story.run("check", snapshot)
            self.catalog = answer["catalog"]
        except KagpyError as error:
            failures = dict.fromkeys(snapshot.buffers, failure(snapshot, str(error)))
            answer = {"diagnostics": failures, "lasting": {}, "reached": []}
        scanning = self._workers.script.run("scan", snapshot, answer["reached"])
        self._lasting = answer["lasting"]
        self._show_all(snapshot, answer["diagnostics"])
        with suppress(KagpyError):  # The check of the story has said the same.
            await scanning

    def _show_all(self, snapshot: Snapshot, findings: dict[str, list[Json]]) -> None:
        """A script that has been typed in since keeps what its last key brought."""
        earlier, self._findings, self._checked = self._findings, findings, snapshot
        self._unsettled |= {s for s in {*earlier, *findings} if earlier.get(s) != findings.get(s)}
        for script in sorted(self._unsettled):
            if self.now.buffers.get(script) == snapshot.buffers.get(script):
                self._show(snapshot, script, findings.get(script, []))
                self._unsettled.discard(script)

    async def _check_typed(self) -> None:
        while self._typed:
            script = self._typed.pop()
            snapshot = self.now.only(script)
            buffer = snapshot.buffers[script]
            try:
                found = await self._workers.script.run("check", snapshot, script)
            except KagpyError as error:
                found = failure(snapshot, str(error))
            if script in self._unsettled and script in self.now.buffers:
                self._show(snapshot, script, found + self._carried(script, buffer, found))

    def _carried(self, script: str, buffer: Buffer, found: list[Json]) -> list[Json]:
        """What only the whole story shows stays on its line until the next pause."""
        if not (lasting := self._lasting.get(script)):
            return []
        lines, carried = buffer.lines(), []
        shift = len(lines) - len(self._checked.buffers[script].lines())
        for old, source in lasting:
            number = old["range"]["start"]["line"]
            for line in [n for n in (number, number + shift) if line_of(lines, n + 1) == source][
                :1
            ]:
                ends = {end: place | {"line": line} for end, place in old["range"].items()}
                carried.append(old | {"range": ends})
        return [each for each in carried if each not in found]

    def _show(self, snapshot: Snapshot, script: str, found: list[Json]) -> None:
        buffer = snapshot.buffers.get(script)
        version = {"version": buffer.version} if buffer else {}
        self._publish({"uri": snapshot.uri(script), "diagnostics": found} | version)
