import pytest

from kagpy.godot.tracing import trace_in_godot
from kagpy.runtime.interpreter import Interpreter
from kagpy.runtime.trace import run_trace
from kagpy.story.validator import find_faults
from tests.compiler.projects import codes_of, events_of, texts_of
from tests.conformance.cases import CASES, all_cases, compiled

REFUSED = [name for name in CASES if CASES[name].get("error")]
PLAYED = [name for name in CASES if name not in REFUSED]


@pytest.fixture(scope="module")
def runs():
    return {name: (story, options) for name, story, options in all_cases()}


@pytest.fixture(scope="module")
def godot_traces(godot, runs):
    return dict(zip(runs, trace_in_godot(list(runs.values())), strict=True))


@pytest.mark.parametrize("name", PLAYED)
def test_it_shows_the_expected_text(name, runs):
    case, events = CASES[name], events_of(run_trace(*runs[name]).output)
    assert texts_of(events) == case["text"]
    assert {key: events[-1]["vars"].get(key) for key in case.get("vars", ())} == case.get(
        "vars", {}
    )
    if "speakers" in case:
        assert [event["speaker"] for event in events if "speaker" in event] == case["speakers"]
    if "options" in case:
        offers = [event["options"] for event in events if event["event"] == "choice"]
        assert [[option["text"] for option in offer] for offer in offers] == case["options"]
    if name.startswith("rules/"):
        assert sorted(set(codes_of(compiled(name)))) == case.get("codes", [])
        problems = [event["code"] for event in events if event["event"] == "problem"]
        assert problems == case.get("problems", [])


@pytest.mark.parametrize("name", [name for name in PLAYED if "readings" in CASES[name]])
def test_readings_stand_over_their_bases(name, runs):
    player, written = Interpreter(runs[name][0]), []
    player.stage.on_run = written.append
    player.start()
    for _ in CASES[name]["text"]:
        player.advance()
    pairs = [[run["text"], run["ruby"]] for run in written if "ruby" in run]
    assert pairs == CASES[name]["readings"]


@pytest.mark.parametrize("name", REFUSED)
def test_what_halts_the_original_is_an_error(name, runs):
    """A rule names the code that it expects."""
    events = events_of(run_trace(*runs[name]).output)
    codes = [error.code for error in compiled(name).errors]
    codes += [event["code"] for event in events if event["event"] == "problem"]
    assert codes if CASES[name]["error"] is True else CASES[name]["error"] in codes


@pytest.mark.parametrize("name", CASES)
def test_godot_prints_the_same_bytes(name, runs, godot_traces):
    assert not list(find_faults(runs[name][0]))
    assert godot_traces[name] == run_trace(*runs[name])
