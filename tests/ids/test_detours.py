"""An edit in two halves, with an export between them, as `run --watch` makes at every save."""

import random

import pytest

from kagpy import compile_project
from kagpy.localization.exchange import extract
from kagpy.voice.studio import Studio
from tests.ids.conftest import Folder
from tests.ids.stories import STORIES, said, script
from tests.ids.test_matching import NEW, A, B, C, D, E
from tests.translation.projects import Project
from tests.voice.conftest import clip


def origins(folder, *steps):
    """For each line of the last step, the number of the line of the first whose id it has."""
    first, *_, last = [[i for _, i in said(folder.keep(step))] for step in steps]
    return [first.index(i) if i in first else None for i in last]


CASES = {
    "pasted": ([A, B, C], [A, C], [A, C, B], [0, 2, 1]),
    "pasted later": ([A, B, C], [A, C], [NEW, A, C], [B, NEW, A, C], [1, None, 0, 2]),
    "pasted with a neighbour": ([A, "No.", B, C], [A, C], [A, C, "No.", B], [0, 3, 1, 2]),
    "undone": ([A, "No.", C], [A, C], [A, "No.", C], [0, 1, 2]),
    "undone at the top": (["No.", A], [A], ["No.", A], [0, 1]),
    "undone below a label": ([A, "*b", "No."], [A, "*b"], [A, "*b", "No."], [0, 1]),
    "two undone": ([A, "Hm.", "No."], [A, "Hm."], [A], [A, "Hm."], [A, "Hm.", "No."], [0, 1, 2]),
    "rewriting undone": ([A, "No.", C], [A, NEW, C], [A, "No.", C], [0, 1, 2]),
    "a repeat undone": ([A, B, C, B], [A, C, B], [A, B, C, B], [0, 1, 2, 3]),
    "short, and written elsewhere": ([A, "No.", C], [A, C], [A, C, "No."], [0, 2, None]),
    "short, next scene": ([A, "No.", "*b", C], [A, "*b", C], [A, "*b", "No.", C], [0, None, 2]),
    "short, by another": ([A, "#Ann", "No."], [A], [A, "#Bo", "No."], [0, None]),
    "a repeat written elsewhere": ([B, A, B, C], [B, A, C], [B, A, C, B], [0, 1, 3, None]),
    "pasted twice": ([A, B, C, E], [A, C, E], [A, C, B, E, B], [0, 2, None, 3, None]),
    "pasted first": ([A, B, C], [A, B, C, B], [A, C, B], [0, 2, None]),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_which_lines_get_their_ids_back(folder, name):
    *steps, expected = CASES[name]
    assert origins(folder, *(script(*step) for step in steps)) == expected


def test_a_repeat_of_a_line_in_an_unchanged_script_takes_no_id(folder):
    start = {"first.ks": script(A, B, C), "other.ks": script(B)}
    assert origins(folder, start, script(A, C), script(A, C, B)) == [0, 2, None, 3]


def test_a_merge_that_lists_a_cut_line_twice_does_not_lose_it(folder):
    before = said(folder.keep(script(A, B, C)))
    folder.keep(script(A, C))
    rows = folder.id_file.read_text("utf-8").splitlines(keepends=True)
    folder.id_file.write_text("".join(row * (1 + row.startswith("-")) for row in rows), "utf-8")
    assert set(said(folder.keep(script(A, C, B)))) == set(before)


@pytest.mark.parametrize("story", STORIES)
def test_cuts_that_are_undone_one_by_one_give_every_line_its_id_back(tmp_path, story):
    for seed in range(30):
        rng, folder = random.Random(seed), Folder(tmp_path / str(seed))
        history = [STORIES[story](rng)]
        before = said(folder.keep(history[0]))
        for _ in range(4):
            name = rng.choice(list(history[-1]))
            lines = history[-1][name].splitlines(keepends=True)
            spoken = [n for n, line in enumerate(lines) if line[0] not in "*#["]
            for n in rng.sample(spoken, min(len(spoken), 1)):
                del lines[n]
            history.append(history[-1] | {name: "".join(lines)})
            folder.keep(history[-1])
        for files in history[-2::-1]:
            folder.keep(files)
        assert said(folder.compile()) == before, seed


MOVE = {"first.ks": script(A, "No.", D, C), "other.ks": script(E)}
CUT, PASTE = {"first.ks": script(A, C)}, {"other.ks": script(E, "No.", D)}
ORDERS = pytest.mark.parametrize("saves", [(CUT, PASTE), (PASTE, CUT)], ids=["cut", "pasted"])


@ORDERS
def test_a_translation_follows_whichever_script_is_saved_first(tmp_path, saves):
    project = Project(tmp_path / "novel").write(MOVE).translate({"No.": "否。", D: "雨。"})
    for files in saves:
        project.write(files).run("export", "-o", tmp_path / "game")
    found = {source: (e.translation, e.is_outdated) for source, e in project.entries().items()}
    is_guess = saves[0] is PASTE
    assert (found["No."], found[D]) == (("否。", is_guess), ("雨。", is_guess))


@ORDERS
def test_a_clip_follows_whichever_script_is_saved_first(tmp_path, saves):
    folder = Folder(tmp_path / "novel")
    name = f"voice/{dict(said(folder.keep(MOVE)))[D]}.wav"
    for files in ({name: clip((0.01, 1))}, *saves):
        folder.write(files)
        folder.run("export", "-o", tmp_path / "game")
    compilation = folder.compile()
    heard = [t for t in Studio(compilation).all_takes() if t.clip]
    status = "doubtful" if saves[0] is PASTE else "recorded"
    assert [(t.line.ids, t.clip.path, t.status) for t in heard] == [
        ([dict(said(compilation))[D]], name, status)
    ]


def test_a_twin_keeps_its_own_translation_when_the_other_is_cut(tmp_path):
    project = Project(tmp_path / "novel").write(script(B, A, B))
    catalog = extract(compile_project(project.root), "ja")
    for number, entry in enumerate(catalog.entries[:3]):
        entry.translation = f"<{number}>"
    catalog.save()
    project.write(script(A, B)).run("export", "-o", tmp_path / "game")
    assert project.texts() == ["<1>", "<2>"] and not project.entries()[B].is_outdated


def test_a_translation_follows_a_script_that_is_copied_and_then_deleted(tmp_path):
    project = Project(tmp_path / "novel").write(MOVE).translate({E: "パン。"})
    project.write({"copy.ks": script(E)}).run("export", "-o", tmp_path / "game")
    (project.root / "other.ks").unlink()
    project.run("export", "-o", tmp_path / "game")
    assert project.entries()[E].translation == "パン。"
