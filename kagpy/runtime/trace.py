"""Plays a story with no screen and no delays, and describes what happens as JSON Lines."""

import re
from collections.abc import Callable, Iterable

from attrs import asdict, field, frozen

from kagpy.errors import KagpyError
from kagpy.runtime.commands import Request
from kagpy.runtime.cursor import place_of
from kagpy.runtime.functions import to_flag, to_integer
from kagpy.runtime.interpreter import Interpreter, Problem, State
from kagpy.runtime.json_text import json_text
from kagpy.runtime.memory import STORED_SCOPES
from kagpy.runtime.random import Random
from kagpy.runtime.session import Session
from kagpy.runtime.values import Value
from kagpy.story.model import Json, Story

DEFAULT_LIMIT = 1_000_000
_PICK_STREAM = 0x5BD1E995
"""Keeps random picks apart from the story's own random numbers."""


def _storable(texts: Iterable[str]) -> tuple[str, ...]:
    """Godot's strings cannot hold NUL, or the surrogates that stand for undecodable bytes."""
    return tuple(re.sub(r"[\x00\ud800-\udfff]", "\ufffd", text) for text in texts)


@frozen
class TraceOptions:
    choose: tuple[int, ...] = ()
    then: str = "stop"
    """What to pick once `choose` runs out: `stop`, `first`, `last` or `random`."""
    inputs: tuple[str, ...] = field(default=(), converter=_storable)
    seed: int = 0
    limit: int = DEFAULT_LIMIT
    load: bytes | None = None
    """A save to start from."""
    saves: bool = False
    """Whether to make a save at the last wait or choice that is printed."""
    locale: str = ""


@frozen
class TraceResult:
    output: str
    status: int
    """1 if an error was reached, else 0."""
    save: bytes | None = None


def run_trace(story: Story, options: TraceOptions) -> TraceResult:
    lines: list[str] = []
    tracer = Tracer(story, options, lines.append)
    status = tracer.run()
    return TraceResult("".join(lines), status, tracer.save)


def typed_value(text: str, kind: str) -> Value:
    """Read what someone typed for a result or a field."""
    if kind == "integer":
        return to_integer(text) or 0
    return bool(to_flag(text)) if kind == "boolean" else text


class Tracer:
    def __init__(self, story: Story, options: TraceOptions, write: Callable[[str], object]) -> None:
        self.save: bytes | None = None
        self._options = options
        self._write = write
        self._picks = list(reversed(options.choose))
        self._inputs = list(reversed(options.inputs))
        self._random = Random(options.seed ^ _PICK_STREAM)
        self._status = 0
        self._stops = 0
        is_saving = options.saves or options.load is not None
        self._player = (Session if is_saving else Interpreter)(story, options.seed)
        self._player.set_locale(options.locale)
        self._player.on_tag = self._tag
        self._player.on_problem = self._problem

    def run(self) -> int:
        """Write the whole trace, and return the exit status."""
        reason = self._begin()
        while not reason:
            reason = self._move()
        scopes = self._player.world.memory.scopes
        variables = {
            f"{scope}.{name}": scopes[scope][name]
            for scope in STORED_SCOPES
            for name in sorted(scopes[scope])
            if scopes[scope][name] is not None
        }
        self._emit("end", {"reason": reason, "text": self._player.stage.text(), "vars": variables})
        return self._status

    def _begin(self) -> str:
        """Return the reason if the trace ends before it starts."""
        if self._options.load is None or not isinstance(self._player, Session):
            self._player.start()
            return ""
        try:
            self._player.load(self._options.load)
        except KagpyError as error:
            self._problem(Problem("bad-save", str(error), "", 0))
            return "error"
        return ""

    def _move(self) -> str:
        """Answer the present wait. Return the reason if the trace ends here."""
        player = self._player
        if player.state is State.END:
            return "error" if player.failed else "end"
        if player.state is State.TIME_WAIT:
            player.skip_wait()
            return ""
        if self._stops >= self._options.limit:
            return "limit"
        self._stops += 1
        if not player.request:
            self._fill_fields()
        if self._options.saves and isinstance(player, Session):
            try:
                self.save = player.save(with_system=True)
            except KagpyError as error:
                self.save = None
                self._problem(Problem("bad-save", f"the story cannot be saved: {error}", "", 0))
                return "error"
        if player.request:
            return self._answer(player.request)
        if player.state is State.MESSAGE_WAIT:
            self._emit("wait", self._message())
            player.advance()
            return ""
        chosen = self._pick([player.stage.caption(o) for o in player.stage.live_options()], {})
        if chosen:
            player.choose(chosen - 1)
        return "" if chosen else "stopped"

    def _answer(self, request: Request) -> str:
        """A game command's outcomes are a choice, if it has several."""
        chosen = self._pick(request.outcomes, {"command": request.name})
        if chosen:
            self._resolve(request, request.outcomes[chosen - 1])
        return "" if chosen else "stopped"

    def _resolve(self, request: Request, outcome: str) -> None:
        results = {
            name: typed_value(self._inputs.pop() if self._inputs else "", kind)
            for name, kind in request.results[outcome].items()
        }
        self._player.resolve(outcome, results)

    def _fill_fields(self) -> None:
        for box in self._player.stage.fields:
            if self._inputs and not box.get("filled") and self._player.stage.is_shown(box):
                self._player.fill(box["id"], typed_value(self._inputs.pop(), box["type"]))

    def _pick(self, captions: list[str], more: Json) -> int | None:
        count, chosen = len(captions), None
        if self._picks:
            chosen = self._picks.pop()
        elif self._options.then == "random":
            chosen = self._random.between(1, count)
        elif self._options.then != "stop":
            chosen = 1 if self._options.then == "first" else count
        valid = chosen if chosen is not None and 1 <= chosen <= count else None
        options = [{"text": caption} for caption in captions]
        self._emit("choice", self._message() | {"options": options, "chosen": valid} | more)
        if chosen != valid:
            message = f"the pick {chosen} is not one of these {count} options"
            self._problem(Problem("bad-pick", message, **place_of(self._player.world.cursor.node)))
        return valid

    def _message(self) -> Json:
        return {"speaker": self._player.stage.speaker, "text": self._player.stage.text()}

    def _tag(self, name: str, attrs: Json) -> None:
        self._emit("tag", {"name": name, "attrs": attrs})
        request = self._player.request
        if request and len(request.outcomes) == 1:
            self._resolve(request, request.outcomes[0])

    def _problem(self, problem: Problem) -> None:
        self._status = 1
        self._emit("problem", asdict(problem))

    def _emit(self, event: str, keys: Json) -> None:
        self._write(json_text({"event": event} | keys) + "\n")
