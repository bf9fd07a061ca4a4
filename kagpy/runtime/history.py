"""What rollback needs: a snapshot at each recent wait, and the changes between them."""

from collections import deque

from attrs import define

from kagpy.runtime.backlog import Line
from kagpy.runtime.memory import Journal
from kagpy.runtime.stage import snapshot_of
from kagpy.runtime.values import Value
from kagpy.runtime.world import World
from kagpy.story.model import Json

_SNAPSHOT_BYTES = 2048


@define(weakref_slot=False)
class Snapshot:
    serial: int
    size: int
    journal: Journal
    """The changes that led here from the snapshot before."""
    scenery: Json
    page: list[Value]
    node: Json
    next: str
    calls: list[Json]
    frames: list[Json]
    random: int
    line: Line


class History:
    def __init__(self, world: World) -> None:
        self.max_lines = 256
        self.max_bytes = 4 * 2**20
        self.serial = 0
        """Counts the waits. A number is never given twice, even after a rollback."""
        self._snapshots: deque[Snapshot] = deque()
        self._world = world
        self._bytes = 0

    def size(self) -> int:
        return len(self._snapshots)

    def serials(self) -> list[int]:
        return [snapshot.serial for snapshot in self._snapshots]

    def record(self, line: Line) -> None:
        cursor, memory, stage = self._world.cursor, self._world.memory, self._world.stage
        snapshots, size = self._snapshots, _SNAPSHOT_BYTES + memory.weight
        self.serial += 1
        snapshots.append(
            Snapshot(
                self.serial, size, memory.commit(), stage.scenery(), stage.page(), cursor.node,
                cursor.next, cursor.calls.copy(), memory.frames.copy(), memory.random.state, line,
            )
        )  # fmt: skip
        self._bytes += size
        while (len(snapshots) > self.max_lines or self._bytes > self.max_bytes) and snapshots:
            self._bytes -= snapshots.popleft().size

    def pass_wait(self) -> None:
        """At a wait that cannot be returned to, the changes pile up until they are too many."""
        if not self._snapshots or self._bytes + self._world.memory.weight > self.max_bytes:
            self.clear()

    def clear(self) -> None:
        self._snapshots.clear()
        self._world.memory.commit()
        self._bytes = 0

    def restore(self, index: int) -> Snapshot:
        """Go back to a snapshot, and drop those after it."""
        world, memory, target = self._world, self._world.memory, self._snapshots[index]
        world.cursor.node = world.cursor.find(target.node["id"])
        journals = [memory.commit()]
        while self._snapshots[-1] is not target:
            self._bytes -= self._snapshots[-1].size
            journals.append(self._snapshots.pop().journal)
        memory.roll_back(journals)
        world.stage.restore(snapshot_of(target.scenery, target.page))
        world.cursor.next, world.cursor.calls = target.next, target.calls.copy()
        memory.frames, memory.random.state = target.frames.copy(), target.random
        world.clock.effects.clear()
        return target
