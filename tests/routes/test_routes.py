"""What `kagpy routes` finds. `survey` replays each reported route under the tracer."""

import json

import pytest

from kagpy.compiler import compile_project
from kagpy.routes.report import explore
from kagpy.routes.search import Limits
from tests.benchmarks.workload import write_project
from tests.routes.stories import kagpy, lock, menu, survey, texts

FORK = menu(("Left", "left"), ("Right", "right")) + "*left\nSea.[p][s]\n*right\nHill.[p][s]\n"
DUEL = {"duel": {"outcomes": ["won", "lost"], "results": {"won": {"prize": "integer"}}}}


def choices_in_a_row(count, effect):
    scenes = [
        menu(("Yes", f"s{n}", f'exp="{effect(n)}"'), ("No", f"s{n}")) + f"*s{n}\n[cm]\n"
        for n in range(count)
    ]
    return "".join(scenes)


def test_each_ending_comes_with_its_picks():
    report = survey(FORK)
    assert [(e.spot.text, e.route.choices) for e in report.endings] == [
        ("Sea.", (1,)),
        ("Hill.", (2,)),
    ]
    assert report.is_flawless


def test_ways_that_join_have_one_ending():
    script = menu(("A", "a"), ("B", "b")) + "*a\nA.[p][jump target=*c]\n*b\nB.[p]\n*c\nC.[p][s]"
    assert texts(survey(script).endings) == ["C."]


def test_ending_labels_tell_apart_the_endings_that_share_their_credits():
    script = menu(("A", "good_end"), ("B", "BadEnd"), ("C", "friend"), ("D", "credits"))
    script += "".join(f"*{n}\nSo.[p][jump target=*credits]\n" for n in ("good_end", "BadEnd"))
    report = survey(script + "*friend\nHi.[p]\n*credits\nThanks.[p][s]")
    labels = [ending.label.partition("*")[2] for ending in report.endings]
    assert labels == ["good_end", "BadEnd", "credits"]


def test_going_back_to_the_title_is_an_ending_and_sf_carries_over():
    files = {
        "first.ks": "[jump storage=title.ks]",
        "title.ks": '[cm][link storage=one.ks]Play[endlink][if exp="sf.done"]'
        "[link storage=two.ks]Extra[endlink][endif][s]",
        "one.ks": 'One.[p][eval exp="sf.done = true"][jump storage=title.ks]',
        "two.ks": "Two.[p][jump storage=title.ks]",
    }
    report = survey(files)
    assert [(e.code, e.route.choices) for e in report.endings] == [
        ("title", (1,)),
        ("title", (1, 2)),
    ]
    assert report.is_flawless


def test_a_menu_before_any_line_is_a_title_too():
    files = {
        "first.ks": "[link storage=one.ks]Play[endlink][s]",
        "one.ks": "[cm]One.[p][jump storage=first.ks]",
    }
    assert [ending.code for ending in survey(files).endings] == ["title"]
    files["first.ks"] = "You are in a hall.[p]" + files["first.ks"]
    assert [found.code for found in survey(files).dead_ends] == ["no-way-out"]


def test_the_one_way_through_a_lock_is_found():
    code = (2, 3, 1, 1, 3, 2)
    report = survey(lock(code))
    assert report.is_flawless
    assert len(report.endings) == 2
    assert code in [ending.route.choices for ending in report.endings]


def test_the_synthetic_story_has_one_state_for_each_choice(tmp_path):
    write_project(tmp_path, 1000)
    report = explore(compile_project(tmp_path).story, Limits(5000, 600))
    assert (report.complete, report.states, len(report.endings)) == (True, 40, 1)
    assert len(report.lines_never_shown) == 40  # One arm of each scene's [if].


@pytest.mark.parametrize(
    ("effect", "tail"),
    [
        (lambda n: f"f.seen{n} = true", ""),
        (lambda n: f"f.score += {2**n}", 'You scored [emb exp="f.score"].'),
        (lambda n: f"f.a = f.a + {2**n}, f.b = f.a", '[eval exp="f.c = f.b"]'),
        (lambda n: f"f.x += {2**n}", '[eval exp="f.x = 0"][if exp="f.x"]No.[endif]'),
    ],
    ids=["never read", "only shown", "only copied", "overwritten"],
)
def test_variables_that_steer_nothing_make_no_states(effect, tail):
    report = survey(choices_in_a_row(25, effect) + tail + "End.[p][s]")
    assert (report.complete, report.states) == (True, 25)


def test_a_flag_is_forgotten_after_its_last_test_though_scenes_share_a_subroutine():
    scenes = [
        menu(("Yes", f"s{n}", f'exp="f.flag{n} = true"'), ("No", f"s{n}"))
        + f'*s{n}\n[call target=*aside][if exp="f.flag{n}"]Yes.[p][endif]\n'
        for n in range(30)
    ]
    report = survey("".join(scenes) + "[s]\n*aside\n" + menu(("On", "on")) + "*on\n[return]")
    assert (report.complete, report.states) == (True, 90)


def test_a_counter_stops_mattering_past_its_highest_test():
    script = (
        '*hub\n[cm][eval exp="f.visits += 1"][jump target=*out cond="f.visits == 4 && f.key"]\n'
    )
    script += menu(("Wait", "hub"), ("Key", "hub", 'exp="f.key = true"')) + "*out\nOut.[p][s]"
    report = survey(script)
    assert report.complete
    assert len(report.endings[0].route.choices) == 3
    assert [(found.code, len(found.route.choices)) for found in report.dead_ends] == [
        ("no-way-out", 4)
    ]


def test_a_run_time_error_comes_with_its_picks_and_line():
    script = menu(("A", "go", 'exp="f.n = 1"'), ("B", "go", 'exp="f.n = 0"'))
    report = survey(script + '*go\n[eval exp="f.unused = 6 % f.n"]End.[p][s]')
    assert [(e.spot.line, e.spot.text, e.route.choices) for e in report.errors] == [
        (5, "division by zero", (2,))
    ]
    assert report.has_error


def test_a_character_who_was_named_on_only_one_way_is_an_error_on_the_other():
    script = menu(("A", "a"), ("B", "b")) + "*a\n[chara_new name=ann storage=ann]\n*b\n[cm]"
    script += menu(("On", "on")) + "*on\n[chara_show name=ann][s]"
    report = survey({"first.ks": script, "fgimage/ann.png": b""})
    assert [(e.code, e.route.choices) for e in report.errors] == [("unknown-character", (2, 1))]


@pytest.mark.parametrize(("dialect", "is_error"), [("kagpy", True), ("kag3", False)])
def test_a_choice_with_nothing_to_pick_is_a_dead_end(dialect, is_error):
    script = '[if exp="f.key"][link target=*in]Open[endlink][endif][s]\n*in\nInside.[p][s]'
    report = survey(script, dialect)
    assert [(found.code, found.is_error) for found in report.dead_ends] == [
        ("no-options", is_error)
    ]
    assert (texts(report.options_never_offered), texts(report.lines_never_shown)) == (
        ["Open"],
        ["Inside."],
    )
    assert not report.endings


def test_only_the_maze_with_no_way_out_is_a_dead_end():
    script = "*hall\n[cm]" + menu(("Stay", "hall"), ("Leave", "out"), ("Down", "stairs"))
    script += "*out\nOut.[p][s]\n*stairs\n[cm]" + menu(("Back", "stairs"), ("Jump", "pit"))
    report = survey(script + "*pit\n[cm]" + menu(("Shout", "pit")))
    assert [found.route.choices for found in report.dead_ends] == [(3, 2)]
    assert not report.has_error


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("Again.[p]", "endless-text"),
        ('[eval exp="f.n += 1"][emb exp="f.n"][p]', "endless-text"),
        ("[call target=*say]", "endless-text"),
        ("", "endless-loop"),
        ('[if exp="intrandom(0, 1)"][eval exp="f.x = 1"][endif]', "endless-loop"),
    ],
)
def test_a_loop_with_no_way_out_is_reported(body, code):
    script = menu(("End", "out"), ("Spin", "spin")) + f"*spin\n{body}[jump target=*spin]\n"
    report = survey(script + "*out\n[s]\n*say\nAgain.[p][return]")
    assert [(found.code, found.route.choices) for found in report.loops] == [(code, (2,))]
    assert report.complete


def test_a_loop_that_counts_its_way_out_is_not():
    assert survey('*a\n[eval exp="f.n++"]On.[p][jump target=*a cond="f.n < 50"][s]').is_flawless


def test_a_computed_target_is_followed():
    script = menu(("A", "go", "exp=\"f.to = 'a'\""), ("B", "go", "exp=\"f.to = 'b'\""))
    script += "*go\n[cm]" + menu(("On", "on")) + '*on\n[jump target="&f.to"]\n'
    assert texts(survey(script + "*a\nA.[p][s]\n*b\nB.[p][s]").endings) == ["A.", "B."]


def test_outcomes_and_results_of_a_game_command_are_tried():
    script = '[duel prize=f.prize lost=*lost][if exp="f.prize > 70"]Rich.[p][s][endif]Poor.[p][s]\n'
    report = survey(script + "*lost\nLost.[p][s]", commands=DUEL)
    routes = {e.spot.text: (e.route.choices, e.route.inputs) for e in report.endings}
    assert routes == {"Rich.": ((1,), ("71",)), "Poor.": ((1,), ()), "Lost.": ((2,), ())}
    assert report.complete


def test_a_result_that_is_added_to_a_score_is_tried_large_too():
    script = '[duel prize=f.prize lost=*end][eval exp="f.gold = 5 + f.prize"]\n'
    script += '[if exp="f.gold >= 80"]Rich.[p][s][endif]\n*end\nPoor.[p][s]'
    report = survey(script, commands=DUEL)
    assert {ending.spot.text for ending in report.endings} == {"Rich.", "Poor."}
    assert not report.complete


def test_a_password_is_typed_and_a_name_is_not():
    script = '[input name=f.name][input name=f.word]Hello, [emb exp="f.name"].[p]\n'
    report = survey(script + "[if exp=\"f.word == 'swordfish'\"]In.[p][s][endif]Out.[p][s]")
    routes = {ending.spot.text: ending.route.inputs for ending in report.endings}
    assert routes == {"In.": ("", "swordfish"), "Out.": ()}
    assert report.complete


def test_text_that_is_put_to_other_uses_leaves_the_search_incomplete():
    report = survey('Hi.[p]\n[input name=f.word][if exp="f.word.length == 9"]Long.[p][endif][s]')
    assert (report.complete, [gap.line for gap in report.gaps]) == (False, [2])


def test_a_search_that_is_cut_short_says_so_and_still_gets_deep():
    script = choices_in_a_row(30, lambda n: f"f.x += {2**n}") + '[if exp="f.x % 7"]A.[endif]B.[s]'
    report = survey(script, states=300)
    assert (report.complete, report.limit, bool(report.endings)) == (False, "states", True)
    assert not report.dead_ends


def test_a_search_that_runs_out_of_time_says_so(tmp_path):
    result = kagpy(tmp_path, lock((1,) * 9), "routes", "--seconds", "1e-9")
    assert "Incomplete" in result.stdout
    assert "--seconds" in result.stdout
    assert "never" not in result.stdout


def test_the_json_picks_replay_under_trace(tmp_path):
    result = kagpy(tmp_path, FORK, "routes", "--format", "json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["complete"], len(report["endings"])) == (0, True, 2)
    for ending in report["endings"]:
        picks = ",".join(map(str, ending["choices"]))
        assert ending["text"] in kagpy(tmp_path, {}, "trace", "--choose", picks).stdout


def test_the_exit_status_is_1_only_for_an_error_that_is_reached(tmp_path):
    assert kagpy(tmp_path, FORK + "[jump target=*nowhere]", "routes").exit_code == 0
    result = kagpy(tmp_path, FORK.replace("Hill.", "[jump target=*nowhere]"), "routes")
    assert result.exit_code == 1
    assert "first.ks:7: [missing-label]" in result.stdout


def test_strict_fails_on_a_line_that_is_never_shown(tmp_path):
    assert kagpy(tmp_path, FORK, "routes", "--strict").exit_code == 0
    assert kagpy(tmp_path, FORK + "Lost.[p]", "routes", "--strict").exit_code == 1


def test_control_characters_do_not_reach_the_terminal(tmp_path):
    output = kagpy(tmp_path, "Bye\x1b]0;x\x07.[p][s]", "routes").stdout
    assert "Bye\ufffd]0;x\ufffd." in output


def test_progress_is_told(tmp_path):
    heard = []
    (tmp_path / "first.ks").write_text(lock((1, 2)))
    explore(compile_project(tmp_path).story, Limits(99, 600, lambda *counts: heard.append(counts)))
    assert (heard[0], heard[-1]) == ((1, 1), (4, 0))
