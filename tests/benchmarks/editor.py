"""Times the language server through a real client: `python -m tests.benchmarks.editor`."""

import gc
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kagpy.errors import KagpyError
from kagpy.lsp.checker import PAUSE_SECONDS
from tests.benchmarks.workload import write_project
from tests.lsp.editor import CURSOR, Editor

_TAG = "[jump target=*no_such_label]"
_KEYS = 2 * len(_TAG)
PACES = {
    "a key held down": [0.03],
    "fast typing": [0.08],
    "bursts": [0.12] * 7 + [PAUSE_SECONDS + 0.05],
    "slow typing": [PAUSE_SECONDS + late / 20 for late in range(1, 14, 2)],
    "bursts in a macro": [0.12] * 7 + [PAUSE_SECONDS + 0.05],
}
"""The seconds between keys. Each pause starts a check of the whole story, which the next keys
meet at different moments. An edit to a macro makes that check compile every script anew."""


def editor_times(folder, size):
    """For diagnostics and completion, and each pace, the seconds that each key waited."""
    write_project(folder, size)
    script = max(folder.resolve().rglob("*.ks"), key=lambda path: path.stat().st_size)
    text, editor = script.read_text("utf-8"), Editor()
    times = {"diagnostics": {}, "completion": {}}
    gc.disable()  # The client's own pauses are not the server's.
    try:
        editor.type(script)
        editor.settled(script)
        for pace, gaps in PACES.items():
            form = "[macro name=m]\n{}\n[endmacro][m]" if "macro" in pace else "{}"
            typed = [form.format(_TAG[: key % len(_TAG) + 1] + CURSOR) for key in range(_KEYS)]
            waits = _type(editor, script, [text + each for each in typed], cycle(gaps))
            times["diagnostics"][pace], times["completion"][pace] = waits
    finally:
        gc.enable()
        editor.quit()
    return times


def _type(editor, script, texts, gaps):
    """As a typist does, it goes on without waiting for answers. Each key asks for completion."""
    pressed, answered, answers = {}, {}, []
    for text, gap in zip(texts, gaps, strict=False):
        began = time.perf_counter()
        answers.append(editor.send("completion", script, editor.type(script, text)))
        pressed[version := editor.versions[script]] = began
        answers[-1].add_done_callback(
            lambda _, v=version: answered.setdefault(v, time.perf_counter())
        )
        editor.idle(began + gap - time.perf_counter())
    offered = [bool(editor.wait(answer).items) for answer in answers]
    if offered.count(False) > 2 or not editor.diagnostics(script):  # Only `]` ends the offers.
        raise KagpyError("the server had no answer to a key")
    shown = {v: min(at for seen, at in editor.arrivals if (seen or 0) >= v) for v in pressed}
    return [[ends[v] - began for v, began in pressed.items()] for ends in (shown, answered)]


def summary(seconds):
    return f"{median(seconds) * 1000:.0f} ms, at worst {max(seconds) * 1000:.0f}"


if __name__ == "__main__":
    with TemporaryDirectory(prefix="kagpy-bench-") as name:
        for what, paces in editor_times(Path(name), 100_000).items():
            for pace, seconds in paces.items():
                print(f"{what}, {pace}: {summary(seconds)}")
