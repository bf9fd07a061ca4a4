"""Edits a story at random many times, and counts what became of its translations and clips.

python -m tests.ids.survey FIRST_SEED SEEDS [random | templated | FOLDER]
"""

import random
import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ids.following import LOST, MISATTACHED
from tests.ids.stories import STORIES
from tests.translation import test_edits as translations
from tests.voice import test_edits as clips


def survey(test, seeds, game="random"):
    """`game` is a folder, or the name of what makes a story for each seed."""
    counts = Counter()
    for seed in seeds:
        with TemporaryDirectory(prefix="kagpy-survey-") as folder:
            rng, project = random.Random(seed), test.Project(Path(folder))
            if game in STORIES:
                project.write(STORIES[game](rng))
            else:
                shutil.copytree(game, folder, ignore=_assets, dirs_exist_ok=True)
            for is_exported in (False, True):
                for verdict, place in test.edit_and_judge(project, rng, is_exported):
                    counts[verdict] += 1
                    if verdict in (LOST, MISATTACHED):
                        print(f"seed {seed}: {verdict} at {place}")
    return counts


def _assets(folder, names):
    files = (name for name in names if Path(folder, name).is_file())
    return [name for name in files if not name.lower().endswith((".ks", ".tjs", ".toml"))]


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    for name, test in (("translations", translations), ("clips", clips)):
        print(f"{name}: {dict(survey(test, range(first, first + count), *sys.argv[3:]))}")
