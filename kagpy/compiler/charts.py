"""Reduces a flow's nodes to what the checks of the whole story need of them."""

from typing import NamedTuple

from kagpy.runtime.cursor import place_of
from kagpy.story.model import Json

Spot = tuple[str, int]
"""A file and a line."""
Way = tuple[str | None, str | None, bool, str]
"""A command's file and label, None where computed; whether any file will do; and its mode."""
_LEAD_ELSEWHERE = ("goto", "option", "macro_enter", "close")


class Chart(NamedTuple):
    """A stretch is a run of nodes of which either all can be reached or none. They are numbered."""

    onward: list[list[int | str]]
    """For each stretch, those that it leads to: how many further on they lie, or their entry."""
    words: list[Spot | None]
    """For each stretch, where it first shows words."""
    starts: dict[str, int]
    """The stretch of each entry."""
    calls: list[tuple[int, str]]
    ways: list[tuple[int, Way]]
    returns: list[tuple[int, Spot]]
    characters: list[tuple[int, Spot, str, str | None, str | None]]
    """Each `chara_` command, with its name and face: empty if absent, None if computed."""
    ends: list[int]
    """Holds the stretch in which the script ends."""


def chart_of(nodes: list[Json], entries: dict[str, Json], texts: Json, end: Json) -> Chart:
    """Every way within a flow leads to a later node, or by way of an entry."""
    chart = Chart([], [], {}, [], [], [], [], [])
    onward, words = chart.onward, chart.words
    labelled = {entry["nodeRef"]: 0 for entry in entries.values()}
    incoming: dict[str, tuple[int, ...]] = {}
    stretch, here, is_silent = -1, (-1,), False
    for node in nodes:
        node_id = node["id"]
        before = incoming.pop(node_id, ())
        if before != here or node_id in labelled:
            stretch += 1
            here, is_silent = (stretch,), True
            onward.append([])
            words.append(None)
            for earlier in before:
                onward[earlier].append(stretch - earlier)
            if node_id in labelled:
                labelled[node_id] = stretch
        if is_silent and "text" in node and _has_words(texts[node["text"]["textRef"]]):
            words[stretch], is_silent = spot_of(node), False
        if node is end:
            chart.ends.append(stretch)
        is_line = node["kind"] == "dialogue"
        for way in (node["continuation"],) if is_line else _ways_on(node, chart, stretch):
            others = incoming.setdefault(way["nodeRef"], here)
            if others[-1] != stretch:
                incoming[way["nodeRef"]] = others + here
    chart.starts.update({name: labelled[entry["nodeRef"]] for name, entry in entries.items()})
    return chart


def _ways_on(node: Json, chart: Chart, stretch: int) -> list[Json]:
    """The node's continuations. Whatever else it does is entered in the chart."""
    match node["kind"]:
        case "action":
            return [node["continuation"]]
        case "command":
            return _after_command(node, chart, stretch)
        case "branch":
            return [node["whenTrue"], node["whenFalse"]]
        case "choice":
            return [option["continuation"] for option in node["options"].values()]
        case "jump":
            chart.onward[stretch].append(node["target"]["entryRef"])
        case "call":
            chart.calls.append((stretch, node["target"]["entryRef"]))
            return [node["continuation"]]
        case "return":
            chart.returns.append((stretch, spot_of(node)))
    return []


def _after_command(node: Json, chart: Chart, stretch: int) -> list[Json]:
    name, ways = node["commandRef"], [way["continuation"] for way in node["outcomes"].values()]
    if not (name in _LEAD_ELSEWHERE or name.startswith("chara_")):
        return ways
    # What is computed while the story plays is None, as the linker has not filled it in yet.
    given = {key: value and value["value"]["value"] for key, value in node["arguments"].items()}
    if name not in _LEAD_ELSEWHERE:
        who, face = (given.get(key, "") for key in ("name", "face"))
        who, face = (None if value is None else str(value) for value in (who, face))
        chart.characters.append((stretch, spot_of(node), name, who, face))
    elif "entry" in given:
        chart.onward[stretch].append(given["entry"])
    elif "storage" in given or "target" in given:
        file = given.get("storage", given.get("home", node["flowRef"]))
        mode = "call" if given.get("fix", False) is not False else given.get("mode") or "jump"
        chart.ways.append((stretch, (file, given.get("target", ""), "storage" not in given, mode)))
    elif name == "close":
        return []
    return ways


def _has_words(text: Json) -> bool:
    return any(segment.get("text", "").strip() for segment in text["segments"])


def spot_of(node: Json) -> Spot:
    place = place_of(node)
    return place["file"], place["line"]
