"""Times extraction and a translated export: `python -m tests.benchmarks.translation`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from kagpy.errors import KagpyError
from kagpy.localization.po import parse_po, render_po
from tests.benchmarks import timing
from tests.benchmarks.workload import write_project


def measure_translation(lines=100_000, repeats=3):
    """Return each command's name and its best `timing.Run`. The first is a plain export.

    Each run starts with no cache and no earlier export, from a project that has its id file.
    """
    with TemporaryDirectory(prefix="kagpy-bench-") as folder:
        story, game, cache = (Path(folder, name) for name in ("story", "game", "cache"))
        write_project(story, lines)
        catalog = story / "locale" / "de.po"

        def best(*arguments, fresh=()):
            runs = []
            for _ in range(repeats):
                for path in (game, cache, *fresh):
                    shutil.rmtree(path, ignore_errors=True)
                runs.append(timing.kagpy(*arguments, cache=cache))
            return min(runs, key=lambda run: run.processor)

        export, extract = ("export", story, "-o", game), ("translate", "extract", story)
        timing.kagpy(*export, cache=cache)
        runs = [("plain export", best(*export))]
        runs.append(("first extraction", best(*extract, "--locale", "de", fresh=[catalog.parent])))
        translate(catalog)
        runs.append(("extraction over a full translation", best(*extract)))
        runs.append(("export with one translation", best(*export)))
        tables = orjson.loads((game / "story" / "story.de.json").read_bytes())
        if sum(len(table) for name, table in tables.items() if name.startswith("texts")) < lines:
            raise KagpyError("the export lacks some of its translations")
        return runs


def translate(catalog):
    entries = parse_po(catalog.read_text("utf-8"), catalog)
    for entry in entries[1:]:
        entry.translation = f"Übersetzt: {entry.source}"
    catalog.write_text(render_po(entries), "utf-8")


if __name__ == "__main__":
    measured = measure_translation()
    for what, run in measured:
        times = run.processor / measured[0][1].processor
        print(f"{what}: {run.processor:.2f} s of CPU, {times:.2f} times a plain export")
