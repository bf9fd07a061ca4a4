"""Tracers that save and load, or roll back and replay, at every stop. disturbed.gd is the twin."""

from attrs import evolve

from kagpy.runtime.interpreter import State
from kagpy.runtime.json_text import json_text
from kagpy.runtime.session import Session
from kagpy.runtime.trace import Tracer


class Disturbed(Tracer):
    def __init__(self, story, options):
        self.lines, self.disturbances = [], 0
        super().__init__(story, evolve(options, saves=True), self.lines.append)


class Reloading(Disturbed):
    def _move(self):
        if self._player.state is not State.END:
            old = self._player
            self._player = Session(old.world.story, 999)
            self._player.on_tag, self._player.on_problem = self._tag, self._problem
            self._player.load(old.save(with_system=True))
            # A loop of nothing but timed waits must still count as endless.
            self._player.world.evaluator.steps = old.world.evaluator.steps
            self.disturbances += 1
        return super()._move()


class Replaying(Disturbed):
    """What was printed since the last stop is dropped, so the replay must print it again.

    `sf` does not roll back, so a stretch that changed it is not replayed.
    """

    _last_stop = None

    def _move(self):
        if self._player.state in (State.MESSAGE_WAIT, State.CHOICE_WAIT):
            system = json_text(self._player.world.memory.scopes["sf"])
            if self._last_stop and self._last_stop.pop() == system and self._player.rollback():
                printed, self._picks, self._inputs, self._stops = self._last_stop[:4]
                self._random.state = self._last_stop[4]
                del self.lines[printed:]
                self._last_stop = None
                self.disturbances += 1
                return super()._move()
            self._last_stop = [len(self.lines), self._picks.copy(), self._inputs.copy()]
            self._last_stop += [self._stops, self._random.state, system]
        return super()._move()
