"""Random branches are all tried, and each route comes with a seed that really takes it."""

import pytest

from tests.routes.stories import menu, survey, texts

WIN = "Won.[p][s][endif]Lost.[p][s]"


@pytest.mark.parametrize(
    ("dialect", "script"),
    [
        ("kagpy", '[if exp="intrandom(1, 500) == 77"]'),
        ("kag3", '[if exp="(int)(Math.random() * 300) == 299"]'),
        ("tyrano", '[if exp="Math.random() < 0.001"]'),
        ("tyrano", '[eval exp="f.n = 40"][if exp="Math.floor(Math.random() * f.n) + 1 == 40"]'),
        ("tyrano", '[eval exp="f.r = Math.random()"][if exp="f.r > 0.4 && f.r < 0.401"]'),
        ("kagpy", '[eval exp="f.r = intrandom(1, 6) + intrandom(1, 6)"][if exp="f.r == 12"]'),
        ("kagpy", menu(("Roll", "on", 'exp="f.r = intrandom(0, 9)"')) + '*on\n[if exp="!f.r"]'),
        ("kagpy", '[emb exp="Math.random()"][p][if exp="intrandom(0, 99) == 3"]'),
    ],
)
def test_a_rare_branch_is_found_with_a_seed(dialect, script):
    report = survey(script + WIN, dialect)
    assert texts(ending for ending in report.endings if ending.route) == ["Lost.", "Won."]
    assert report.is_flawless


def test_a_result_that_cannot_be_drawn_is_never_shown():
    report = survey('[if exp="intrandom(1, 6) == 7"]' + WIN)
    assert (report.complete, texts(report.lines_never_shown)) == (True, ["Won."])


def test_a_draw_that_steers_nothing_makes_no_states():
    report = survey('[eval exp="f.x = Math.random()"][emb exp="f.x"][p]' * 50 + "[s]")
    assert (report.complete, report.states) == (True, 0)


def test_draws_in_a_row_do_not_multiply():
    report = survey('[if exp="intrandom(0, 1)"][eval exp="f.x = 1"][endif]\n' * 60 + "End.[p][s]")
    assert (report.complete, report.endings[0].route.seed) == (True, 0)
    assert report.states < 200


def test_drawing_again_until_it_suits_is_no_endless_loop():
    assert survey('*a\n[jump target=*a cond="intrandom(1, 6) < 6"]Six.[p][s]').is_flawless


def test_an_ending_too_rare_for_a_seed_is_reported_without_a_route():
    script = '[jump target=*lost cond="intrandom(0, 99)"]\n' * 5 + "Won.[p][s]\n*lost\nLost.[p][s]"
    report = survey(script)
    assert [(e.spot.text, bool(e.route)) for e in report.endings] == [
        ("Won.", False),
        ("Lost.", True),
    ]


@pytest.mark.parametrize(
    "script",
    [
        '[eval exp="f.r = Math.random()"][if exp="f.r * f.r > 0.5"]',
        '[if exp="intrandom(0, 99999) > 50000"]',
        "[iscript]\nfor (var i = 0; i < 40; i++) f.n += intrandom(0, 1);\n[endscript]\n"
        '[if exp="f.n > 20"]',
    ],
)
def test_chance_that_can_only_be_sampled_leaves_the_search_incomplete(script):
    report = survey(script + WIN)
    assert not report.complete
    assert texts(ending for ending in report.endings if ending.route) == ["Lost.", "Won."]
