"""Times the language server through a real client: `python -m tests.benchmarks.editor`."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kagpy.errors import KagpyError
from tests.benchmarks.workload import write_project
from tests.lsp.editor import CURSOR, Editor

_TYPED = "[jump target=*no_such_label]"
_KEY_SECONDS = 0.12


def editor_times(folder, size):
    """Seconds by the wall clock, each as (median, worst), while a tag is typed in a long script."""
    write_project(folder, size)
    script = max(folder.resolve().rglob("*.ks"), key=lambda path: path.stat().st_size)
    text, editor = script.read_text("utf-8"), Editor()
    times = {"open": [], "diagnostics": [], "completion": []}
    try:
        began = time.perf_counter()
        editor.type(script)
        editor.diagnostics(script)
        times["open"].append(time.perf_counter() - began)
        for length in range(1, len(_TYPED) + 1):
            # Now and then the typist pauses, and the next keys meet a check of the whole story.
            time.sleep(_KEY_SECONDS * (1 if length % 10 else 3))
            began = time.perf_counter()
            position = editor.type(script, text + _TYPED[:length] + CURSOR)
            offers = editor.ask("completion", script, position).items
            times["completion"].append(time.perf_counter() - began)
            found = editor.diagnostics(script)
            times["diagnostics"].append(time.perf_counter() - began)
            if not found or not (offers or length == len(_TYPED)):
                raise KagpyError(f"the server had no answer to `{_TYPED[:length]}`")
    finally:
        editor.quit()
    return {what: (median(seconds), max(seconds)) for what, seconds in times.items()}


if __name__ == "__main__":
    with TemporaryDirectory(prefix="kagpy-bench-") as name:
        for what, (usual, worst) in editor_times(Path(name), 100_000).items():
            print(f"{what}: {usual * 1000:.0f} ms, at worst {worst * 1000:.0f} ms")
