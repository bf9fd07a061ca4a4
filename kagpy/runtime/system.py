"""What all of a game's saves share: `sf`, and the read marks."""

import base64
import binascii

from kagpy.errors import KagpyError
from kagpy.runtime import renames, save_file
from kagpy.runtime.heap import HeapReader, HeapWriter
from kagpy.runtime.marks import Marks
from kagpy.runtime.world import World


def save_variables(world: World) -> bytes:
    memory = world.memory
    heap = HeapWriter(memory.scopes)
    scopes = {"sf": heap.members(memory.scopes["sf"])}
    content = {"scopes": scopes, "heap": heap.heap()} | renames.stamp(world.story)
    return save_file.pack(save_file.SYSTEM, content)


def load_variables(world: World, data: bytes) -> None:
    memory, content = world.memory, save_file.unpack(save_file.SYSTEM, data)
    renames.catch_up(world.story, content)
    try:
        members = HeapReader(content["heap"], memory.scopes).members(content["scopes"]["sf"])
    except ValueError, LookupError:
        raise KagpyError(save_file.DAMAGED) from None
    memory.replace_scope("sf", members)


def save_marks(marks: Marks) -> bytes:
    return save_file.pack(save_file.READ, {"marks": base64.b64encode(marks.to_bytes()).decode()})


def load_marks(marks: Marks, data: bytes) -> None:
    try:
        marks.add_bytes(base64.b64decode(save_file.unpack(save_file.READ, data)["marks"].encode()))
    except binascii.Error:
        raise KagpyError(save_file.DAMAGED) from None
