"""Translations, while the story is edited at random."""

import random
import re
from collections import Counter
from itertools import zip_longest

import pytest

from kagpy import compile_project
from kagpy.localization.exchange import extract
from kagpy.localization.markup import pieces_of
from tests.ids.edits import edit_project
from tests.ids.following import (
    CUT,
    KEPT,
    LOST,
    MISATTACHED,
    RETURNED,
    TWIN,
    UNREACHED,
    Judge,
    Lines,
)
from tests.ids.stories import STORIES
from tests.translation.projects import Project


def stamp(project):
    """Give each text a translation of its own. Return the place, key and source of each."""
    compilation = compile_project(project.root)
    catalog, lines, stamps = extract(compilation, "xx"), Lines(compilation), {}
    for message, entry in catalog.pairs():
        if message.ids:
            entry.translation, entry.is_outdated = "", False
            for text_id, part in zip_longest(message.ids, message.parts):
                piece = f"<{text_id} {len(stamps)}>"
                entry.translation += f"[{part.after_tag}]{piece}" if entry.translation else piece
                stamps[piece] = lines.places[text_id], (message.key, message.source)
    catalog.save()
    return compilation, stamps


def edit_and_judge(project, rng, is_exported):
    """An export between the edit and the extraction writes the id file, but no PO file."""
    before, stamps = stamp(project)
    old, edited = Lines(before), edit_project(before, rng, 20)
    after = compile_project(project.write(edited.files).root)
    if is_exported:
        after.ids.save()
        after = compile_project(project.root)
    catalog, lines, held, flagged = extract(after, "xx"), Lines(after), {}, set()
    assert stamps.keys() <= {*re.findall(r"<\w+ \d+>", catalog.path.read_text("utf-8"))}
    for message, entry in catalog.pairs():
        for text_id, piece in zip(message.ids, pieces_of(entry.translation), strict=False):
            place = lines.places[text_id]
            if piece and piece not in stamps:
                is_back = piece.startswith(f"<{text_id} ") and not entry.is_outdated
                yield RETURNED if is_back and text_id not in old.places else MISATTACHED, place
            elif piece:
                held[place], translated = stamps[piece]
                assert entry.is_outdated == (translated != (message.key, message.source))
                flagged |= {place} if entry.is_outdated else set()
    yield from Judge(old, lines, edited).verdicts(held)
    yield from (("outdated", place) for place in flagged)


@pytest.mark.parametrize("story", STORIES)
def test_no_translation_is_lost_or_attached_to_another_line(tmp_path, story):
    counts = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        project = Project(tmp_path / str(seed)).write(STORIES[story](rng))
        for is_exported in (False, True):
            for verdict, place in edit_and_judge(project, rng, is_exported):
                assert verdict not in (LOST, MISATTACHED, UNREACHED), f"story {seed}: {place}"
                counts[verdict] += 1
    assert counts["outdated"] > 100 < counts[CUT]
    assert counts[KEPT] > {"random": 500, "templated": 50}[story] * counts[TWIN]
