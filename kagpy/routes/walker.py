"""Plays the real interpreter from one state to the next, in each way that it can go."""

import itertools
from collections import deque
from collections.abc import Container, Iterator

from attrs import Factory, define, frozen

from kagpy.routes.analysis.code import PICK
from kagpy.routes.analysis.liveness import Liveness
from kagpy.routes.chance import ANY, SIDES, Cell, Cutter, Dice, even_cells, is_sample
from kagpy.routes.inputs import texts_for
from kagpy.routes.route import answer, answer_at_once
from kagpy.routes.states import Fingerprints, Saved
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.interpreter import Interpreter, Problem, State
from kagpy.runtime.random import Random
from kagpy.runtime.values import Value
from kagpy.story.model import Json, Story

_MOST_RUNS, _MOST_SAMPLES = 20_000, 256
"""For one pick, of the combinations of draws and texts. The second is for when some are lost."""
_MOST_FORKS = 12
"""In one run. Script that draws until it likes the result would never be done."""
_NO_CODE: list[Expression] = []


@frozen(eq=False)
class Rest:
    """A state: the story at a choice, or where chance or a loop makes it worth comparing."""

    saved: Saved
    last_line: str
    random: int


@define(eq=False)
class Move:
    pick: int
    """0 for none."""
    option: Json = Factory(dict)
    inputs: list[tuple[str, bool]] = Factory(list)
    """Each text, and whether it differs from what would be there without it."""
    draws: list[Cell] = Factory(list)
    problems: list[Problem] = Factory(list)
    nodes: list[Json] = Factory(list)
    gaps: list[tuple[str, Json]] = Factory(list)
    """Where only some of what can happen was tried: `chance` or `input`, and the node."""
    has_chance: bool = False
    last_line: str = ""
    """The last node to show any words since the pick."""


class _Player(Interpreter):
    pauses: Container[str] = ()
    """The nodes before which it waits, so that their draws do not multiply with earlier ones."""

    def _step(self) -> None:
        super()._step()
        if self.state is State.EXEC and self.world.cursor.next in self.pauses:
            self.state = State.TIME_WAIT


class Walker:
    """With a seed, draws are the story's own. Without, each result of each draw is tried."""

    def __init__(self, story: Story, liveness: Liveness, seed: int | None) -> None:
        self.player = _Player(story)
        self.speakers: dict[str, str] = {}
        self._liveness = liveness
        self._fingerprints = Fingerprints(self.player, liveness)
        self._cutter = Cutter(self._value_at, liveness.tests_that_tell_all)
        self._has_seed = seed is not None
        self._random = Random(seed or 0)
        self._move = Move(0)
        self._forks: list[list[int]] = []
        """For each fork of the present run: the way to take, and how many there are."""
        self._passed = 0
        self._trail = self.player.world.cursor.trail = deque[Json]()
        self.player.world.memory.random = Dice(self._draw)
        self.player.on_problem = lambda problem: self._move.problems.append(problem)
        self.player.stage.on_run = self._hear
        answer_at_once(self.player, self._type)

    def rest(self, earlier: Rest | None) -> Rest:
        last_line = "" if self.is_at_choice() else self._move.last_line
        saved = Saved.of(self.player, earlier.saved.objects if earlier else {})
        return Rest(saved, last_line, self._random.state)

    def fingerprint(self) -> bytes:
        if self.is_at_choice():
            return self._fingerprints.take(None)
        # Without the generator, a draw that is tried again would look like an endless loop.
        random = self._random.state if self._has_seed and self._move.has_chance else 0
        return self._fingerprints.take([self._move.last_line, random])

    def is_at_choice(self) -> bool:
        return self.player.state in (State.CHOICE_WAIT, State.COMMAND_WAIT)

    def moves(self, rest: Rest) -> Iterator[Move]:
        """While each is yielded, the player stands where that move has led."""
        player, request = self.player, rest.saved.request
        rest.saved.restore(player)
        options = player.stage.live_options() if player.state is State.CHOICE_WAIT else []
        count = len(request.outcomes if request else options)
        for pick in range(1, count + 1) if count else [0]:
            option, self._forks = options[pick - 1] if options else {}, []
            for runs in itertools.count(1):
                if pick > 1 or runs > 1:
                    rest.saved.restore(player)
                move = self._run(rest, Move(pick, option, last_line=rest.last_line))
                has_more = self._turn_forks()
                if has_more and runs >= (_MOST_SAMPLES if move.gaps else _MOST_RUNS):
                    has_more = False
                    move.gaps.append(("chance" if move.has_chance else "input", self._node()))
                yield move
                if not has_more:
                    break

    def _run(self, rest: Rest, move: Move) -> Move:
        player = self.player
        self._move, self._passed = move, 0
        self._random.state = rest.random
        self._trail.clear()
        player.pauses = ()
        if player.state is State.EXEC:
            player.start()
        else:
            self._go_on(move.pick)
        waits: set[tuple[str, ...]] = set()
        while player.state in (State.MESSAGE_WAIT, State.TIME_WAIT) and not move.has_chance:
            if player.state is State.MESSAGE_WAIT:
                cursor = player.world.cursor
                backs = (*cursor.calls[-2:], *player.world.memory.frames[-2:])
                wait = (cursor.node["id"], *(back["resume"] for back in backs))
                if wait in waits:
                    break
                waits.add(wait)
            self._go_on(0)
        move.nodes = list(self._trail)
        return move

    def _go_on(self, pick: int) -> None:
        if self.player.state is State.TIME_WAIT:
            self.player.skip_wait()
        else:
            answer(self.player, pick, self._type)

    def _node(self) -> Json:
        return self.player.world.cursor.node

    def _hear(self, run: Json) -> None:
        if run["text"].strip() and "text" in (node := self._node()):
            self._move.last_line, stage = node["id"], self.player.stage
            self.speakers.setdefault(node["id"], stage.speaker_id or stage.speaker)

    def _fork(self, count: int) -> int:
        if count == 1:
            return 0
        if self._passed == len(self._forks):
            self._forks.append([0, count])
        self._passed += 1
        return self._forks[self._passed - 1][0]

    def _turn_forks(self) -> bool:
        """Go to the next combination, as an odometer does. Return whether there is one."""
        forks = self._forks
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if forks:
            forks[-1][0] += 1
        return bool(forks)

    def _type(self, box: Json) -> str:
        texts, is_all = texts_for(box, self._liveness)
        if not is_all:
            origin = self.player.world.cursor.find(box.get("node") or self._node()["id"])
            self._move.gaps.append(("input", origin))
        number = self._fork(len(texts))
        self._move.inputs.append((texts[number], number > 0))
        return texts[number]

    def _draw(self, count: int) -> int:
        move, node, side = self._move, self._node(), int(self._random.real() * SIDES)
        picked = {} if self._trail else move.option
        origin, key = (picked["node"], picked["key"]) if picked else (node["id"], None)
        if not self._liveness.heeds_chance(origin, key):
            move.draws.append(ANY)
            return side
        move.has_chance = True
        self.player.pauses = self._liveness.drawing
        if self._has_seed:
            return side
        code = self._liveness.code.get((origin, "" if key is None else key or PICK), _NO_CODE)
        cells = even_cells(count) if count else self._cutter.cells(code)
        is_past_forking = self._passed >= _MOST_FORKS
        if is_past_forking or is_sample(cells):
            move.gaps.append(("chance", node))
        low, high = (side, side + 1) if is_past_forking else cells[self._fork(len(cells))]
        move.draws.append((low, high))
        return (low + high) // 2

    def _value_at(self, expression: Expression, side: int) -> Value:
        memory = self.player.world.memory
        dice, memory.random = memory.random, Dice(lambda count: side)
        try:
            return self.player.world.evaluator.evaluate(expression)
        finally:
            memory.random = dice
