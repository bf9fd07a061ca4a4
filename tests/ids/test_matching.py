"""An id stays with its line, and never passes to another."""

import random
import subprocess
import sys

import pytest

from tests.compiler.projects import codes_of
from tests.ids.stories import said, script, sentence

A = "The lamp by the door was out."
B = "Nobody had come up the road since noon."
C = "She counted the boats again."
D = "雨はまだ止みそうになかった。"
E = "We ate the last of the bread in silence."
NEW = "A gull landed on the rail."


def origins(folder, before, after):
    """For each line of `after`, the number of the line of `before` whose id it has."""
    ids = [line_id for _, line_id in said(folder.keep(before))]
    compilation = folder.compile(after)
    found = [ids.index(i) if i in ids else None for _, i in said(compilation)]
    return found, codes_of(compilation).count("doubtful-id")


CASES = {
    "typo": ([A, B, C], [A, B.replace("road", "raod"), C], [0, 1, 2]),
    "typo in a short line": ([A, "Yse.", C], [A, "Yes.", C], [0, 1, 2]),
    "typo in Japanese": ([A, D], [NEW, A, D.replace("止", "や")], [None, 0, 1]),
    "typo beside a new line": ([A, B, C], [A, NEW, B + "..", C], [0, None, 1, 2]),
    "other speaker": (["#Ann", "Yes.", "No."], ["#Bo", "Yes.", "No."], [0, 1]),
    "rewritten": ([A, B, C], [A, NEW, C], [0, None, 2]),
    "swapped": ([A, B, C], [C, B, A], [2, 1, 0]),
    "copied": ([A, B, C], [B, A, B, C], [None, 0, 1, 2]),
    "copied beside itself": ([A, B, C], [A, B, B, C], [0, 1, None, 2]),
    "repeat removed": ([A, "Yes.", B, "Yes.", C], [A, B, "Yes.", C], [0, 2, 3, 4]),
    "short line cut and written elsewhere": ([A, "Yes.", B, C], [A, B, C, "Yes."], [0, 2, 3, None]),
    "speakers tell repeats apart": (["#Ann", "Yes.", "#Bo", "Yes."], ["#Bo", "Yes."], [1]),
    "label renamed": (["*a", "Yes.", "*b", "Yes."], ["*c", "Yes.", "*b", "Yes."], [0, 1]),
    "labels added": (["Oh.", "No.", "Hm."], ["Oh.", "*a", "No.", "*b", "Hm."], [0, 1, 2]),
    "label removed": (
        ["*a", "Oh.", "*b", "No.", "*c", C],
        ["*a", "Oh.", "No.", "*c", C],
        [0, 1, 2],
    ),
    "twin scenes swapped": (["*a", A, B, "*b", A, B], ["*b", A, B, "*a", A, B], [2, 3, 0, 1]),
    "labels renumbered": (
        ["*s1", "Yes.", A, "*s2", "Yes.", B],
        ["*s1", NEW, "*s2", "Yes.", A, "*s3", "Yes.", B],
        [None, 0, 1, 2, 3],
    ),
    "scene copied": (["*a", A, "Yes."], ["*b", A, "Yes.", "*a", A, "Yes."], [None, None, 0, 1]),
    "scene copied, and the original edited": (
        ["*a", A, B, C, "Yes."],
        ["*b", A, B, C, "Yes.", "*a", A, B + ".", C, "Yes."],
        [None, None, None, None, 0, 1, 2, 3],
    ),
    "scene replaced": (
        [A, "*a", "Yes.", B, "*z", C],
        [A, "*b", "Yes.", NEW, "*z", C],
        [0, None, None, 3],
    ),
    "moved and mistyped": ([A, B, C, E], [B, C, E, A.replace("oo", "o")], [1, 2, 3, 0]),
}


@pytest.mark.parametrize(("before", "after", "expected"), CASES.values(), ids=CASES)
def test_each_line_keeps_its_own_id(folder, before, after, expected):
    assert origins(folder, script(*before), script(*after))[0] == expected


DOUBTS = {
    "which repeat was cut": ([A, "Yes.", "Yes.", B], [A, "Yes.", B], [0, None, 3]),
    "which is the copy": ([A, "Yes.", B], [A, "Yes.", NEW, "Yes.", B], [0, None, None, None, 2]),
    "half rewritten": ([B, A, C], [B, "The lamp by the gate had gone.", C], [0, None, 2]),
    "a repeat changed": (["……", "……", "……"], ["……", "……", NEW], [None, None, None]),
    "a stock phrase cut and written elsewhere": (
        [A, B, C, E, f"[link target=*a]{B}[endlink][s]", "*a"],
        [A, C, E, B, f"[link target=*a]{B}[endlink][s]", "*a"],
        [0, 2, 3, None],
    ),
    "one of many alike": (
        [A, "This is line 1 of ten.", B, "This is line 2 of ten.", C],
        [A, B, "This is line 2 of ten.", C, "This is line 3 of ten."],
        [0, 2, 3, 4, None],
    ),
}


@pytest.mark.parametrize(("before", "after", "expected"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubt_is_reported_and_not_guessed(folder, before, after, expected):
    found, doubts = origins(folder, script(*before), script(*after))
    assert found == expected
    assert doubts > 0


def test_the_hint_of_a_doubt_settles_it(folder):
    before = said(folder.keep(script(B, A, C)))
    [doubt] = folder.keep(script(B, "The lamp by the gate had gone.", C)).diagnostics
    assert (doubt.place.file, doubt.place.line, doubt.is_error) == ("first.ks", 2, False)
    new, old = doubt.hint.split("replace ")[1].split()[:3:2]
    folder.id_file.write_bytes(folder.id_file.read_bytes().replace(new.encode(), old.encode()))
    assert said(folder.compile())[1][1] == before[1][1]


def test_a_scene_keeps_its_ids_in_another_file_under_another_name(folder):
    before = {"first.ks": script(A, "*a", "Yes.", B, "No.", "*b", "Yes.", C)}
    after = {"first.ks": script(A, "*b", "Yes.", C), "new.ks": script("*x", "Yes.", B + ".", "No.")}
    assert origins(folder, before, after) == ([0, 4, 5, 1, 2, 3], 0)


def test_a_menu_with_no_words_is_known_by_its_tags(folder):
    def menu(label):
        return script(
            f"*{label}", "[wait time=9]", f"[link target=*{label} color=&f.c][endlink][s]"
        )

    before = folder.keep({"first.ks": script(A) + menu("a") + script("*z", B)})
    after = folder.compile({"first.ks": script(A, "*z", B), "new.ks": menu("b") + script("*y", C)})
    old, new = before.ids.scripts["first.ks"][2:5], after.ids.scripts["new.ks"][1:4]
    assert [(u.sort, u.id) for u in new] == [(u.sort, u.id) for u in old]
    assert [unit.sort for unit in new] == ["@wait", "@option", "stop"]


def test_near_twins_of_one_name_may_change_files(folder):
    short, long = (script("*good", f"[wait time={time}]", A, B) for time in (1, 2))
    before = {"first.ks": short + script("*x", C), "second.ks": long + script("*y", E)}
    after = {"first.ks": long + script("*x", C), "second.ks": script("*y", E), "third.ks": short}
    assert origins(folder, before, after) == ([3, 4, 2, 5, 0, 1], 0)


def test_a_twin_that_takes_another_twins_place_keeps_its_own_ids(folder):
    short, long = (script("*good", f"[wait time={time}]", A) for time in (1, 2))
    before = {"a.ks": short, "b.ks": short, "c.ks": long, "d.ks": long, "first.ks": ""}
    after = {"b.ks": "", "c.ks": short, "e.ks": long}
    assert origins(folder, before, after) == ([0, 1, 3, 2], 0)


def test_a_moved_scene_is_not_taken_for_the_renamed_twin_in_its_place(folder):
    twin = A, B, D
    before = {"first.ks": script("*a", *twin, "*m", C, "*b", *twin, "*z", E)}
    after = {"first.ks": script("*m", C, "*new", *twin, "*z", E), "next.ks": script("*b", *twin)}
    assert origins(folder, before, after) == ([3, 0, 1, 2, 7, 4, 5, 6], 0)


def test_a_scene_that_is_edited_into_a_renamed_twins_words_keeps_its_own_ids(folder):
    def files(first, second):
        here = script("The ferry is late again.", *first, "*z", "[jump storage=second.ks]")
        return {"first.ks": here, "second.ks": script("The bell rang all night.", *second, "*z")}

    before = said(folder.keep(files(["*a", "Yes.", "No."], ["*a", "No."])))
    assert said(folder.compile(files(["*a", "No."], ["*b", "No."]))) == [before[0], *before[2:]]


def test_an_edited_line_does_not_lose_its_id_to_its_old_words_in_a_scene_that_moved_in(folder):
    before = {"first.ks": script(A, B, "*z", C), "second.ks": script(E, "*a", B)}
    after = {"first.ks": script(A, B + "!", "*b", B, "*z", C), "second.ks": script(E)}
    assert origins(folder, before, after)[0][2] != 1


def test_a_scene_that_moved_is_not_taken_for_a_near_twin_that_moved_into_its_place(folder):
    one, other = ("Door A.", "Go on."), ("Door B.", "Go on.")
    rest = script(E, "*p", *one, "*q", *other, "*y", D)
    before = {"first.ks": script(A, "*a", *one, "*z", C), "second.ks": rest + script("*b", *other)}
    after = {"first.ks": script(A, "*c", *other, "*z", C), "second.ks": rest + script("*d", *one)}
    assert not {1, 2} & {*origins(folder, before, after)[0][:4]}


def fork(first, second, *captions):
    """A menu whose options lead to these places."""
    ways = zip(captions or ("Left", "Right"), (first, second), strict=True)
    return script(A, *(f"[link {way}]{caption}[endlink]" for caption, way in ways), "[s]")


def twin(label, way="[s]"):
    return script(f"*{label}", "Yes.", "No.", way)


A_AND_B = "target=*a", "target=*b"
X_AND_Y = "storage=next.ks target=*x", "storage=next.ks target=*y"
MOVED = {"next.ks": twin("y") + twin("x")}
TWINS = {
    "renamed and moved": ({"first.ks": fork(*X_AND_Y)} | MOVED, [0, 3, 4, 1, 2]),
    "and their options swapped": (
        {"first.ks": fork(*X_AND_Y[::-1], "Right", "Left")} | MOVED,
        [0, 3, 4, 1, 2],
    ),
    "and an option reworded": (
        {"first.ks": fork(*X_AND_Y, "Left", "Onwards")} | MOVED,
        [0, 3, 4, 1, 2],
    ),
    "renumbered": (
        {"first.ks": fork("target=*b", "target=*c") + script("*a", NEW) + twin("b") + twin("c")},
        [0, None, 1, 2, 3, 4],
    ),
    "only the links swapped": (
        {"first.ks": fork(*A_AND_B[::-1]) + twin("a") + twin("b")},
        [0, 1, 2, 3, 4],
    ),
}


@pytest.mark.parametrize(("after", "expected"), TWINS.values(), ids=TWINS)
def test_twin_scenes_are_known_by_the_options_that_lead_to_them(folder, after, expected):
    assert origins(folder, fork(*A_AND_B) + twin("a") + twin("b"), after) == (expected, 0)


def test_twin_scenes_are_known_by_the_jumps_at_the_top_of_a_script(folder):
    def top(first, second):
        return script(f"[jump {first} cond=f.late]", f"[jump {second}]")

    before = top(*A_AND_B) + twin("a") + twin("b")
    assert origins(folder, before, {"first.ks": top(*X_AND_Y)} | MOVED) == ([2, 3, 0, 1], 0)


def test_twin_scenes_are_known_by_where_they_lead(folder):
    left, right = (f"[jump storage=first.ks target=*{label}]" for label in "lr")
    ends = script("*l", A, "[s]", "*r", B, "[s]")
    before = ends + twin("a", left) + twin("b", right)
    after = {"first.ks": ends, "next.ks": twin("y", right) + twin("x", left)}
    assert origins(folder, before, after) == ([0, 1, 4, 5, 2, 3], 0)


def test_twin_scenes_are_known_by_a_scene_that_leads_to_them_and_was_written_anew(folder):
    def story(words, first, second):
        top = script(A, "[jump target=*in]", "*in", words)
        return top + script(f"[jump {first} cond=f.late]", f"[jump {second}]")

    way, end = "[jump storage=first.ks target=*end]", script("*end", C)
    before = story(B, *A_AND_B) + twin("a", way) + twin("b", way) + end
    first = story(NEW, "target=*x", X_AND_Y[1]) + script("*x", "Yes.", E, "No.", way) + end
    after = {"first.ks": first, "next.ks": twin("y", way)}
    assert origins(folder, before, after)[0] == [0, None, 2, None, 3, 6, 4, 5]


def test_a_long_chain_of_twins_may_be_renamed_and_reversed(folder):
    def chain(name, numbers):
        scenes = [twin(f"{name}{n}", f"[jump target=*{name}{(n + 1) % 300}]") for n in numbers]
        return script(A, f"[jump target=*{name}0]") + "".join(scenes)

    backwards = range(299, -1, -1)
    expected = [0, *(line for n in backwards for line in (2 * n + 1, 2 * n + 2))]
    assert origins(folder, chain("a", range(300)), chain("b", backwards)) == (expected, 0)


def test_a_copied_file_gets_new_ids(folder):
    before = {"first.ks": script("*a", A, B, C)}
    after = {"first.ks": script("*a", A, B, C, E), "copy.ks": before["first.ks"]}
    assert origins(folder, before, after) == ([None, None, None, 0, 1, 2, None], 0)


def test_a_passage_that_was_cut_gets_its_ids_back(folder):
    before = said(folder.keep(script(A, "*a", B, "Yes.", C, "*b", E)))
    folder.keep(script(A, "*b", E))
    folder.keep(script(A, NEW, "*b", E))
    after = said(folder.keep({"later.ks": script("*a", B, "Yes.", C)}))
    assert set(before) < set(after)
    assert "\n-" not in folder.id_file.read_text("utf-8")


def test_every_line_of_a_long_scene_may_change_at_once(folder):
    rng = random.Random(1)
    lines = list(dict.fromkeys(f"{sentence(rng)} {sentence(rng)}" for _ in range(300)))
    after = [f"“{line}”" for n, line in enumerate(lines) if n % 50 != 7]
    found, _ = origins(folder, script(*lines), script(*after))
    assert found == [n for n in range(len(lines)) if n % 50 != 7]


def test_a_long_run_of_one_line_survives_an_insertion(folder):
    found, _ = origins(folder, script(*["..."] * 500), script(*["..."] * 200, NEW, *["..."] * 300))
    assert found == [*range(200), None, *range(200, 500)]


def test_ids_pass_from_one_compilation_to_the_next_without_a_file(folder):
    first = folder.compile(script(A, B))
    second = folder.compile(script(A + ".", B), previous=first)
    third = folder.compile(script(NEW, A + "..", B), previous=second)
    assert said(third)[1][1] == said(first)[0][1]
    assert not folder.id_file.exists()


def test_check_needs_no_rapidfuzz_for_new_lines(folder):
    folder.keep(script(A, B))
    folder.write(script(A, NEW, B))
    code = (
        "import sys; from kagpy.cli import main\n"
        "try: main(['check', sys.argv[1]])\n"
        "finally: print('rapidfuzz' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code, folder.root], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["0 errors, 0 warnings in 1 script", "False"]


def test_a_place_without_words_is_in_doubt_only_after_a_release(folder):
    before, after = (f"{A}[p]{'[wait time=5]' * count}{B}[p]" for count in (2, 1))
    folder.keep(before)
    assert codes_of(folder.compile(after)) == []
    folder.write(before)
    folder.run("release", "1.0")
    assert codes_of(folder.compile(after)) == ["doubtful-id"]


def test_a_sole_tag_keeps_its_id_when_its_label_and_its_neighbours_change(folder):
    quake = "[quake time=900 hmax=4 vmax=12][wq][wait time=900 mode=until canskip=false]"
    folder.keep(f"{A}[p]\n*old\n{NEW}[p]{quake}{B}[p]\n*end\n{C}[p]")
    [row] = [row for row in folder.id_file.read_text("utf-8").splitlines() if "until" in row]
    folder.keep(f"{A}[p]Yes.[p]\n*new\n{quake}No.[p]Well?[p]\n*end\n{C}[p]")
    assert row in folder.id_file.read_text("utf-8").splitlines()
