"""Compares `kagpy proof` with the real player: `python -m tests.translation.agreement PATH`."""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from kagpy import compile_project
from kagpy.godot.engine import run_headless
from kagpy.godot.export import export_story
from kagpy.godot.proofing import proofs_of
from kagpy.localization import add_translations


def agreement(path, locale, readings, waits):
    """Count the pages that were played, by whether the player and proof found them overflowing."""
    compilation = compile_project(path)
    add_translations(compilation)
    [proof] = proofs_of(compilation, [locale])
    verdicts, text, is_owed = {}, "", False
    for page, fills in zip(proof.pages, proof.fills, strict=True):
        text = text * page.continues + "".join(run["text"] for run in page.runs)
        # The player comes to a full window at the next wait.
        is_full = bool(fills) or (is_owed and page.continues)
        is_owed = is_full and not page.waits
        verdicts.setdefault(page.node["id"], {})[text] = is_full
    with TemporaryDirectory() as folder:
        export_story(compilation.story, compilation.root, Path(folder))
        script = str(Path(__file__).with_name("reader.gd"))
        arguments = ["--fixed-fps", "60", "-s", script, "--", locale, str(readings), str(waits)]
        output = run_headless(Path(folder), arguments, timeout=300, marker="seen: ")
    counts = Counter()
    for node, text, is_full in {*map(tuple, json.loads(output.split("seen: ")[1].split("\n")[0]))}:
        known = verdicts.get(node, {})
        counts[is_full, known.get(text, any(known.values()) if known else None)] += 1
    return counts


if __name__ == "__main__":
    for (played, proofed), count in agreement(sys.argv[1], "", 6, 600).items():
        print(f"{count:6} pages: overflow in the player {played}, in proof {proofed}")
