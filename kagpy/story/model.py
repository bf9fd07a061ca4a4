"""A compiled story. Nodes stay in their JSON shape, which is what both runtimes step through."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from attrs import Factory, define, field

from kagpy.story.collector import collector_paused
from kagpy.story.parts import Part, Records

Json = dict[str, Any]

FORMAT = "vnle.story"
CONTAINER_VERSION = 1
CONTRACT_VERSION = "1.1"

CORE = "core.v1"
CALLS = "substory.call-return.v1"
EXPRESSIONS = "kagpy.expressions.v1"
FLOW = "kagpy.flow.v1"
OPTIONS = "kagpy.options.v1"
TONES = "kagpy.tones.v1"
CAPABILITIES = (CORE, CALLS, EXPRESSIONS, FLOW, OPTIONS, TONES)

CHUNK_NODES = 200
MIGRATIONS = "migrations"
"""The table that leads from a position that is gone to the entry at which its saves go on."""

LIMITS = {
    "maxAutomaticTransitions": 100_000,
    "maxConditionDepth": 32,
    "maxConditionTerms": 256,
    "maxCallDepth": 4096,
}


@define(repr=False)
class Story:
    """Everything that a runtime needs. Each dictionary is keyed by id."""

    start: Json
    """The target, a `flowRef` and an `entryRef`, at which play begins."""
    settings: Json
    """The title, screen size and initial look of the stage."""
    capabilities: list[str]
    limits: dict[str, int] = Factory(LIMITS.copy)
    flows: list[str] = Factory(list)
    entries: dict[str, Json] = Factory(dict)
    nodes: dict[str, Json] = Factory(dict)
    texts: dict[str, Json] = Factory(dict)
    variables: dict[str, Json] = Factory(dict)
    commands: dict[str, Json] = Factory(dict)
    speakers: dict[str, Json] = Factory(dict)
    tables: dict[str, dict[str, str]] = Factory(dict)
    """For each kind of file that is named at run time, the path of each spelling."""
    assets: list[str] = Factory(list)
    """Every picture, sound and video that the story can show, relative to the project."""
    locales: dict[str, Json] = Factory(dict)
    """For each locale that was asked for, its `texts`, `phrases`, `menus` and `assets`."""
    parts: dict[str, Part] = field(factory=dict, eq=False)
    """The compiler's `nodes` and `texts` of each flow. Where there are any, these are written."""


class JoinedStory(Story):
    """Its `nodes` and `texts` are put together on first use, which an export never makes."""

    @classmethod
    def of_parts(cls, start: Json, settings: Json, parts: dict[str, Part]) -> Story:
        story = cls(start, settings, [], flows=list(parts), parts=parts)
        del story.nodes, story.texts
        return story

    @cached_property
    def nodes(self) -> Records:  # type: ignore[override]
        return _merged(part.nodes for part in self.parts.values())

    @cached_property
    def texts(self) -> Records:  # type: ignore[override]
        return _merged(part.texts for part in self.parts.values())


def _merged(tables: Iterable[Records]) -> Records:
    merged: Records = {}
    with collector_paused():
        for table in tables:
            merged |= table
    return merged


def parts_of(story: Story) -> dict[str, Part]:
    if story.parts:
        return story.parts
    nodes: dict[str, Records] = {flow: {} for flow in story.flows}
    for node_id, node in story.nodes.items():
        nodes[node["flowRef"]][node_id] = node
    return {flow: Part.of_records(nodes[flow], story.texts) for flow in nodes}


def entry_id(flow: str, label: str = "") -> str:
    """Name a label of a file, or with no label its top."""
    return f"{flow}*{label}"


def literal(node: Json, argument: str) -> str:
    """The words that a command is given outright, if any."""
    operand = node["arguments"].get(argument)
    value = operand["value"]["value"] if operand and operand["kind"] == "literal" else ""
    return value if isinstance(value, str) and value.strip() else ""


def entry_of(node: Json) -> str:
    """The label that a jump, a call or an option leads to, if that is known."""
    if node.get("commandRef") == "option" and (literal(node, "storage") or literal(node, "target")):
        file = literal(node, "storage") or literal(node, "home") or node["flowRef"]
        return entry_id(file, literal(node, "target"))
    return node["target"]["entryRef"] if "target" in node else ""


def position_table(position: str) -> str:
    """Name the one of `Story.tables` that leads from a durable position to its node."""
    return f"positions {position[:1]}"


def target(flow: str, label: str = "") -> Json:
    return {"flowRef": flow, "entryRef": entry_id(flow, label)}
