"""Finds what each line leaves in its window, by walking every way through the story once."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from attrs import frozen

from kagpy.runtime.cursor import place_of
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.stage import without
from kagpy.story.model import Json, Story

_MOST_VISITS = 3
"""How often a node is walked again for the sake of other text in the window before it."""
_MOST_READINGS = 6
"""How often a line is read in all. One in a subroutine may be reached from thousands of calls."""
_STEPS_A_NODE = 300
_DEEPEST_CALL = 16


@frozen
class Page:
    """A window after a line or a choice has been written in it."""

    node: Json
    window: Json
    runs: list[Json]
    """Those that are new since the page before, if it `continues` that."""
    continues: bool
    waits: bool

    @property
    def place(self) -> Json:
        return place_of(self.node)


def pages_of(story: Story, locale: str) -> list[Page]:
    return _Walker(story, locale).walk()


class _Walker(Interpreter):
    """Windows and styles are as the way there leaves them. Variables are as last set."""

    def __init__(self, story: Story, locale: str) -> None:
        super().__init__(story)
        self.set_locale(locale)
        self._pages: list[Page] = []
        self._picks: list[Callable[[], None]] = []
        self._other_ways: list[Callable[[], None]] = []
        """Those that a condition ruled out. They wait, as the stage may not suit them."""
        self._visits: dict[tuple[str, ...], set[tuple[str, int, str]]] = {}
        self._reached: set[str] = set()
        self._readings: Counter[str] = Counter()
        self._stages: dict[str, Json] = {}
        self._written: list[Json] = []
        self._written_count = 0
        self._steps_left = _STEPS_A_NODE * len(story.nodes)

    def walk(self) -> list[Page]:
        self._walk_from(self._story.entries[self._story.start["entryRef"]]["nodeRef"])
        labels = {entry["nodeRef"] for entry in self._story.entries.values()}
        stage = next(iter(self._stages.values()), self.stage.snapshot())
        for node_id, node in self._story.nodes.items():
            is_start = node_id in labels or "text" in node or node["kind"] == "choice"
            if is_start and node_id not in self._reached:
                # Only a computed jump leads here: take the windows of the line above.
                self.stage.restore(stage)
                self.stage.clear_windows()
                self._cursor.calls, self.world.memory.frames = [], []
                self._walk_from(node_id)
            stage = self._stages.get(node_id, stage)
        return self._pages

    def _walk_from(self, node_id: str) -> None:
        self._fork(self._picks, lambda: self._go_to(node_id))
        while ways := self._picks or self._other_ways:
            self._attempt(ways.pop())
            while self.state is State.EXEC and self._is_new():
                self._evaluator.steps = 0
                self._attempt(self._step)
                self._go_on(self._cursor.node)

    def _go_to(self, node_id: str) -> None:
        self._cursor.next, self.state = node_id, State.EXEC

    def _fork(self, ways: list[Callable[[], None]], go: Callable[[], None]) -> None:
        cursor, memory = self._cursor, self.world.memory
        stage, node = self.stage.snapshot(), cursor.node
        calls, frames = cursor.calls.copy(), memory.frames.copy()

        def resume() -> None:
            self.stage.restore(stage)
            cursor.node, cursor.calls, memory.frames = node, calls.copy(), frames.copy()
            memory.commit()
            go()

        ways.append(resume)

    def _is_new(self) -> bool:
        cursor, stage = self._cursor, self.stage
        callers = [way_back["node"] for way_back in (*cursor.calls, *self.world.memory.frames)]
        self._steps_left -= 1
        if cursor.next in self._reached and (callers[_DEEPEST_CALL:] or self._steps_left < 0):
            return False
        self._reached.add(cursor.next)
        seen = self._visits.setdefault((cursor.next, *callers), set())
        sight = stage.window, len(stage.texts.get(stage.window, ())), stage.last_text()
        if sight in seen or len(seen) == _MOST_VISITS:
            return False
        seen.add(sight)
        if self._readings[cursor.next] < _MOST_READINGS:
            return True
        if cursor.calls:
            stage.clear_windows()
            cursor.leave_call()
            self._fork(self._other_ways, partial(self._go_to, cursor.next))
        return False

    def _go_on(self, node: Json) -> None:
        if "text" in node or node["kind"] == "choice":
            self._add_page(node)
        for way in _ways_of(node):
            if way != self._cursor.next:
                self._fork(self._other_ways, partial(self._go_to, way))
        if self.state in (State.CHOICE_WAIT, State.END):
            for option in reversed(self.stage.options):
                if not option.get("locked"):
                    self._fork(self._picks, partial(self._pick, option, State.CHOICE_WAIT))
            return
        if self.state is State.MESSAGE_WAIT:
            self._turn_page()
        self.state, self.request = State.EXEC, None

    def _add_page(self, node: Json) -> None:
        stage = self.stage
        runs = stage.texts.get(stage.window, [])
        continues = runs is self._written
        new = runs[self._written_count :] if continues else runs
        self._written, self._written_count = runs, len(runs)
        self._readings[node["id"]] += any(run["text"].strip() for run in new)
        self._stages.setdefault(node["id"], stage.snapshot())
        window: Json = stage.layer(stage.window) | {"items": []}
        bare = [without(run, ("origin",)) for run in new]
        self._pages.append(Page(node, window, bare, continues, node["kind"] != "command"))


def _ways_of(node: Json) -> Iterator[str]:
    if node["kind"] == "branch":
        yield from (node["whenTrue"]["nodeRef"], node["whenFalse"]["nodeRef"])
    for outcome in node.get("outcomes", {}).values() if len(node.get("outcomes", ())) > 1 else ():
        yield outcome["continuation"]["nodeRef"]
