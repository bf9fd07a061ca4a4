"""Runs jobs in another process, in turn: a line of JSON goes there, and one comes back."""

import asyncio
import json
import logging
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from kagpy.errors import KagpyError
from kagpy.lsp.snapshot import Snapshot

_FORGET = "forget"


class Worker:
    """The server's end. A process that has died is replaced at the next job."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._thread = ThreadPoolExecutor(1)
        self._process = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        # -P keeps the working folder, which may be a stranger's project, off the import path.
        command = [sys.executable, "-P", "-m", self._module]
        priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Windows has no `nice`.
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=priority)

    def run(self, job: str, snapshot: Snapshot, *arguments: object) -> asyncio.Future[Any]:
        request = [job, snapshot.to_json(), arguments]
        return asyncio.wrap_future(self._thread.submit(self._exchange, request))

    def forget(self, snapshot: Snapshot) -> None:
        self._thread.submit(self._exchange, [_FORGET, snapshot.to_json(), ()])

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._process.kill()
        self._process.wait()

    def _exchange(self, request: object) -> object:
        if self._process.poll() is not None:
            self._process = self._start()
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        if not (reply := self._process.stdout.readline()).endswith(b"\n"):
            raise KagpyError(f"kagpy's worker has stopped, with status {self._process.wait()}")
        result, refusal = json.loads(reply)
        if refusal:
            raise KagpyError(refusal)
        return result


def work(keeper: type, niceness: int, tidy: Callable[[], object] = object) -> None:
    """The worker's end, with one `keeper` for each project, whose methods are the jobs.

    It ends with its input, and so with the server, however that ends. `tidy` follows each job.
    With few cores, `niceness` lets the editor and the server still get one at once.
    """
    if sys.platform != "win32":
        os.nice(niceness)
    keepers: dict[str, object] = {}
    with suppress(OSError, ValueError, KeyboardInterrupt):  # The server has gone in mid-line.
        for line in sys.stdin.buffer:
            job, fields, arguments = json.loads(line)
            snapshot, result, refusal = Snapshot.from_json(*fields), None, ""
            try:
                if job == _FORGET:
                    keepers.pop(snapshot.project, None)
                else:
                    own = keepers.setdefault(snapshot.project, keeper())
                    result = getattr(own, job)(snapshot, *arguments)
            except KagpyError as error:
                refusal = str(error)
            except Exception as error:
                logging.getLogger(__name__).exception("the job `%s` failed", job)
                refusal = f"kagpy has failed: {error!r}"
            sys.stdout.buffer.write(json.dumps([result, refusal]).encode() + b"\n")
            sys.stdout.buffer.flush()
            tidy()
