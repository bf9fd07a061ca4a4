"""The compiler's output keeps VNLE's rules, and means to another player what it means to ours."""

import json

import pytest

from kagpy.runtime.trace import TraceOptions, run_trace
from tests.compiler.projects import events_of
from tests.vnle.reader import CAPABILITIES, Fault, Reader, load
from tests.vnle.stories import NAMES, story_json, story_of

PLAIN = [name for name in NAMES if set(story_of(name).capabilities) <= CAPABILITIES]
WAITS = 40


def records(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from records(part)


def vnle_part(name):
    story = json.loads(story_json(name))
    return story["execution"], story["content"]


@pytest.mark.parametrize("name", NAMES)
def test_every_reference_leads_to_its_record(name):
    execution, content = vnle_part(name)
    tables = {
        "flowRef": execution["flows"], "entryRef": execution["entries"],
        "nodeRef": execution["nodes"], "variableRef": execution["variables"],
        "commandRef": execution["commands"], "textRef": content["texts"],
        "speakerRef": content["speakers"],
    }  # fmt: skip
    for record in records([execution["start"], execution["entries"], execution["nodes"]]):
        for field in record.keys() & tables.keys():
            assert record[field] is None or tables[field][record[field]]["id"] == record[field]
        if "entryRef" in record:
            assert execution["entries"][record["entryRef"]]["flowRef"] == record["flowRef"]
    assert content["commandDefinitions"].keys() == execution["commands"].keys()


@pytest.mark.parametrize("name", NAMES)
def test_what_is_used_is_declared_as_a_capability(name):
    execution, _ = vnle_part(name)
    kinds = {it["kind"] for it in records(execution["nodes"]) if isinstance(it.get("kind"), str)}
    required = execution["requiredCapabilities"]
    assert not kinds & {"call", "return"} or "substory.call-return.v1" in required
    assert "kagpy.expression" not in kinds or "kagpy.expressions.v1" in required


@pytest.mark.parametrize("name", PLAIN)
def test_each_command_of_a_plain_story_fits_its_signature(name):
    reader = Reader(load(story_json(name)), ())
    for node in reader.execution["nodes"].values():
        reader.node = node
        if reader.node["kind"] == "command":
            reader.request()
            outcomes = reader.execution["commands"][reader.node["commandRef"]]["outcomes"]
            assert [outcome["id"] for outcome in outcomes] == list(reader.node["outcomes"])
            for outcome in reader.node["outcomes"].values():
                assert set(outcome["resultBindings"].values()) <= reader.variables.keys()


def first_way(name):
    """The lines and captions that the reader shows if it always takes the first option."""
    story = load(story_json(name))
    reader, shown = Reader(story, story["execution"]["commands"]), []
    reader.start()
    while len(shown) < WAITS and (kind := reader.node["kind"]) != "end":
        if kind == "dialogue":
            shown.append(reader.line()[1])
            reader.go_on()
        elif kind == "choice":
            shown.append([text.strip() for text in reader.options().values()])
            reader.choose(next(iter(reader.options())))
        else:
            outcome, *others = story["execution"]["commands"][reader.node["commandRef"]]["outcomes"]
            shown += [[it["name"] for it in (outcome, *others)]] if others else []
            reader.resolve(outcome["id"], {result["id"]: 0 for result in outcome["results"]})
    return shown


def traced(name):
    return events_of(run_trace(story_of(name), TraceOptions(then="first", limit=WAITS)).output)


def is_sound(name):
    return all(event["event"] != "problem" for event in traced(name))


@pytest.mark.parametrize("name", list(filter(is_sound, PLAIN)))
def test_the_reader_shows_what_kagpy_shows(name):
    waits = [event for event in traced(name) if event["event"] in ("wait", "choice")]
    shown = first_way(name)
    assert len(shown) == len(waits)
    for theirs, ours in zip(shown, waits, strict=True):
        if ours["event"] == "choice":
            assert theirs == [option["text"].strip() for option in ours["options"]]
        else:
            assert ours["text"].rstrip().endswith(theirs.strip())


def test_the_reader_refuses_what_it_would_misplay():
    beyond = next(name for name in NAMES if name not in PLAIN)
    with pytest.raises(Fault, match="unsupported capabilities"):
        load(story_json(beyond))
