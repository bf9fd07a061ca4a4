"""Turns nodes into durable positions, and positions back into the nodes of today's story."""

from kagpy.errors import KagpyError
from kagpy.runtime.cursor import position_of
from kagpy.runtime.stage import without
from kagpy.story.model import MIGRATIONS, Json, Story, entry_id, position_table

_WAY = ("storage", "target", "home")


def way_on(node: Json) -> str:
    """Where the story goes after a node that waits or calls."""
    holder = next(iter(node["outcomes"].values())) if node["kind"] == "command" else node
    way: str = holder.get("continuation", {}).get("nodeRef", "")
    return way


def wording(story: Story, node: Json) -> str:
    """All that a line or choice shows of its own, to tell whether it has been edited."""
    parts = [node["options"][key] for key in node.get("optionOrder", ())]
    texts = [story.texts[part["text"]["textRef"]] for part in (node, *parts) if "text" in part]
    lines = ["".join([s.get("text", "{}") for s in text["segments"]]) for text in texts]
    return "\n".join([node.get("speakerRef") or "", *lines])


class Positions:
    def __init__(self, story: Story) -> None:
        self._story = story

    def of(self, node_id: str) -> str:
        position = position_of(self._story.nodes[node_id])
        if not position:
            raise KagpyError("the story has no durable id for this place")
        return position

    def node(self, position: str) -> Json:
        """The node at a position, or an empty one."""
        node_id = self._story.tables.get(position_table(position), {}).get(position, "")
        return self._story.nodes.get(node_id, {})

    def migration(self, position: str) -> str:
        """The node at which the author has the saves of a lost position go on, or nothing."""
        entry = self._story.tables.get(MIGRATIONS, {}).get(position, "")
        node_id: str = self._story.entries.get(entry, {}).get("nodeRef", "")
        return node_id

    def stored(self, record: Json) -> Json:
        """An option or field, with durable ids in place of its `node` and `key`."""
        stored = record | {"node": self.of(record["node"])}
        if record.get("key"):
            option = self._story.nodes[record["node"]]["options"][record["key"]]
            stored["key"] = option["text"]["textRef"]
        elif self._leads_on(record):
            stored["leads_on"] = True
        return stored

    def found(self, stored: Json, is_option: bool) -> Json:
        """The reverse of `stored`. A target that is written out is taken from today's script."""
        node = self.node(stored["node"])
        if not node:
            return {}
        record = without(stored, ("leads_on",)) | {"node": node["id"]}
        if is_option and stored["key"]:
            options = node.get("options", {}).items()
            keys = [key for key, option in options if option["text"]["textRef"] == stored["key"]]
            return record | {"key": keys[0]} if keys else {}
        if node.get("commandRef") != ("option" if is_option else "edit"):
            return {}
        for name in _WAY:
            operand = node["arguments"].get(name)
            if operand is None:
                record.pop(name, None)
            elif operand["kind"] == "literal":
                record[name] = operand["value"]["value"]
        return {} if stored.get("leads_on") and not self._leads_on(record) else record

    def _leads_on(self, option: Json) -> bool:
        """Whether its target exists. One that was computed cannot follow a renamed label."""
        home = str(option.get("home", self._story.nodes[option["node"]]["flowRef"]))
        entry = entry_id(option.get("storage", home), option.get("target", ""))
        return entry in self._story.entries
