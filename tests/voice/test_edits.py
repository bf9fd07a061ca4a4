"""Clips stay with their lines while a story is edited at random."""

import random
from collections import Counter

from kagpy import compile_project
from kagpy.voice.studio import Studio
from tests.ids.edits import edit_project
from tests.ids.resuming import is_same_line
from tests.ids.stories import random_story
from tests.voice.conftest import Project, clip

SOUND = clip((0.01, 1))


def record_the_rest(project):
    """Give each line that has none a clip, as an export would find it."""
    studio = project.studio()
    takes = [studio.take(line, "") for line in studio.script.lines]
    project.write({f"voice/{t.line.ids[0]}.wav": SOUND for t in takes if not t.clip})
    studio = project.studio()
    takes = studio.all_takes()
    studio.save()
    return takes


def heard(studio, takes):
    """By place, the file that the exported tables give each line."""
    tables = studio.voiced(takes).tables
    found = {line: tables.get(f"voice {id[0]} ", {}).get(id) for id, line in _firsts(studio)}
    return {place: entry.partition("\t")[0] for place, entry in found.items() if entry}


def _firsts(studio):
    """Lines that a macro says share a place with others, so they are told apart by number."""
    counts = Counter()
    for line in studio.script.lines:
        counts[line.file, line.line] += 1
        yield line.ids[0], (line.file, line.line, counts[line.file, line.line])


def test_no_clip_goes_to_another_line_or_is_dropped_unreported(tmp_path):
    counts = Counter()
    for seed in range(15):
        rng, project = random.Random(seed), Project(tmp_path / str(seed))
        project.write(random_story(rng))
        for _ in range(2):
            takes = record_the_rest(project)
            said = {take.clip.path: take.record.said for take in takes}
            before = heard(project.studio(), takes)
            edited = edit_project(compile_project(project.root), rng, 20)
            project.write(edited.files)
            studio = Studio(compile_project(project.root))
            takes = studio.all_takes()
            after, unused = heard(studio, takes), {c.path for c in studio.unused(takes)}
            places = {path: place for place, path in after.items()}
            for (file, line, number), path in before.items():
                now = edited.places.get((file, line))
                if path in places:
                    is_there = now and is_same_line(edited, now, places[path][:2])
                    assert is_there and places[path][2] == number, f"story {seed}: {file}:{line}"
                else:
                    assert path in unused
                counts["kept" if path in places else "lost" if now else "cut"] += 1
            for take in (take for take in takes if take.clip):
                assert (take.status == "outdated") == (said.get(take.clip.path) != take.saying)
                counts[take.status] += 1
    assert counts["outdated"] > 50 < counts["cut"]
    assert counts["kept"] >= 0.99 * (counts["kept"] + counts["lost"]) > 2000
