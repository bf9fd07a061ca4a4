"""Clips stay with their lines while a story is edited at random."""

import random
from collections import Counter

from kagpy import compile_project
from kagpy.voice.studio import Studio
from tests.ids.edits import edit_project
from tests.ids.following import CUT, KEPT, LOST, MISATTACHED, TWIN, Lines, verdicts
from tests.ids.stories import random_story
from tests.voice.conftest import Project, clip

SOUND = clip((0.01, 1))


def record_the_rest(project):
    """Give each line a clip of its own, as an export would find it."""
    studio = project.studio()
    takes = [studio.take(line, "") for line in studio.script.lines]
    wanted = {f"voice/{take.line.ids[0]}.wav": take for take in takes}
    project.write({p: SOUND for p, t in wanted.items() if not t.clip or t.clip.path != p})
    compilation = compile_project(project.root)
    studio = Studio(compilation)
    takes = studio.all_takes()
    studio.save()
    return compilation, takes


def edit_and_judge(project, rng, is_exported):
    before, takes = record_the_rest(project)
    old = Lines(before)
    recorded = {t.clip.path: (old.places[t.line.ids[0]], t.record.said) for t in takes}
    edited = edit_project(before, rng, 20)
    project.write(edited.files)
    if is_exported:
        compile_project(project.root).ids.save()
    after = compile_project(project.root)
    studio, lines, held = Studio(after), Lines(after), {}
    takes = studio.all_takes()
    tables = studio.voiced(takes).tables
    for take in (take for take in takes if take.clip):
        line_id = take.line.ids[0]
        path = tables[f"voice {line_id[0]} "][line_id].partition("\t")[0]
        held[lines.places[line_id]], said = recorded[path]
        sure = "recorded" if line_id in path else "doubtful"
        assert take.status == (sure if said == take.saying else "outdated")
        yield take.status, lines.places[line_id]
    unused = {clip.path for clip in studio.unused(takes)}
    assert all((place in held.values()) != (p in unused) for p, (place, _) in recorded.items())
    yield from verdicts(old, lines, edited, held, [place for place, _ in recorded.values()])


def test_no_clip_is_lost_or_goes_to_another_line(tmp_path):
    counts = Counter()
    for seed in range(20):
        rng, project = random.Random(seed), Project(tmp_path / str(seed))
        project.write(random_story(rng))
        for is_exported in (False, True):
            for verdict, place in edit_and_judge(project, rng, is_exported):
                assert verdict not in (LOST, MISATTACHED), f"story {seed}: {place}"
                counts[verdict] += 1
    assert counts["outdated"] > 50 < counts[CUT] and counts["doubtful"]
    assert counts[KEPT] > 500 * counts[TWIN]
