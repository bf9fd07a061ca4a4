"""Writes the whole world as plain data, and reads it into a story that may since have changed."""

import math

from kagpy.errors import KagpyError
from kagpy.runtime.heap import HeapReader, HeapWriter
from kagpy.runtime.positions import Positions, way_on
from kagpy.runtime.save_file import DAMAGED
from kagpy.runtime.values import Value
from kagpy.runtime.world import World
from kagpy.story.model import Json

SAVED_SCOPES = ("f", "tf", "global")
_KINDS_THAT_WAIT = {
    "message_wait": ("dialogue",),
    "choice_wait": ("choice", "end", "return"),
    "time_wait": ("command",),
    "command_wait": ("command",),
}


def capture(world: World, state: str, arguments: Json, scopes: tuple[str, ...]) -> Json:
    """`arguments` are those of the pending game command. Times count from now."""
    positions, memory, clock = Positions(world.story), world.memory, world.clock
    heap = HeapWriter(memory.scopes)

    def frames_of(frames: list[Json]) -> list[Json]:
        return [
            {"arguments": heap.value(frame["arguments"]), "position": place_of(frame)}
            for frame in frames
        ]

    def place_of(way_back: Json) -> str:
        return positions.of(way_back["node"]) if way_back["node"] else way_back.get("position", "")

    def from_now(time: float) -> int:
        return max(min(math.ceil(time - clock.now), 2**40), -(2**40))

    stage = world.stage.snapshot()
    del stage["lengths"]
    stage["texts"] = {key: runs.copy() for key, runs in stage["texts"].items()}
    stage["fields"] = [positions.stored(field) for field in stage["fields"]]
    stage["options"] = [
        positions.stored(option)
        | ({"preexp": heap.value(option["preexp"])} if "preexp" in option else {})
        for option in stage["options"]
    ]
    calls = [
        {
            "position": place_of(call),
            "waiting": call.get("waiting", ""),
            "frames": frames_of(call["frames"]),
        }
        for call in world.cursor.calls
    ]
    effects = {name: from_now(end) for name, end in clock.effects.items() if end > clock.now}
    return {
        "state": state,
        "position": positions.of(world.cursor.node["id"]),
        "command": world.cursor.node.get("commandRef", ""),
        "arguments": heap.members(arguments),
        "calls": calls,
        "frames": frames_of(memory.frames),
        "random": memory.random.state,
        "stage": stage,
        "clock": {"until": from_now(clock.until), "mark": from_now(clock.mark), "effects": effects}
        | {"skippable": clock.skippable, "awaited": clock.awaited},
        "scopes": {name: heap.members(memory.scopes[name]) for name in scopes},
        "heap": heap.heap(),
    }


class Restoration:
    """Making one resolves everything and changes nothing, so a refusal does no harm."""

    def __init__(self, world: World, saved: Json) -> None:
        self._world = world
        self._saved = saved
        self._positions = Positions(world.story)
        self.node = self._waiting_node()
        """Where the story waits, or None if that is gone."""
        self.migration = "" if self.node else self._positions.migration(saved["position"])
        if not self.node and not self.migration:
            info = saved["info"]
            raise self._refusal(f"the place where it was made ({info['file']}:{info['line']})")
        try:
            self._heap = HeapReader(saved["heap"], world.memory.scopes)
            self.arguments = self._heap.members(saved["arguments"])
            self._scopes = read_scopes(world, self._heap, saved["scopes"])
            self._frames = self._frames_of(saved["frames"])
            self._calls = [self._call(call) for call in saved["calls"]]
            self._stage = self._stage_of(saved["stage"])
        except (ValueError, LookupError):
            raise KagpyError(DAMAGED) from None

    def apply(self) -> None:
        world, clock, times = self._world, self._world.clock, self._saved["clock"]
        replace_scopes(world, self._scopes)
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

    def _waiting_node(self) -> Json | None:
        node = self._positions.node(self._saved["position"])
        fits = node and node["kind"] in _KINDS_THAT_WAIT.get(self._saved["state"], ())
        if not node or not fits:
            return None
        definition = self._world.story.commands.get(node.get("commandRef", ""), {})
        if self._saved["state"] == "command_wait":
            is_same = (
                definition.get("category") == "custom"
                and definition["key"] == self._saved["command"]
            )
            return node if is_same else None
        return None if definition.get("category") == "custom" else node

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
        lengths = {key: len(runs) for key, runs in saved["texts"].items()}
        fields = self._found(saved["fields"], False)
        return saved | {"options": options, "fields": fields, "lengths": lengths}

    def _found(self, stored: list[Json], are_options: bool) -> list[Json]:
        """What is gone is no loss if it is the waiting choice's own, which is offered afresh."""
        records = []
        for record in stored:
            if found := self._positions.found(record, are_options):
                records.append(found)
            elif self.node and record["node"] != self._saved["position"]:
                raise self._refusal("an option or field that was on the screen")
        return records


def read_scopes(world: World, heap: HeapReader, saved: Json) -> dict[str, Json]:
    return {name: heap.members(saved[name]) for name in world.memory.scopes if name in saved}


def replace_scopes(world: World, scopes: dict[str, Json]) -> None:
    """A scope stays the same object, since a variable may refer to it."""
    for name, members in scopes.items():
        world.memory.scopes[name].clear()
        world.memory.scopes[name].update(members)
