"""Merging states loses nothing: the search finds just what trying every list of picks does."""

import re

from hypothesis import given, note, settings
from hypothesis import strategies as st

from kagpy.routes.route import Route
from tests.compiler.projects import compile_files
from tests.routes.generator import random_story
from tests.routes.stories import survey, trace

SEEDS = 24
"""Enough to give every result of the two coins that a story may toss."""

story_seeds = st.integers(0, 2**32)


def brute_force(compilation, seeds):
    marks, problems, last_lines = set(), set(), set()
    pending = [Route(seed=seed) for seed in range(seeds)]
    while pending:
        route = pending.pop()
        events = trace(compilation, route)
        stops = [event for event in events if event["event"] in ("wait", "choice")]
        options = [option["text"] for event in events for option in event.get("options", ())]
        marks.update(marks_in(stop["text"] for stop in stops), marks_in(options))
        problems.update((e["code"], e["line"], e["message"]) for e in events if "code" in e)
        if events[-1]["reason"] == "stopped":
            picks = range(1, len(events[-2]["options"]) + 1)
            pending += [Route((*route.choices, pick), route.seed) for pick in picks]
        elif events[-1]["reason"] == "end":
            last_lines.update(marks_in(stop["text"] for stop in stops[-1:] if "chosen" not in stop))
    return marks, problems, last_lines


def marks_in(texts):
    return re.findall(r"[LO][0-9]+\.", " ".join(texts))


def compare(script, dialect, seeds):
    note(script)
    report = survey(script, dialect)
    marks, problems, last_lines = brute_force(compile_files(script, dialect), seeds)
    unmet = marks_in(s.text for s in (*report.lines_never_shown, *report.options_never_offered))
    faults = [found for found in (*report.errors, *report.dead_ends) if found.is_error]
    assert report.complete
    assert set(unmet) == set(marks_in([script])) - marks
    assert {(found.code, found.spot.line, found.spot.text) for found in faults} == problems
    if dialect == "kagpy":  # In a port, a trace also just ends where a choice has no option.
        assert last_lines == set(marks_in(ending.spot.text for ending in report.endings))
    assert all(found.route for found in (*report.endings, *faults))


dialects = st.sampled_from(["kagpy", "kag3", "tyrano"])


@settings(max_examples=settings().max_examples * 3)
@given(story_seeds, dialects)
def test_the_search_finds_what_every_list_of_picks_finds(seed, dialect):
    compare(random_story(seed, coins=0), dialect, 1)


@settings(max_examples=settings().max_examples // 10)
@given(story_seeds, dialects)
def test_the_search_finds_what_every_toss_of_a_coin_finds(seed, dialect):
    compare(random_story(seed, coins=2), dialect, SEEDS)
