"""Drives the interpreter, and answers each of its waits from the console."""

from kagpy.preview.cues import Note, command_note, problem_note
from kagpy.preview.plain.console import Console, Stop
from kagpy.preview.plain.transcript import Transcript
from kagpy.preview.questions import Menu, Question, Questions, is_formality
from kagpy.runtime.interpreter import Interpreter, Problem, State
from kagpy.story.model import Json

_ROUNDING = 1e-6
"""Seconds added to a wait, so that rounding never leaves a sliver of it."""


class Player:
    def __init__(self, interpreter: Interpreter, console: Console) -> None:
        self.reached_problem = False
        self._interpreter = interpreter
        self._console = console
        self._transcript = Transcript(interpreter.stage)
        self._questions = Questions(interpreter)
        self._laps = _Laps(interpreter)
        interpreter.on_tag = self._tag
        interpreter.on_problem = self._problem
        if interpreter.request:
            self._transcript.note(command_note(interpreter.request))

    def play(self) -> None:
        """From the story's start, unless it waits somewhere already."""
        try:
            if self._interpreter.state is State.EXEC:
                self._interpreter.start()
            while self._interpreter.state is not State.END:
                self._answer_wait()
            ending = "The story cannot go on." if self._interpreter.failed else "End of the story."
            self._show()
        except Stop as stop:
            ending = str(stop)
        self._transcript.end_page()
        self._transcript.note(Note("status", ending))
        self._show()

    def _answer_wait(self) -> None:
        interpreter = self._interpreter
        offered = interpreter.stage.live_options() if interpreter.state is State.CHOICE_WAIT else []
        self._console.show(self._transcript.take(offered))
        self._laps.count()
        if question := self._questions.pending():
            self._ask(question)
        elif interpreter.state is State.TIME_WAIT:
            clock = interpreter.clock
            interpreter.update((clock.until - clock.now) / 1000 + _ROUNDING)
        else:
            if interpreter.world.cursor.node.get("kagpy", {}).get("wait", "page") == "page":
                self._transcript.end_page()
            interpreter.advance()

    def _ask(self, question: Question) -> None:
        self._transcript.end_line()
        self._show()
        if isinstance(question, Menu):
            answer = self._console.pick(question.captions)
            self._laps.forget()
        else:
            answer = self._console.ask(question)
        self._transcript.answered()
        self._questions.answer(answer)

    def _show(self) -> None:
        self._console.show(self._transcript.take([]))

    def _tag(self, name: str, attrs: Json) -> None:
        request = self._interpreter.request
        if request is None:
            self._transcript.tag_ran(name, attrs)
            return
        self._transcript.note(command_note(request))
        if is_formality(request):
            self._interpreter.resolve(request.outcomes[0])

    def _problem(self, problem: Problem) -> None:
        self.reached_problem = True
        self._transcript.note(problem_note(problem))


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
