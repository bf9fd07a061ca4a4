"""Translations, while the story is edited at random."""

import random
from collections import Counter

from kagpy import compile_project
from kagpy.localization.exchange import extract
from tests.ids.edits import edit_project
from tests.ids.following import CUT, KEPT, LOST, MISATTACHED, TWIN, Lines, verdicts
from tests.ids.stories import random_story
from tests.translation.projects import Project


def stamp(project):
    """Give each line a translation of its own. Return the place and source of each."""
    compilation = compile_project(project.root)
    catalog, lines, stamps = extract(compilation, "xx"), Lines(compilation), {}
    for message, entry in catalog.pairs():
        if message.ids:
            entry.translation, entry.is_outdated = f"<{message.ids[0]} {len(stamps)}>", False
            stamps[entry.translation] = lines.places[message.ids[0]], message.source
    catalog.save()
    return compilation, stamps


def edit_and_judge(project, rng, is_exported):
    """An export between the edit and the extraction writes the id file, but no PO file."""
    before, stamps = stamp(project)
    edited = edit_project(before, rng, 20)
    after = compile_project(project.write(edited.files).root)
    if is_exported:
        after.ids.save()
        after = compile_project(project.root)
    catalog, lines, held, flagged = extract(after, "xx"), Lines(after), {}, set()
    text = catalog.path.read_text("utf-8")
    assert all(f'msgstr "{translation}"' in text for translation in stamps)
    for message, entry in catalog.pairs():
        if message.ids and entry.translation:
            place = lines.places[message.ids[0]]
            held[place], source = stamps[entry.translation]
            has_its_id = message.ids[0] in entry.translation
            assert entry.is_outdated == (source != message.source or not has_its_id)
            flagged |= {place} if entry.is_outdated else set()
    yield from verdicts(Lines(before), lines, edited, held)
    yield from (("outdated", place) for place in flagged)


def test_no_translation_is_lost_or_attached_to_another_line(tmp_path):
    counts = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        project = Project(tmp_path / str(seed)).write(random_story(rng))
        for is_exported in (False, True):
            for verdict, place in edit_and_judge(project, rng, is_exported):
                assert verdict not in (LOST, MISATTACHED), f"story {seed}: {place}"
                counts[verdict] += 1
    assert counts["outdated"] > 100 < counts[CUT]
    assert counts[KEPT] > 500 * counts[TWIN]
