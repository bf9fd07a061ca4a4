"""What the player has read since the game was started or loaded."""

from collections import deque
from collections.abc import Callable, Sequence

from attrs import define

from kagpy.runtime.cursor import place_of, position_of
from kagpy.story.model import Json


@define(weakref_slot=False)
class Line:
    """What a node showed. An entry is made of it only when someone asks."""

    node: Json
    speaker: str
    text: str
    values: list[str]
    """What each placeholder showed."""
    serial: int
    """That of the wait at which it is first seen."""
    runs: int
    """How many runs the window held before it."""
    style: Json
    """The style that the window wrote in before it."""
    choice: Json
    """The `options`, `option_ids` and `chosen` of a choice. Empty for any other line."""
    shown: Sequence[Json] = ()
    """The runs that it wrote."""
    source: Json | None = None
    """In a story with translations, what it takes to show the line in another language."""


def entry_of(line: Line) -> Json:
    """docs/saves.md lists the keys."""
    node = line.node
    entry = {"kind": "dialogue" if node["kind"] == "dialogue" else "screen_text"}
    entry["id"] = node["text"]["textRef"] if "text" in node else position_of(node)
    shown: Json = {"speaker": line.speaker, "text": line.text, "values": line.values.copy()}
    shown["ruby"] = _readings(line.shown)
    rest: Json = {"options": [], "option_ids": [], "chosen": None, "serial": line.serial}
    return entry | shown | rest | place_of(node) | line.choice


def _readings(runs: Sequence[Json]) -> list[list[int | str]]:
    found, index = [], 0
    for run in runs:
        if "ruby" in run:
            found.append([index, len(run["text"]), run["ruby"]])
        index += len(run["text"])
    return found


class Backlog:
    def __init__(self) -> None:
        self.limit = 256
        self.policy = "trim"
        """Past the limit, `trim` drops the oldest entries and `keep` drops none."""
        self.on_entry: Callable[[Json], None] | None = None
        self._lines: deque[Line] = deque()

    def entries(self, offset: int = 0) -> list[Json]:
        """Oldest first."""
        return [entry_of(line) for line in list(self._lines)[offset:]]

    def lines(self) -> list[Line]:
        return list(self._lines)

    def size(self) -> int:
        return len(self._lines)

    def clear(self) -> None:
        self._lines.clear()

    def add(self, line: Line) -> None:
        lines = self._lines
        lines.append(line)
        while len(lines) > self.limit and lines and self.policy == "trim":
            lines.popleft()
        if self.on_entry:
            self.on_entry(entry_of(line))

    def note_pick(self, chosen: int | None) -> None:
        """If the newest entry is a choice, say which of its options was picked, from 0."""
        if self._lines and self._lines[-1].choice:
            self._lines[-1].choice["chosen"] = chosen

    def drop_after(self, serial: int) -> None:
        while self._lines and self._lines[-1].serial > serial:
            self._lines.pop()
        if self._lines and self._lines[-1].serial == serial:
            self.note_pick(None)
