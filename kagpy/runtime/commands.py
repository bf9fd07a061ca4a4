"""Game commands: what the story asks of the game, and the checking of its answer."""

from attrs import frozen

from kagpy.runtime.values import MAX_INT32, Value
from kagpy.story.model import Json


@frozen(eq=False)
class Request:
    name: str
    arguments: Json
    outcomes: list[str]
    results: dict[str, dict[str, str]]
    """For each outcome, the type of each result that it must come with."""


def request_for(definition: Json, given: Json) -> Request:
    arguments = {}
    for declared in definition["inputs"]:
        if declared["id"] in given:
            arguments[declared["id"]] = given[declared["id"]]
        elif "defaultValue" in declared:
            arguments[declared["id"]] = declared["defaultValue"]["value"]
    results = {
        outcome["id"]: {result["id"]: result["valueType"]["kind"] for result in outcome["results"]}
        for outcome in definition["outcomes"]
    }
    return Request(definition["key"], arguments, list(results), results)


def has_type(value: Value, kind: str) -> bool:
    if kind == "integer":
        return type(value) is int and -MAX_INT32 - 1 <= value <= MAX_INT32
    return isinstance(value, bool if kind == "boolean" else str)


def answer_mistake(request: Request, outcome: str, results: Json) -> str:
    """What is wrong with an answer, or nothing."""
    if outcome not in request.outcomes:
        return f"`{request.name}` has no outcome `{outcome}`; it has {', '.join(request.outcomes)}"
    for name, kind in request.results[outcome].items():
        if not has_type(results.get(name), kind):
            return f"the outcome `{outcome}` needs a result `{name}` of type {kind}"
    return ""
