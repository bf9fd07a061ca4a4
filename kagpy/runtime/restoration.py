"""Reads a saved world into a story that may since have changed."""

from kagpy.errors import KagpyError
from kagpy.runtime import renames
from kagpy.runtime.heap import HeapReader
from kagpy.runtime.positions import Positions, way_on
from kagpy.runtime.save_file import DAMAGED
from kagpy.runtime.values import Value
from kagpy.runtime.world import World
from kagpy.story.model import Json

_KINDS_THAT_WAIT = {
    "message_wait": ("dialogue",),
    "choice_wait": ("choice", "end", "return"),
    "time_wait": ("command",),
    "command_wait": ("command",),
}


class Restoration:
    """Making one resolves everything and changes nothing, so a refusal does no harm."""

    def __init__(self, world: World, saved: Json) -> None:
        renames.catch_up(world.story, saved)
        self._world = world
        self._saved = saved
        self._positions = Positions(world.story)
        self.node = self._waiting_node()
        """Where the story waits, or nothing if that is gone."""
        self.migration = "" if self.node else self._positions.migration(saved["position"])
        if not self.node and not self.migration:
            info = saved["info"]
            raise self._refusal(f"the place where it was made ({info['file']}:{info['line']})")
        try:
            self._heap = HeapReader(saved["heap"], world.memory.scopes)
            self.arguments = self._heap.members(saved["arguments"])
            self._scopes = {
                name: self._heap.members(saved["scopes"][name])
                for name in world.memory.scopes
                if name in saved["scopes"]
            }
            self._frames = self._frames_of(saved["frames"])
            self._calls = [self._call(call) for call in saved["calls"]]
            self._stage = self._stage_of(saved["stage"])
        except ValueError, LookupError:
            raise KagpyError(DAMAGED) from None

    def apply(self) -> None:
        world, clock, times = self._world, self._world.clock, self._saved["clock"]
        for name, members in self._scopes.items():
            world.memory.replace_scope(name, members)
        world.memory.frames, world.cursor.calls = self._frames, self._calls
        world.memory.random.state = self._saved["random"] % 2**32
        world.stage.restore(self._stage)
        clock.wait(clock.now + times["until"], times["skippable"], times["awaited"])
        clock.mark = clock.now + times["mark"]
        clock.effects = {name: clock.now + left for name, left in times["effects"].items()}
        if self.node:
            world.cursor.node, world.cursor.next = self.node, way_on(self.node)
        else:
            world.cursor.next, world.memory.frames = self.migration, []
            world.stage.clear_windows()

    def _refusal(self, what: str) -> KagpyError:
        title = self._saved["info"]["title"]
        if title != self._world.story.settings.get("title", ""):
            return KagpyError(f"it is a save of “{title}”, and {what} is not in this story")
        return KagpyError(f"the story has changed, and no longer has {what}")

    def _waiting_node(self) -> Json:
        node = self._positions.node(self._saved["position"])
        if node.get("kind") not in _KINDS_THAT_WAIT.get(self._saved["state"], ()):
            return {}
        definition = self._world.story.commands.get(node.get("commandRef", ""), {})
        asked = definition["key"] if definition.get("category") == "custom" else ""
        if self._saved["state"] == "command_wait":
            return node if asked and asked == self._saved["command"] else {}
        return {} if asked else node

    def _way_back(self, position: str) -> Json:
        """One that has migrated keeps its old position, so that the next save migrates too."""
        if not position:
            return {"node": "", "resume": ""}
        if node := self._positions.node(position):
            return {"node": node["id"], "resume": way_on(node)}
        if migration := self._positions.migration(position):
            return {"node": "", "resume": migration, "position": position}
        raise self._refusal("a call that the save must return from")

    def _frames_of(self, saved: list[Json]) -> list[Json]:
        frames = []
        for frame in saved:
            arguments: Value = self._heap.value(frame["arguments"])
            if not isinstance(arguments, dict):
                raise ValueError(arguments)
            frames.append({"arguments": arguments} | self._way_back(frame["position"]))
        return frames

    def _call(self, saved: Json) -> Json:
        call: Json = self._way_back(saved["position"]) | {
            "frames": self._frames_of(saved["frames"])
        }
        if saved["waiting"] and call["node"]:
            kind = self._world.story.nodes[call["node"]]["kind"]
            call["waiting"] = "message_wait" if kind == "dialogue" else "choice_wait"
        return call

    def _stage_of(self, saved: Json) -> Json:
        options = self._found(saved["options"], True)
        for option in options:
            if "preexp" in option:
                option["preexp"] = self._heap.value(option["preexp"])
        fields = self._found(saved["fields"], False)
        return saved | {"options": options, "fields": fields}

    def _found(self, stored: list[Json], are_options: bool) -> list[Json]:
        """A fixed button that is gone is no loss, nor is an option that is offered afresh."""
        records = []
        for record in stored:
            if found := self._positions.found(record, are_options):
                records.append(found)
            elif self.node and record["node"] != self._saved["position"] and not record.get("fix"):
                self.node, self.migration = {}, self._positions.migration(record["node"])
                if not self.migration:
                    raise self._refusal("an option or field that was on the screen")
        return records
