"""What rollback needs: a snapshot at each recent wait, and the changes between them."""

from collections import deque

from kagpy.runtime.memory import Journal
from kagpy.runtime.world import World
from kagpy.story.model import Json

_SNAPSHOT_BYTES = 2048
_MAX_ANSWERS = 1024


class History:
    def __init__(self, world: World) -> None:
        self.max_lines = 256
        self.max_bytes = 4 * 2**20
        self.serial = 0
        """Counts the waits. A number is never given twice, even after a rollback."""
        self.snapshots: deque[Json] = deque()
        self.owed: list[Json] = []
        """The answers of `once` commands that were rolled back, for when they come again."""
        self._answers: deque[Json] = deque(maxlen=_MAX_ANSWERS)
        self._world = world
        self._bytes = 0

    def record(self, extras: Json) -> None:
        """`extras` is whatever else the session needs to be at this wait again."""
        world, memory = self._world, self._world.memory
        self.serial += 1
        size = _SNAPSHOT_BYTES + memory.weight
        self.snapshots.append(
            {
                "serial": self.serial,
                "bytes": size,
                "journal": memory.commit(),
                "stage": world.stage.snapshot(),
                "node": world.cursor.node["id"],
                "next": world.cursor.next,
                "calls": world.cursor.calls.copy(),
                "frames": memory.frames.copy(),
                "random": memory.random.state,
                "extras": extras,
            }
        )
        self._bytes += size
        while self.snapshots and (
            len(self.snapshots) > self.max_lines or self._bytes > self.max_bytes
        ):
            self._bytes -= self.snapshots.popleft()["bytes"]

    def pass_wait(self) -> None:
        """At a wait that cannot be returned to, the changes pile up until they are too many."""
        if not self.snapshots or self._bytes + self._world.memory.weight > self.max_bytes:
            self.clear()

    def clear(self) -> None:
        self.snapshots.clear()
        self._world.memory.commit()
        self._bytes = 0

    def restore(self, index: int) -> Json:
        """Go back to a snapshot, drop those after it, and return its extras."""
        world, memory, target = self._world, self._world.memory, self.snapshots[index]
        world.cursor.node = world.cursor.find(target["node"])
        journals: list[Journal] = [memory.commit()]
        while self.snapshots[-1] is not target:
            self._bytes -= self.snapshots[-1]["bytes"]
            journals.append(self.snapshots.pop()["journal"])
        memory.roll_back(journals)
        world.stage.restore(target["stage"])
        world.cursor.next = target["next"]
        world.cursor.calls = target["calls"].copy()
        memory.frames, memory.random.state = target["frames"].copy(), target["random"]
        world.clock.effects.clear()
        self.owe_since(target["serial"])
        extras: Json = target["extras"]
        return extras

    def note_answer(self, key: str, outcome: str, results: Json) -> None:
        answer = {"key": key, "outcome": outcome, "results": results}
        self._answers.append({"serial": self.serial, "answer": answer})

    def owe_since(self, serial: int) -> None:
        while self._answers and self._answers[-1]["serial"] >= serial:
            self.owed.insert(0, self._answers.pop()["answer"])
        del self.owed[_MAX_ANSWERS:]

    def take_owed(self, key: str) -> Json | None:
        index = next((i for i, answer in enumerate(self.owed) if answer["key"] == key), None)
        return None if index is None else self.owed.pop(index)

    def forget_answers(self, owed: list[Json]) -> None:
        self._answers.clear()
        self.owed = owed
