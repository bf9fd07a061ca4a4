"""Merging states loses nothing: the search finds just what trying every list of picks does."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from kagpy.routes.route import Route
from tests.compiler.projects import compile_files
from tests.routes.stories import survey, trace

SCENES, SUBROUTINES = 4, 2
SEEDS = 24
"""Enough to give every result of the two coins that a story may toss."""

names = st.sampled_from(["f.a", "f.b", "f.c"])
numbers = st.integers(0, 2)


def filled(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


tests = st.one_of(
    filled("{} {} {}", names, st.sampled_from(["==", "!=", "<", ">="]), numbers),
    filled("{} > {}", names, names),
    filled("{} && {} == {}", names, names, numbers),
    filled("f.list[{}] == {}", numbers, numbers),
    filled("f[f.key] == {}", numbers),
    names,
)
changes = st.one_of(
    filled("{} = {}", names, numbers),
    filled("{} {} 1", names, st.sampled_from(["+=", "-="])),
    filled("{} = {}", names, names),
    filled("{} = {} + {}++", names, names, names),
    filled("{} = {} ? {} : 2", names, tests, names),
    filled("{} && ({} = {})", names, names, numbers),
    filled("{} = 2, {} = 4 % {}", names, names, names),
    filled("{} = 1, {} = f.list[{}].length", names, names, names),
    filled("f.alias[{}] = {}", numbers, names),
    filled("f.alias = {}", st.sampled_from(["f.list", "[0, 0, 0]"])),
    filled("f.key = '{}'", st.sampled_from("ab")),
    filled("f[f.key] = {}", numbers),
    filled("{} = f.list", names),
    filled("delete {}", names),
)
plain_lines = st.one_of(
    filled('[eval exp="{}"]', changes),
    filled('[if exp="{}"]<line>[else]<line>[endif]', tests),
    filled('[eval exp="{}" cond="{}"]', changes, tests),
    filled('[emb exp="{}"] <line>', names),
    filled('[note value="&{}"]', names),
    filled("[iscript]\nfor (var i = 0; i < 2; i++) {{ {}; {}; }}\n[endscript]", changes, changes),
)


@st.composite
def menus(draw, labels, between):
    options = []
    for _ in range(draw(st.integers(1, 3))):
        more = draw(st.just("") | filled(' exp="{}"', changes))
        link = f"[link target=*{draw(st.sampled_from(labels))}{more}]<option>[endlink]"
        options.append(draw(st.just(link) | filled('[if exp="{}"]{}[endif]', tests, st.just(link))))
    return "\n".join([*options, *draw(st.lists(between, max_size=1)), "[s]"])


@st.composite
def stories(draw, coins):
    """Every way leads forwards, so that there are only so many."""
    calls = filled("[call target=*sub{}]", st.integers(0, SUBROUTINES - 1))
    assignments = filled('[eval exp="{}"]', changes)
    rows = [
        '[macro name=note][if exp="mp.value == 1"]<line>[endif][endmacro]',
        """[eval exp="f.a = 0, f.b = 1, f.key = 'a', f.list = [0, 1, 2], f.alias = f.list"]""",
    ]
    for scene in range(SCENES):
        later = [f"scene{number}" for number in range(scene + 1, SCENES + 1)]
        jumps = filled('[jump target=*{} cond="{}"]', st.sampled_from(later), tests)
        rows += [f"*scene{scene}", "[cm]"]
        if scene < coins:
            coin = st.sampled_from(["Math.floor(Math.random() * 2)", "Math.random() < 0.5"])
            rows.append(draw(filled('[eval exp="{} = {}"]', names, coin)))
        rows += draw(st.lists(plain_lines | calls | jumps, max_size=3))
        rows.append(draw(menus(later[:2], assignments)))
    rows += [f"*scene{SCENES}", "[cm]", *draw(st.lists(plain_lines, max_size=3))]
    rows.append(draw(filled('[if exp="{}"]<line>[s][endif]<line>[s]', tests)))
    for number in range(SUBROUTINES):
        rows += [f"*sub{number}", *draw(st.lists(plain_lines, max_size=2))]
        rows += draw(st.lists(menus([f"back{number}"], assignments), max_size=1))
        rows += [f"*back{number}", "[cm]", *draw(st.lists(plain_lines, max_size=1)), "[return]"]
    marks = iter(range(1000))
    script = re.sub("<line>", lambda _: f"L{next(marks)}.[p][cm]", "\n".join(rows))
    return re.sub("<option>", lambda _: f"O{next(marks)}.", script)


def brute_force(compilation, seeds):
    marks, problems, last_lines = set(), set(), set()
    pending = [Route(seed=seed) for seed in range(seeds)]
    while pending:
        route = pending.pop()
        events = trace(compilation, route)
        shown = marks_in(event["text"] for event in events if event["event"] == "wait")
        options = [option["text"] for event in events for option in event.get("options", ())]
        marks.update(shown, marks_in(options))
        problems.update((e["code"], e["line"], e["message"]) for e in events if "code" in e)
        if events[-1]["reason"] == "stopped":
            picks = range(1, len(events[-2]["options"]) + 1)
            pending += [Route((*route.choices, pick), route.seed) for pick in picks]
        elif events[-1]["reason"] == "end":
            stops = [event for event in events if event["event"] in ("wait", "choice")]
            last_lines.update(marks_in(stop["text"] for stop in stops[-1:] if "chosen" not in stop))
    return marks, problems, last_lines


def marks_in(texts):
    return re.findall(r"[LO][0-9]+\.", " ".join(texts))


def compare(script, dialect, seeds):
    report = survey(script, dialect)
    marks, problems, last_lines = brute_force(compile_files(script, dialect), seeds)
    unmet = marks_in(s.text for s in (*report.lines_never_shown, *report.options_never_offered))
    in_macro = marks_in(script.split("\n")[:1])
    faults = [found for found in (*report.errors, *report.dead_ends) if found.is_error]
    assert report.complete
    assert set(unmet) - {*in_macro} == set(marks_in([script])) - marks - {*in_macro}
    assert {(found.code, found.spot.line, found.spot.text) for found in faults} == problems
    if dialect == "kagpy":  # In a port, a trace also just ends where a choice has no option.
        assert last_lines == set(marks_in(ending.spot.text for ending in report.endings))
    assert all(found.route for found in (*report.endings, *faults))


dialects = st.sampled_from(["kagpy", "kag3", "tyrano"])


@given(stories(coins=0), dialects)
def test_the_search_finds_what_every_list_of_picks_finds(script, dialect):
    compare(script, dialect, 1)


@settings(max_examples=settings().max_examples // 5)
@given(stories(coins=2), dialects)
def test_the_search_finds_what_every_toss_of_a_coin_finds(script, dialect):
    compare(script, dialect, SEEDS)
