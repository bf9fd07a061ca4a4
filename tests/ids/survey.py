"""Edits a story at random many times. Counts what became of its translations, clips and saves.

python -m tests.ids.survey FIRST_SEED SEEDS [random | templated | FOLDER]
"""

import random
import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ids.conftest import Folder
from tests.ids.edits import edit_project
from tests.ids.following import LOST, MISATTACHED
from tests.ids.resuming import resumptions, saves_of
from tests.ids.stories import STORIES
from tests.translation import test_edits as translations
from tests.voice import test_edits as clips


def edit_and_load(folder, rng, _is_exported):
    before = folder.keep()
    saves, edited = saves_of(before.story, rng), edit_project(before, rng, 20)
    after = folder.compile(edited.files)
    for verdict, place, _ in resumptions(saves, before.story, after.story, edited):
        yield verdict, place


SUBJECTS = {
    "translations": (translations.Project, translations.edit_and_judge),
    "clips": (clips.Project, clips.edit_and_judge),
    "saves": (Folder, edit_and_load),
}


def survey(subject, seeds, game="random"):
    """`game` is a folder, or the name of what makes a story for each seed."""
    counts, (project_at, edit_and_judge) = Counter(), SUBJECTS[subject]
    for seed in seeds:
        with TemporaryDirectory(prefix="kagpy-survey-") as folder:
            rng, project = random.Random(seed), project_at(Path(folder))
            if game in STORIES:
                project.write(STORIES[game](rng))
            else:
                shutil.copytree(game, folder, ignore=_assets, dirs_exist_ok=True)
            for is_exported in (False, True):
                for verdict, place in edit_and_judge(project, rng, is_exported):
                    counts[verdict] += 1
                    if verdict in (LOST, MISATTACHED, "wrong"):
                        print(f"seed {seed}: {verdict} at {place}")
    return counts


def _assets(folder, names):
    files = (name for name in names if Path(folder, name).is_file())
    return [name for name in files if not name.lower().endswith((".ks", ".tjs", ".toml"))]


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    for subject in SUBJECTS:
        print(f"{subject}: {dict(survey(subject, range(first, first + count), *sys.argv[3:]))}")
