"""Visits each state of a story once, and remembers how it got to each thing that it met."""

import heapq
import time
from collections import Counter
from collections.abc import Callable, Iterator

from attrs import Factory, define, frozen

from kagpy.routes.analysis.liveness import Liveness
from kagpy.routes.chance import Cell
from kagpy.routes.route import Route
from kagpy.routes.walker import Move, Rest, Walker
from kagpy.runtime.interpreter import State
from kagpy.story.model import Json, Story

MOST_SEEDS = 64
"""How many seeds are played through in the hope that one leads to something rare."""

Progress = Callable[[int, int], None]
"""Is told how many states have been found, and how many of them wait to be played on from."""


@define
class Limits:
    states: int
    seconds: float
    on_progress: Progress | None = None
    _began: float = Factory(time.monotonic)

    def is_late(self, share: float = 1.0) -> bool:
        return time.monotonic() - self._began >= self.seconds * share


@frozen(eq=False)
class Path:
    """The last move of a way from the start."""

    earlier: Path | None
    pick: int
    inputs: tuple[tuple[str, bool], ...]
    draws: tuple[Cell, ...]

    def moves(self) -> list[Path]:
        moves: list[Path] = [self]
        while earlier := moves[-1].earlier:
            moves.append(earlier)
        return moves[::-1]

    def all_draws(self) -> list[Cell]:
        return [cell for move in self.moves() for cell in move.draws]

    def route(self, seed: int) -> Route:
        moves = self.moves()
        inputs = [typed for move in moves for typed in move.inputs]
        while inputs and not inputs[-1][1]:
            inputs.pop()
        picks = tuple(move.pick for move in moves if move.pick)
        return Route(picks, seed, tuple(text for text, _ in inputs))


@define(eq=False)
class Vertex:
    number: int
    node: Json
    state: State
    path: Path | None
    onward: list[Vertex] = Factory(list)
    is_open: bool = True
    """Whether the story can end from here, or may for all that is known."""


@frozen(eq=False)
class Visit:
    """A move that has just been made. The walker's player stands where it led."""

    origin: Vertex
    move: Move
    path: Path
    is_new: bool
    """Whether it led to a state that had not been seen."""


class Search:
    """States at a place that has had few come first, so a search that is cut short is broad."""

    def __init__(self, story: Story, liveness: Liveness, seed: int | None = None) -> None:
        self.seed = seed
        self.walker = Walker(story, liveness, seed)
        self.vertices: dict[bytes, Vertex] = {}
        self.gaps: dict[tuple[str, str], Json] = {}
        self.has_chance = False
        self.limit = ""
        """`states` or `time`, if the search was cut short."""
        self._counts: Counter[str] = Counter()
        start = Vertex(0, {"id": ""}, State.EXEC, None)
        self._pending = [(0, 0, start, self.walker.rest(None))]

    def visits(self, limits: Limits, most: int, share: float) -> Iterator[Visit]:
        """Stop at `most` states. Where chance matters, use only a `share` of the time."""
        while self._pending:
            *_, origin, rest = heapq.heappop(self._pending)
            is_open = False
            for move in self.walker.moves(rest):
                is_open |= bool(move.gaps) or self.walker.player.state is State.END
                yield self._visit(origin, rest, move)
                if len(self.vertices) > most or limits.is_late(share if self.has_chance else 1):
                    self.limit = "states" if len(self.vertices) > most else "time"
                    return
            origin.is_open = is_open
            if limits.on_progress:
                limits.on_progress(len(self.vertices), len(self._pending))

    def _visit(self, origin: Vertex, rest: Rest, move: Move) -> Visit:
        player = self.walker.player
        path = Path(origin.path, move.pick, tuple(move.inputs), tuple(move.draws))
        self.has_chance |= move.has_chance
        for kind, node in move.gaps:
            self.gaps[kind, node["id"]] = node
        if player.state is State.END:
            return Visit(origin, move, path, False)
        fingerprint, node = self.walker.fingerprint(), player.world.cursor.node
        is_new = fingerprint not in self.vertices
        if is_new:
            vertex = Vertex(len(self.vertices) + 1, node, player.state, path)
            self.vertices[fingerprint] = vertex
            self._counts[node["id"]] += 1
            order = self._counts[node["id"]], vertex.number
            heapq.heappush(self._pending, (*order, vertex, self.walker.rest(rest)))
        origin.onward.append(self.vertices[fingerprint])
        return Visit(origin, move, path, is_new)
