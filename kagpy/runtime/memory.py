"""The story's variables. Every change goes through a journal, so that it can be undone."""

from kagpy.runtime.random import Random
from kagpy.runtime.values import Value, check_length
from kagpy.story.model import Json

STORED_SCOPES = ("f", "sf", "tf")


class Memory:
    def __init__(self, seed: int) -> None:
        self.scopes: dict[str, Json] = {name: {} for name in (*STORED_SCOPES, "global", "local")}
        self.frames: list[Json] = []
        """For each running macro that needs one: its `arguments`, and the node to `resume` at."""
        self.random = Random(seed)
        self._journal: list[tuple[Value, ...]] = []

    def scope(self, name: str) -> Json:
        if name != "mp":
            return self.scopes[name]
        arguments: Json = self.frames[-1]["arguments"] if self.frames else {}
        return arguments

    def put(self, holder: Json, key: str, value: Value) -> None:
        self._journal.append((holder, key, key in holder, holder.get(key)))
        holder[key] = value

    def remove(self, holder: Json, key: str) -> None:
        if key in holder:
            self._journal.append((holder, key, True, holder.pop(key)))

    def splice(self, array: list[Value], start: int, count: int, items: list[Value]) -> list[Value]:
        """Replace `count` elements, which must exist, and return them."""
        check_length(len(array) - count + len(items))
        removed = array[start : start + count]
        self._journal.append((array, start, len(items), removed))
        array[start : start + count] = items
        return removed.copy()

    def commit(self) -> None:
        self._journal.clear()

    def undo(self) -> None:
        """Take back every change since the last commit."""
        while self._journal:
            holder, place, extent, old = self._journal.pop()
            if isinstance(holder, list):
                holder[place : place + extent] = old
            elif extent:
                holder[place] = old
            else:
                del holder[place]
