"""Translations, while the story is edited at random."""

import random
from collections import Counter

from kagpy import compile_project
from kagpy.localization.exchange import extract
from tests.ids.edits import edit_project
from tests.ids.resuming import is_same_line
from tests.ids.stories import random_story
from tests.translation.projects import Project


def stamp(project):
    """Translate each line as the place where it stands."""
    compilation = compile_project(project.root)
    catalog, places = extract(compilation, "ja"), []
    for message, entry in catalog.pairs():
        if message.ids:
            entry.translation = f"{message.file} {message.line} {len(places)}"
            entry.is_outdated = False
            places.append((entry.translation, message.source))
    catalog.save()
    return compilation, dict(places)


def test_no_translation_is_lost_or_attached_to_another_line(tmp_path):
    counts = Counter()
    for seed in range(25):
        rng = random.Random(seed)
        project = Project(tmp_path / str(seed)).write(random_story(rng))
        for _ in range(2):
            before, sources = stamp(project)
            edited = edit_project(before, rng, 20)
            catalog = extract(compile_project(project.write(edited.files).root), "ja")
            text = project.po.read_text("utf-8")
            assert all(f'msgstr "{translation}"' in text for translation in sources)
            survivors = set(edited.places.values())
            for message, entry in catalog.pairs():
                if entry.translation in sources:
                    file, line, _ = entry.translation.split()
                    expected = edited.places[file, int(line)]
                    assert is_same_line(edited, expected, (message.file, message.line))
                    assert entry.is_outdated == (sources[entry.translation] != message.source)
                    counts["outdated" if entry.is_outdated else "kept"] += 1
                elif message.ids and (message.file, message.line) in survivors:
                    counts["set aside"] += 1
    assert counts["outdated"] > 100
    assert counts["kept"] > 100 * counts["set aside"]
