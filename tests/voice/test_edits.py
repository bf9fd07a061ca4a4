"""Clips stay with their lines while a story is edited at random."""

import random
from collections import Counter

import pytest

from kagpy import compile_project
from kagpy.voice.clips import record_path
from kagpy.voice.studio import Studio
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
from tests.voice.conftest import Project, clip


def record_the_rest(project, sound):
    """Give each line a clip of its own, as an export would find it."""
    compilation = compile_project(project.root)
    studio, folder = Studio(compilation), record_path(compilation.project.files).parent
    folder = folder.relative_to(project.root).as_posix()
    takes = [studio.take(line, "") for line in studio.script.lines]
    wanted = {f"{folder}/{take.line.ids[0]}.wav": take for take in takes}
    project.write({path: sound for path, take in wanted.items() if take.status != "recorded"})
    compilation = compile_project(project.root)
    studio = Studio(compilation)
    takes = studio.all_takes()
    studio.save()
    return compilation, takes


def edit_and_judge(project, rng, is_exported):
    before, takes = record_the_rest(project, clip((0.01 + 0.01 * is_exported, 1)))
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
        if take.clip.path not in recorded:
            is_back = take.line.ids[0] in take.clip.path and take.status == "recorded"
            yield RETURNED if is_back else MISATTACHED, lines.places[take.line.ids[0]]
            continue
        heard = {tables[f"voice {i[0]} "][i].partition("\t")[0]: i for i in reversed(take.line.ids)}
        held |= {lines.places[text_id]: recorded[path][0] for path, text_id in heard.items()}
        sure = "recorded" if take.line.ids[0] in take.clip.path else "doubtful"
        assert take.status == (sure if recorded[take.clip.path][1] == take.saying else "outdated")
        yield take.status, lines.places[take.line.ids[0]]
    unused = {clip.path for clip in studio.unused(takes)}
    assert all((place in held.values()) != (p in unused) for p, (place, _) in recorded.items())
    done = [place for place, _ in recorded.values()]
    yield from Judge(old, lines, edited).verdicts(held, done)


@pytest.mark.parametrize("story", STORIES)
def test_no_clip_is_lost_or_goes_to_another_line(tmp_path, story):
    counts = Counter()
    for seed in range(20):
        rng, project = random.Random(seed), Project(tmp_path / str(seed))
        project.write(STORIES[story](rng))
        for is_exported in (False, True):
            for verdict, place in edit_and_judge(project, rng, is_exported):
                assert verdict not in (LOST, MISATTACHED, UNREACHED), f"story {seed}: {place}"
                counts[verdict] += 1
    assert counts["outdated"] > 50 < counts[CUT] and counts["doubtful"]
    assert counts[KEPT] > {"random": 500, "templated": 50}[story] * counts[TWIN]
