"""Carries a story over a rename: proves it the same, and keeps its ids and saves."""

import json
import re
from collections import Counter

import orjson

from kagpy.compiler import Compilation
from kagpy.compiler.ids.listing import CUT, parse_ids, render_ids, rows_of
from kagpy.editing.settings import toml_words
from kagpy.editing.symbols import FILE, LABEL, Symbol
from kagpy.editing.textfile import TextFile
from kagpy.errors import KagpyError

_WAY = re.compile(r'"entryRef":("(?:[^"\\]|\\.)*")')
_CHANGES = "this rename would change the story, so nothing was changed"


def check_read_back(after: Compilation, expected: dict[str, list[str]]) -> None:
    """An edit can tip the guess at a file's encoding."""
    for source in after.sources:
        if source.lines != expected.get(source.path, source.lines):
            cure = "Set `encodings` in kagpy.toml."
            raise KagpyError(f"{source.path} would no longer be read as it is written. {cure}")


def check_same_story(before: Compilation, after: Compilation, names: dict[Symbol, Symbol]) -> None:
    """The compiler has the last word: no new mistake, and each way leads where it did."""
    moves = {old.name: new.name for old, new in names.items() if old.kind == FILE}
    known = Counter(d.code for d in before.diagnostics if d.code != "doubtful-id")
    added = Counter(d.code for d in after.diagnostics if d.code != "doubtful-id") - known
    lines = {(moves.get(d.place.file, d.place.file), d.place.line) for d in before.diagnostics}
    if new := [d for d in after.diagnostics if d.code in added]:
        first = min(new, key=lambda d: (d.place.file, d.place.line) in lines)
        raise KagpyError(f"{_CHANGES}: {first.place.file}:{first.place.line}: {first.message}")
    labels = {str(old): new.name for old, new in names.items() if old.kind == LABEL}
    shapes = _shape(before, moves, labels), _shape(after, {}, {})
    for script in sorted({*shapes[0], *shapes[1]}):
        if shapes[0].get(script) != shapes[1].get(script):
            raise KagpyError(f"{_CHANGES}: {script} would play differently")


def _shape(
    compilation: Compilation, moves: dict[str, str], labels: dict[str, str]
) -> dict[str, list[str]]:
    """For each script, the sorts of its units and where its nodes lead, under the new names."""
    scripts = compilation.ids.scripts
    shape = {moves.get(path, path): [unit.sort for unit in scripts[path]] for path in scripts}
    for node in compilation.story.nodes.values():
        flow: str = node["flowRef"]
        steps = shape[moves.get(flow, flow)]
        steps.append(node["kind"])
        for way in map(orjson.loads, _WAY.findall(orjson.dumps(node).decode())):
            file, _, label = way.partition("*")
            label = "" if label.startswith("[") else labels.get(way, label)  # A macro's body.
            steps.append(f"{moves.get(file, file)}*{label}")
    return shape


def carried_ids(before: Compilation, after: Compilation, moves: dict[str, str]) -> str:
    """The id file in which each line has the id that it had. Nothing is left to matching."""
    listing = parse_ids(before.ids.text(), before.ids.path)
    listing = {moves.get(script, script): rows for script, rows in listing.items()}
    for script, units in before.ids.scripts.items():
        script = moves.get(script, script)
        for old, new in zip(units, after.ids.scripts[script], strict=True):
            new.id = old.id
        fresh = iter(rows_of(after.ids.scripts[script]))
        if script in listing:
            listing[script] = [row if row[0] == CUT else next(fresh) for row in listing[script]]
    return render_ids(listing)


def declare_renames(settings: TextFile, entries: list[str]) -> None:
    """Add to the end of `renames` in kagpy.toml, however that is laid out."""
    quoted = [json.dumps(entry, ensure_ascii=False) for entry in entries]
    words = toml_words(settings.path, settings.lines())
    own = [w for keys, w, is_key in words if (*keys, *[w.text] * is_key) == ("renames",)]
    if not own:
        note = "# What older saves call things. `kagpy rename` adds to it; keep the order."
        block = [note, "renames = [", *(f"    {entry}," for entry in quoted), "]"]
        settings.insert(0, block + [""] * bool(settings.rows))
        return
    last = own[-1]
    row = settings.rows[last.line - 1]
    if len(own) == 1:
        column = row.text.index("[") + 1
        settings.replace(row, column, column, ", ".join(quoted))
    elif row.text.strip()[1:] == f'{last.text}",':
        settings.insert(last.line, [f"{row.text[: last.column - 1]}{entry}," for entry in quoted])
    else:
        column = last.span().end + 1
        settings.replace(row, column, column, "".join(f", {entry}" for entry in quoted))
