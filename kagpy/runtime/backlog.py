"""What the player has read since the game was started or loaded."""

from collections import deque
from collections.abc import Callable

from kagpy.story.model import Json


class Backlog:
    """docs/saves.md lists the keys of an entry."""

    def __init__(self) -> None:
        self.limit = 256
        self.policy = "trim"
        """Past the limit, `trim` drops the oldest entries and `keep` drops none."""
        self.on_entry: Callable[[Json], None] | None = None
        self._entries: deque[Json] = deque()

    def entries(self, offset: int = 0) -> list[Json]:
        """Oldest first."""
        return list(self._entries)[offset:]

    def size(self) -> int:
        return len(self._entries)

    def clear(self) -> None:
        self._entries.clear()

    def add(self, entry: Json) -> None:
        self._entries.append(entry)
        while self.policy == "trim" and len(self._entries) > max(self.limit, 0):
            self._entries.popleft()
        if self.on_entry:
            self.on_entry(entry)

    def note_pick(self, chosen: int | None) -> None:
        """If the newest entry is a choice, say which of its options was picked, from 0."""
        if self._entries and self._entries[-1]["kind"] == "choice":
            self._entries[-1] = self._entries[-1] | {"chosen": chosen}

    def drop_after(self, serial: int) -> None:
        while self._entries and self._entries[-1]["serial"] > serial:
            self._entries.pop()
        if self._entries and self._entries[-1]["serial"] == serial:
            self.note_pick(None)
