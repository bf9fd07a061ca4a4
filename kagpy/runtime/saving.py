"""Writes the whole world as plain data."""

import math

from kagpy.runtime import renames
from kagpy.runtime.heap import HeapWriter
from kagpy.runtime.positions import Positions
from kagpy.runtime.world import World
from kagpy.story.model import Json

SAVED_SCOPES = ("f", "tf", "global")


def capture(world: World, state: str, arguments: Json, scopes: tuple[str, ...]) -> Json:
    """`arguments` are those of the pending game command. Times count from now."""
    positions, memory, clock = Positions(world.story), world.memory, world.clock
    heap = HeapWriter(memory.scopes)

    def frames_of(frames: list[Json]) -> list[Json]:
        return [
            {"arguments": heap.value(frame["arguments"]), "position": position_of(frame)}
            for frame in frames
        ]

    def position_of(way_back: Json) -> str:
        return positions.of(way_back["node"]) if way_back["node"] else way_back.get("position", "")

    def from_now(time: float) -> int:
        return max(min(math.ceil(time - clock.now), 2**40), -(2**40))

    stage = world.stage.snapshot()
    stage["fields"] = [positions.stored(field) for field in stage["fields"]]
    stage["options"] = [
        positions.stored(option)
        | ({"preexp": heap.value(option["preexp"])} if "preexp" in option else {})
        for option in stage["options"]
    ]
    calls = [
        {
            "position": position_of(call),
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
    } | renames.stamp(world.story)
