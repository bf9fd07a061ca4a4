"""Writes script values as plain JSON that keeps their types, and which of them are shared.

A scalar is spelt as in an expression. An array or dictionary is `["ref", n]`, where entry n of the
heap is `["array", item...]` or `["dict", key, value...]`.
"""

from kagpy.runtime.constants import constant, constant_value
from kagpy.runtime.values import Value, is_object, wrap32, wrap64
from kagpy.story.model import Json


class HeapWriter:
    def __init__(self, scopes: dict[str, Json]) -> None:
        self._scopes = {id(scope): name for name, scope in scopes.items()}
        self._numbers: dict[int, int] = {}
        self._objects: list[Value] = []

    def value(self, value: Value) -> Value:
        if not is_object(value):
            return constant(value)
        if id(value) in self._scopes:
            return ["scope", self._scopes[id(value)]]
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._objects)
            self._objects.append(value)
        return ["ref", self._numbers[id(value)]]

    def members(self, record: Json) -> Json:
        return {key: self.value(value) for key, value in record.items()}

    def heap(self) -> list[Value]:
        """Call this last. Writing an object may add more of them."""
        heap: list[Value] = []
        for item in self._objects:
            if isinstance(item, list):
                heap.append(["array", *map(self.value, item)])
            else:
                heap.append(
                    ["dict", *(part for pair in self.members(item).items() for part in pair)]
                )
        return heap


class HeapReader:
    """Raises ValueError, or a LookupError, on what no HeapWriter wrote."""

    def __init__(self, heap: list[Value], scopes: dict[str, Json]) -> None:
        self._scopes = scopes
        self._objects: list[Value] = [[] if entry[0] == "array" else {} for entry in heap]
        for item, entry in zip(self._objects, heap, strict=True):
            if isinstance(item, list):
                item += map(self.value, entry[1:])
            elif all(isinstance(key, str) for key in entry[1::2]):
                item |= self.members(dict(zip(entry[1::2], entry[2::2], strict=True)))
            else:
                raise ValueError(entry)

    def value(self, written: Value) -> Value:
        match written:
            case None | bool() | str():
                return written
            case int() if written == wrap32(written):
                return written
            case ["ref", int(number)] if number >= 0:
                return self._objects[number]
            case ["scope", str(name)]:
                return self._scopes[name]
            case ["int", str(digits)]:
                return wrap64(int(digits))
            case ["null"]:
                return constant_value(written)
            case ["real", str(bits)] if len(bytes.fromhex(bits)) == 8:
                return constant_value(written)
        raise ValueError(written)

    def members(self, record: Json) -> Json:
        return {key: self.value(value) for key, value in record.items()}
