"""Gives each tagged line the id of its tag, and with that its translations and recordings."""

import csv
import io
from bisect import bisect_left
from collections.abc import Iterator

from kagpy.compiler import Compilation, compile_project
from kagpy.compiler.ids.minting import digest
from kagpy.compiler.ids.units import CAPTION, SAY, Unit
from kagpy.importers.belongings import Belongings
from kagpy.importers.draft import SCENARIO, Draft, LineTags, Note, Script
from kagpy.importers.sources import Origin
from kagpy.importers.yarn.recordings import carry_recordings
from kagpy.importers.yarn.translations import carry_translations

TAG_TABLE = "yarn-ids.csv"


def carry_tags(draft: Draft, belongings: Belongings, compilation: Compilation) -> None:
    for project, fault in belongings.faults:
        draft.notes.add(Note(Origin(str(project), 1), fault))
    lines = _give_ids(draft, compilation)
    if lines:
        table = io.StringIO()
        rows = [(tags.line, tags.voice, text_id) for text_id, tags in lines.items()]
        csv.writer(table, lineterminator="\n").writerows([("line", "voice", "kagpy"), *rows])
        (compilation.root / TAG_TABLE).write_bytes(table.getvalue().encode())
        compilation.ids.save()
        compilation = compile_project(compilation.root)
    locales = carry_translations(compilation, lines, belongings, draft.notes)
    carry_recordings(compilation, lines, belongings, locales, draft.notes)
    compilation.ids.save()


def _give_ids(draft: Draft, compilation: Compilation) -> dict[str, LineTags]:
    """An id follows from its tag alone, so every import gives a line the same one."""
    lines: dict[str, LineTags] = {}
    for name, script in draft.scripts.items():
        for unit, tags in _tagged(script, compilation.ids.scripts[f"{SCENARIO}/{name}"]):
            own = digest(tags.line or tags.voice)
            if not (tags.is_shadow or own in lines):
                unit.id = own
            lines[unit.id] = tags
    return lines


def _tagged(script: Script, units: list[Unit]) -> Iterator[tuple[Unit, LineTags]]:
    """The captions of a menu all bear its first line, so they are counted off from there."""
    links = [n for n, line in enumerate(script.lines, 1) if line.endswith(("[r]", "[r][endif]"))]
    by_line: dict[int, Unit] = {}
    menu, index = None, 0
    for unit in units if script.tags else ():
        if unit.sort == CAPTION:
            index = index + 1 if unit.node is menu else bisect_left(links, unit.line)
            menu, by_line[links[index]] = unit.node, unit
        elif unit.sort == SAY:
            by_line[unit.line] = unit
    for line, tags in script.tags.items():
        if line in by_line:
            yield by_line[line], tags
        else:
            message = f"`#{tags.line or tags.voice}` found no line to be the id of"
            script.notes.add(Note(script.origins[line - 1], message))
