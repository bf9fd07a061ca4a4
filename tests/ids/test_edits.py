"""Real saves, loaded into a story that was edited at random."""

import random
from collections import Counter

import pytest

from tests.ids.conftest import Folder
from tests.ids.edits import KINDS, edit_project
from tests.ids.resuming import resumptions, saves_of
from tests.ids.stories import random_story, templated_story


def verdicts(tmp_path, stories, edits, kinds=KINDS, has_id_file=True, story=random_story):
    """Each story is edited twice over, with an export between."""
    counts = Counter()
    for seed in range(stories):
        rng, folder = random.Random(seed), Folder(tmp_path / str(seed))
        before = folder.compile(story(rng))
        for _ in range(2):
            if has_id_file:
                before.ids.save()
            saves, edited = saves_of(before.story, rng), edit_project(before, rng, edits, kinds)
            after = folder.compile(edited.files)
            assert after.errors == []
            for verdict, old, new in resumptions(saves, before.story, after.story, edited):
                assert verdict != "wrong", f"story {seed}: a save at {old} resumed at {new}"
                counts[verdict] += 1
            before = after
    return counts


def test_no_save_resumes_on_a_wrong_line_and_nearly_all_on_the_right_one(tmp_path):
    counts = verdicts(tmp_path, stories=60, edits=20)
    assert counts["refused"] > 200
    assert counts["right"] >= 0.99 * (counts["right"] + counts["lost"]) > 10_000


@pytest.mark.parametrize("kinds", [KINDS, ["relink"]], ids=["edited", "relinked"])
def test_scenes_that_were_made_from_one_template_are_told_apart(tmp_path, kinds):
    counts = verdicts(tmp_path, stories=60, edits=20, kinds=kinds, story=templated_story)
    assert counts["right"] >= 0.99 * (counts["right"] + counts["lost"]) > 1000


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_edit_alone(tmp_path, kind):
    counts = verdicts(tmp_path, stories=4, edits=10, kinds=[kind])
    assert counts["right"] >= 0.99 * (counts["right"] + counts["lost"]) > 500


def test_without_the_id_file_a_save_outlives_new_lines_and_new_labels(tmp_path):
    counts = verdicts(tmp_path, 10, edits=20, kinds=["insert", "rename"], has_id_file=False)
    assert counts["right"] > 5 * counts["lost"] > 0
