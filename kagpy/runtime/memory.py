"""The story's variables. Every change goes through a journal, so that it can be undone."""

from kagpy.runtime.random import Random
from kagpy.runtime.values import Value, check_length, is_object
from kagpy.story.model import Json

STORED_SCOPES = ("f", "sf", "tf")
_CHANGE_BYTES, _SLOT_BYTES = 128, 8

Journal = list[tuple[Value, ...]]


class Memory:
    def __init__(self, seed: int) -> None:
        self.scopes: dict[str, Json] = {name: {} for name in (*STORED_SCOPES, "global", "local")}
        self.frames: list[Json] = []
        """For each running macro that needs one: its `arguments`, and its way back as a call's."""
        self.random = Random(seed)
        self.journal: Journal = []
        self.floor = 0
        """How much of the journal `undo` leaves alone."""
        self.weight = 0
        """Roughly how many bytes the journal keeps alive."""

    def scope(self, name: str) -> Json:
        if name != "mp":
            return self.scopes[name]
        arguments: Json = self.frames[-1]["arguments"] if self.frames else {}
        return arguments

    def replace_scope(self, name: str, members: Json) -> None:
        """A scope stays the same object, since a variable may refer to it."""
        self.scopes[name].clear()
        self.scopes[name].update(members)

    def put(self, holder: Json, key: str, value: Value) -> None:
        self.journal.append((holder, key, key in holder, holder.get(key)))
        self.weight += _weight(holder.get(key))
        holder[key] = value

    def remove(self, holder: Json, key: str) -> None:
        """The order of keys shows in `for`, so undoing this needs the whole dictionary."""
        if key in holder:
            self._keep_whole(holder)
            del holder[key]

    def clear(self, holder: Json) -> None:
        if holder:
            self._keep_whole(holder)
            holder.clear()

    def _keep_whole(self, holder: Json) -> None:
        """Once between two other changes is enough."""
        last = self.journal[-1] if len(self.journal) > self.floor else ()
        if not (last and last[0] is holder and last[1] is None):
            self.journal.append((holder, None, True, holder.copy()))
            self.weight += _weight(holder)

    def splice(self, array: list[Value], start: int, count: int, items: list[Value]) -> list[Value]:
        """Replace `count` elements, which must exist, and return them."""
        check_length(len(array) - count + len(items))
        removed = array[start : start + count]
        self.journal.append((array, start, len(items), removed))
        self.weight += _weight(removed)
        array[start : start + count] = items
        return removed.copy()

    def commit(self) -> Journal:
        """Hand over the changes since the last commit."""
        journal, self.journal, self.floor, self.weight = self.journal, [], 0, 0
        return journal

    def begin(self) -> None:
        self.floor = len(self.journal)

    def undo(self) -> None:
        """Take back every change since `begin`."""
        while len(self.journal) > self.floor:
            _revert(self.journal.pop())

    def roll_back(self, journals: list[Journal]) -> None:
        """Take back committed changes, newest journal first. Whatever `sf` holds stays as it is."""
        spared = self._system_objects() if any(journals) else set()
        for journal in journals:
            for change in reversed(journal):
                if id(change[0]) not in spared:
                    _revert(change)

    def _system_objects(self) -> set[int]:
        scopes = {id(scope) for scope in self.scopes.values()}
        found, pending = {id(self.scopes["sf"])}, list(self.scopes["sf"].values())
        while pending:
            value = pending.pop()
            if is_object(value) and id(value) not in found and id(value) not in scopes:
                found.add(id(value))
                pending += value.values() if isinstance(value, dict) else value
        return found


def _weight(value: Value) -> int:
    return _CHANGE_BYTES + (len(value) * _SLOT_BYTES if isinstance(value, str | list | dict) else 0)


def _revert(change: tuple[Value, ...]) -> None:
    holder, place, extent, old = change
    if isinstance(holder, list):
        holder[place : place + extent] = old
    elif place is None:
        holder.clear()
        holder.update(old)
    elif extent:
        holder[place] = old
    else:
        holder.pop(place, None)
