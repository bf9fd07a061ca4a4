"""Drives the interpreter, and answers each of its waits from a screen."""

import json
import time

from kagpy.preview.cues import file_name
from kagpy.preview.screen import TRIES, Mark, Note, Screen, Stop, printable
from kagpy.preview.transcript import Transcript
from kagpy.runtime.commands import Request, has_type
from kagpy.runtime.interpreter import Interpreter, Problem, State
from kagpy.runtime.values import Value
from kagpy.story.model import Json, Story

_MARKS: dict[str, Mark] = {"page": "page", "line": "line"}
_YES_OR_NO = {"y": True, "yes": True, "true": True, "1": True}
_YES_OR_NO |= {"n": False, "no": False, "false": False, "0": False}
_TYPES: dict[str, tuple[str, Value]] = {
    "string": ("text", ""),
    "integer": ("a whole number", 0),
    "boolean": ("y or n", False),
}
"""For each type of answer, what to ask for and what an empty answer means."""
_ROUNDING = 1e-6
"""Seconds added to a wait, so that rounding never leaves a sliver of it."""


class Player:
    def __init__(self, story: Story, seed: int) -> None:
        self.reached_problem = False
        self._interpreter = Interpreter(story, seed)
        self._interpreter.on_tag = self._tag
        self._interpreter.on_problem = self._problem
        self._stage = self._interpreter.stage
        self._transcript = Transcript(self._stage)
        self._laps = _Laps(self._interpreter)
        self._screen: Screen

    def play(self, screen: Screen) -> None:
        self._screen = screen
        try:
            self._interpreter.start()
            while self._interpreter.state is not State.END:
                self._answer_wait()
            ending = "The story cannot go on." if self._interpreter.failed else "The end."
            self._show()
        except Stop as stop:
            ending = str(stop)
        self._transcript.end_page()
        self._transcript.note(Note("status", ending))
        self._show()

    def _answer_wait(self) -> None:
        interpreter = self._interpreter
        offered = self._stage.live_options() if interpreter.state is State.CHOICE_WAIT else []
        self._screen.show(self._transcript.take(offered))
        if not self._screen.is_live:
            self._laps.count()
        if interpreter.request:
            self._answer_command(interpreter.request)
        elif interpreter.state is State.TIME_WAIT:
            self._pause()
        elif offered:
            self._fill_fields()
            interpreter.choose(self._pick([self._caption(option) for option in offered]))
        else:
            self._click()

    def _show(self) -> None:
        self._screen.show(self._transcript.take([]))

    def _pause(self) -> None:
        """Typing takes none of the story's time, so a wait after text is whole."""
        clock = self._interpreter.clock
        seconds = (clock.until - clock.now) / 1000
        if self._screen.pause(seconds, clock.skippable):
            self._interpreter.advance()
        else:
            self._interpreter.update(seconds + _ROUNDING)

    def _click(self) -> None:
        """The Enter that ends an answer counts as the click."""
        kind = self._interpreter.world.cursor.node.get("kagpy", {}).get("wait", "page")
        started = time.monotonic()
        if not self._fill_fields():
            self._screen.click(_MARKS.get(kind, "none"))
        if kind == "page":
            self._transcript.end_page()
        self._interpreter.update(time.monotonic() - started)
        self._interpreter.advance()

    def _caption(self, option: Json) -> str:
        caption = self._stage.caption(option)
        if caption == option.get("graphic"):
            caption = file_name(caption)
        return " ".join(caption.split()) or "(no caption)"

    def _pick(self, captions: list[str]) -> int:
        self._transcript.end_line()
        self._show()
        started = time.monotonic()
        index = self._screen.pick([printable(caption) for caption in captions])
        self._interpreter.update(time.monotonic() - started)
        self._transcript.answered()
        self._laps.forget()
        return index

    def _fill_fields(self) -> bool:
        """Return whether there were any to fill."""
        stage = self._stage
        fields = [f for f in stage.fields if stage.is_shown(f) and not f.get("filled")]
        for field in fields:
            label = "Tick box" if field["type"] == "boolean" else field.get("placeholder")
            value = self._ask(label or "Your answer", field["type"], field["value"])
            if isinstance(value, str) and field.get("maxchars", 0) > 0:
                value = value[: field["maxchars"]]
            self._interpreter.fill(field["id"], value)
        return bool(fields)

    def _answer_command(self, request: Request) -> None:
        outcome = request.outcomes[self._pick(request.outcomes) if request.outcomes[1:] else 0]
        results = {name: self._ask(name, kind) for name, kind in request.results[outcome].items()}
        self._interpreter.resolve(outcome, results)

    def _ask(self, label: str, kind: str, default: Value = None) -> Value:
        wanted, empty = _TYPES.get(kind, _TYPES["string"])
        default = default or empty
        shown = ("y" if default else "n") if kind == "boolean" else default
        prompt = f"{label} ({wanted})" + (": " if shown == "" else f" [{shown}]: ")
        self._transcript.end_line()
        for _ in range(TRIES):
            self._show()
            typed = self._screen.ask(printable(prompt))
            value = _read(typed, kind) if typed else default
            if value is not None:
                self._transcript.answered()
                return value
            self._transcript.note(Note("status", f"Type {wanted}."))
        raise Stop(f"Stopped: {TRIES} answers in a row were not {wanted}.")

    def _tag(self, name: str, attrs: Json) -> None:
        request = self._interpreter.request
        if request is None:
            self._transcript.tag_ran(name)
            return
        arguments = [f" {key}={json.dumps(attrs[key], ensure_ascii=False)}" for key in attrs]
        self._transcript.note(Note("cue", f"Game command: {name}{''.join(arguments)}"))
        if len(request.outcomes) == 1 and not request.results[request.outcomes[0]]:
            self._interpreter.resolve(request.outcomes[0])

    def _problem(self, problem: Problem) -> None:
        self.reached_problem = True
        text = f"{problem.file}:{problem.line}: {problem.message} [{problem.code}]"
        self._transcript.note(Note("problem", text))


def _read(typed: str, kind: str) -> Value:
    """Return None for an answer that is not of this type."""
    if kind == "boolean":
        return _YES_OR_NO.get(typed.strip().lower())
    if kind != "integer":
        return printable(typed)
    try:
        number = int(typed)
    except ValueError:
        return None
    return number if has_type(number, kind) else None


class _Laps:
    """Stops a story that nobody is watching once it only goes round. Length alone never does."""

    BUDGET = 1_000_000
    """In the interpreter's steps, of which a wait counts as a hundred."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._world = interpreter.world
        self._places: set[int] = set()
        self._spent = 0

    def forget(self) -> None:
        self._places, self._spent = set(), 0

    def count(self) -> None:
        world = self._world
        ways_back = [way["resume"] for way in (*world.cursor.calls, *world.memory.frames)]
        place = hash((world.cursor.node["id"], *ways_back))
        if place in self._places:
            self._spent += 100 + world.evaluator.steps
        self._places.add(place)
        if self._spent > self.BUDGET:
            raise Stop("Stopped: the story keeps repeating itself, with no choice.")
