"""Traces stories with the GDScript runtime, in headless Godot."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from kagpy.godot.engine import run_headless
from kagpy.resources import ADDON
from kagpy.runtime.trace import TraceOptions, TraceResult
from kagpy.runtime.values import MAX_SAFE_INTEGER
from kagpy.story.locales import write_locales
from kagpy.story.model import Json, Story
from kagpy.story.writer import write_story

_SECONDS_FOR_A_RUN = 600
_SECONDS_AT_MOST = 3600


def trace_in_godot(runs: Sequence[tuple[Story, TraceOptions]]) -> list[TraceResult]:
    """Give what `run_trace` gives for each run, all from one Godot process."""
    stories = {id(story): story for story, _ in runs}
    written = {key: write_story(story) for key, story in stories.items()}
    return _trace([(written[id(story)], story, options) for story, options in runs])


def trace_files(runs: Sequence[tuple[bytes, TraceOptions]]) -> list[TraceResult]:
    """Trace the contents of story.json files."""
    return _trace([(data, None, options) for data, options in runs])


def _trace(runs: Sequence[tuple[bytes, Story | None, TraceOptions]]) -> list[TraceResult]:
    """A story brings its locales. Results come back in files, apart from the log."""
    with TemporaryDirectory(prefix="kagpy-trace-") as folder:
        project = Path(folder)
        write_bare_project(project)
        names: dict[tuple[bytes, int], str] = {}
        jobs = []
        for number, (data, story, options) in enumerate(runs):
            name = names.setdefault((data, id(story)), f"{number}.json")
            if name == f"{number}.json":
                files = {name: data} | (write_locales(story, name) if story else {})
                for file, content in files.items():
                    (project / file).write_bytes(content)
            paths = {"story": f"res://{name}", "output": f"res://{number}.trace"}
            jobs.append(paths | {"options": portable_options(options)})
        (project / "runs.json").write_bytes(orjson.dumps(jobs))
        run_headless(
            project,
            ["--script", "res://addons/kagpy/tools/trace.gd", "--", "res://runs.json"],
            timeout=min(_SECONDS_FOR_A_RUN * max(len(runs), 1), _SECONDS_AT_MOST),
            marker="kagpy: traced",
        )
        return [_result(project / f"{number}.trace") for number in range(len(runs))]


def _result(path: Path) -> TraceResult:
    output, save = path.read_bytes().decode(), path.with_suffix(".trace.save")
    return TraceResult(output[:-1], int(output[-1]), save.read_bytes() if save.exists() else None)


def write_bare_project(folder: Path) -> None:
    """A project with the addon and nothing else. It runs scripts with no import."""
    shutil.copytree(ADDON, folder / "addons" / "kagpy")
    (folder / "project.godot").write_text("config_version=5\n", encoding="utf-8")


def portable_options(options: TraceOptions) -> Json:
    """Godot reads JSON numbers as doubles."""
    return {
        "choose": [str(pick) for pick in options.choose],
        "then": options.then,
        "inputs": options.inputs,
        "seed": options.seed % 2**32,
        "limit": max(min(options.limit, MAX_SAFE_INTEGER), 0),
        "saves": options.saves,
        "locale": options.locale,
    } | ({} if options.load is None else {"load": options.load.hex()})
