"""Follows the ways through a story, to learn who speaks each line."""

from kagpy.compiler.script import variables_of
from kagpy.runtime.positions import way_on
from kagpy.story.model import Json, Story, entry_of, literal


def speakers_of(story: Story) -> dict[str, str]:
    """By node. A line that names no one has the speaker of the first way that leads to it."""
    speakers: dict[str, str] = {}
    seen: set[str] = set()
    starts = [story.entries[story.start["entryRef"]]["nodeRef"], *story.nodes]
    pending = [(node_id, "", False) for node_id in reversed(starts)]
    while pending:
        node_id, speaker, is_caption = pending.pop()
        if node_id in seen:
            continue
        seen.add(node_id)
        node = story.nodes[node_id]
        command = node.get("commandRef")
        if "speakerRef" in node or command == "speaker":
            speaker = _named(node)
        if command in ("option", "endlink"):
            is_caption = command == "option" and literal(node, "kind") == "link"
        if "text" in node and not is_caption:
            speakers[node_id] = speaker
        is_caption &= node["kind"] != "dialogue"
        for way in filter(None, _ways(story, node)):
            is_picked = command == "option" and way != way_on(node)
            pending.append((way, speaker, is_caption and not is_picked))
    return speakers


def _named(node: Json) -> str:
    """A name that is computed goes by its variable, as in `&f.name`."""
    if "speakerRef" in node:
        return node["speakerRef"] or ""
    operand = node["arguments"].get("name", {"kind": "literal"})
    if operand["kind"] == "literal":
        return literal(node, "name")
    names = variables_of(operand.get("expression"))[0] or [operand.get("variableRef", "")]
    return "&" + ",".join(sorted(names))


def _ways(story: Story, node: Json) -> list[str]:
    ways = [node[name]["nodeRef"] for name in ("whenFalse", "whenTrue") if name in node]
    for holder in (*node.get("options", {}).values(), *node.get("outcomes", {}).values()):
        ways.append(holder["continuation"]["nodeRef"])
    return [*ways, way_on(node), story.entries.get(entry_of(node), {}).get("nodeRef", "")]
