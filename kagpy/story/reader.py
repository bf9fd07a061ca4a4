"""Reads a story.json whole, and refuses one that this version cannot play."""

from collections.abc import Iterator

import orjson

from kagpy.errors import KagpyError
from kagpy.story.collector import collector_paused
from kagpy.story.model import CONTAINER_VERSION, CONTRACT_VERSION, FORMAT, LIMITS, Json, Story
from kagpy.story.shapes import RECORDS, SETTINGS, fits
from kagpy.story.validator import find_faults


def read_story(data: bytes) -> Story:
    try:
        with collector_paused():
            story = _story_of(orjson.loads(data))
            fault = next(find_faults(story), None) or next(_misfits(story), None)
    except orjson.JSONDecodeError as error:
        fault = f"it is not JSON ({error})"
    except KeyError as error:
        fault = f"the field {error} is missing"
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        fault = f"a field has the wrong type ({error})"
    except RecursionError:
        fault = "a condition is nested too deeply"
    if fault:
        raise _refusal(fault)
    return story


def _misfits(story: Story) -> Iterator[str]:
    if not fits(story.settings, SETTINGS):
        yield "its settings are damaged"
    for part, shape in RECORDS.items():
        for name, record in getattr(story, part).items():
            if not fits(record, shape):
                yield f"`{name}` among its {part} has a field that is missing or of the wrong type"


def _refusal(reason: str) -> KagpyError:
    return KagpyError(f"this story cannot be played: {reason}")


def _expect(record: Json, field: str, wanted: object) -> None:
    if record.get(field) != wanted:
        raise _refusal(f"its {field} is {record.get(field)!r}, not {wanted!r}")


def _story_of(document: Json) -> Story:
    _expect(document, "format", FORMAT)
    _expect(document, "containerVersion", CONTAINER_VERSION)
    execution, content = document["execution"], document["content"]
    _expect(execution, "contractVersion", CONTRACT_VERSION)
    extras = content.get("kagpy", {})
    return Story(
        start=execution["start"],
        settings=document.get("kagpy", {}).get("settings", {}),
        capabilities=execution["requiredCapabilities"],
        limits={name: execution["limits"][name] for name in LIMITS},
        flows=list(execution["flows"]),
        entries=execution["entries"],
        nodes=execution["nodes"],
        texts=content["texts"],
        variables=execution["variables"],
        commands=execution["commands"],
        speakers=content["speakers"],
        tables=extras.get("tables", {}),
        assets=extras.get("assets", []),
    )
