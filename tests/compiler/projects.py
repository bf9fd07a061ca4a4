"""Compiles and plays small projects that are given as text."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from kagpy.compiler import compile_project
from kagpy.runtime.trace import TraceOptions, run_trace

ASSETS = dict.fromkeys(
    [
        "bgimage/room.png", "bgimage/street.png", "fgimage/ann.png", "fgimage/ann_sad.png",
        "fgimage/bob.png", "image/go.png", "image/frame.png", "bgm/theme.ogg", "bgm/rain.ogg",
        "sound/bell.ogg",
    ],
    b"",
)  # fmt: skip
"""The compiler never opens a picture or a sound."""


def write_files(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def compile_files(files, dialect="", **settings):
    """`files` may be just the text of first.ks. The settings are those of kagpy.toml."""
    with TemporaryDirectory(prefix="kagpy-test-") as folder:
        write_files(folder, files if isinstance(files, dict) else {"first.ks": files})
        settings |= {"dialect": dialect} if dialect else {}
        return compile_project(folder, settings={"title": "Test"} | settings)


def events_of(output):
    return [json.loads(line) for line in output.split("\n") if line]


def play(compilation, **options):
    return events_of(run_trace(compilation.story, TraceOptions(**options)).output)


def texts_of(events):
    """The window's text at each wait and choice, and at the end if it has changed."""
    texts = [event["text"] for event in events if event["event"] in ("wait", "choice")]
    return texts if events[-1]["text"] in ("", *texts[-1:]) else [*texts, events[-1]["text"]]


def codes_of(compilation):
    return [diagnostic.code for diagnostic in compilation.diagnostics]
