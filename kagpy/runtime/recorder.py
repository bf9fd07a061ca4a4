"""An interpreter that remembers where it has been: the backlog, read marks and rollback."""

from collections.abc import Callable

from attrs import evolve

from kagpy.runtime.answers import Answers
from kagpy.runtime.backlog import Backlog, Line
from kagpy.runtime.commands import Request, answer_mistake
from kagpy.runtime.cursor import place_of, position_of
from kagpy.runtime.history import History
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.json_text import json_text
from kagpy.runtime.marks import Marks
from kagpy.runtime.translator import Translator
from kagpy.story.model import Json, Story

RESTS = (State.MESSAGE_WAIT, State.CHOICE_WAIT)
"""The waits that rollback returns to."""
_NOTHING: Json = {}
NO_LINE = Line(_NOTHING, "", "", [], 0, -1, _NOTHING, _NOTHING)


class Recorder(Interpreter):
    def __init__(self, story: Story, seed: int = 0) -> None:
        super().__init__(story, seed)
        self.history = History(self.world)
        self.backlog = Backlog()
        self.read = Marks()
        self.was_read = False
        """Whether the present line had been shown before."""
        self.on_rest: Callable[[], None] | None = None
        """Called at each new line or choice, and at the end."""
        self.on_restore: Callable[[], None] | None = None
        """Called when a rollback or a load has replaced the stage."""
        self.on_locale: Callable[[], None] | None = None
        """Called when the stage and the backlog are in another language."""
        self._answers = Answers()
        self._line = NO_LINE
        self._known_values: list[str] = []
        """What the next placeholders show, in place of today's values."""

    def start(self, file: str = "", label: str = "") -> None:
        self._forget_the_past()
        super().start(file, label)

    def set_locale(self, code: str) -> None:
        super().set_locale(code)
        if self._translator:
            for line in self.backlog.lines():
                self._translator.rewrite_line(line)
        if self.on_locale:
            self.on_locale()

    def press(self, option: Json) -> None:
        live = self.stage.live_options()
        if self.state is State.CHOICE_WAIT and option in live:
            self.backlog.note_pick(live.index(option))
        super().press(option)

    def line_text(self) -> str:
        """What the present line added to the window."""
        return self._line.text

    def previous_dialogue_steps(self) -> int:
        """How many lines and choices `rollback` can go back."""
        if self.state is State.TIME_WAIT:
            return self.history.size()
        return max(self.history.size() - 1, 0) if self.state in RESTS else 0

    def can_rollback(self, steps: int = 1) -> bool:
        return not self._running and 0 < steps <= self.previous_dialogue_steps()

    def rollback(self, steps: int = 1) -> bool:
        """If the earlier state cannot be restored, the story stops and reports a problem."""
        if not self.can_rollback(steps):
            return False
        index = self.previous_dialogue_steps() - steps
        snapshot = self._attempt(lambda: self.history.restore(index))
        if snapshot is None:
            self._forget_the_past()
            return False
        is_line = snapshot.node["kind"] == "dialogue"
        self.state = State.MESSAGE_WAIT if is_line else State.CHOICE_WAIT
        self._line, self.was_read = snapshot.line, True
        self._answers.owe_since(snapshot.serial)
        self.backlog.drop_after(snapshot.serial)
        if self._translator:
            self._retranslate(self._translator)
        if self.on_restore:
            self.on_restore()
        return True

    def can_step_back(self) -> bool:
        return self.can_rollback()

    def step_back(self) -> bool:
        return self.rollback()

    def steps_back_to(self, entry: Json) -> int:
        """The argument for `rollback` that returns to a backlog entry, or 0 if none does."""
        serials = self.history.serials()
        if entry["serial"] not in serials:
            return 0
        return max(self.previous_dialogue_steps() - serials.index(entry["serial"]), 0)

    def jump_back(self, entry: Json) -> bool:
        return self.rollback(self.steps_back_to(entry))

    def get_execution_history(self, limit: int = 0) -> list[Json]:
        """The nodes that ran last, oldest first."""
        nodes = list(self._cursor.trail)[-limit:]
        return [{"id": node["id"], "kind": node["kind"]} | place_of(node) for node in nodes]

    def clear_execution_history(self) -> None:
        self._cursor.trail.clear()

    def _forget_the_past(self) -> None:
        self.history.clear()

    def _retranslate(self, translator: Translator) -> None:
        """The line is replaced, as the snapshot that shares it counts the runs that it had."""
        stage, line = self.stage, self._line
        if line.runs >= 0:
            before = stage.texts.get(stage.window, [])[: line.runs]
            self._line = evolve(line, runs=len(translator.rewritten(before, stage.window)))
            translator.rewrite_line(self._line)
        super()._retranslate(translator)

    def _arrive(self) -> None:
        if self.state is State.MESSAGE_WAIT:
            self.was_read = self.read.add(self._cursor.node["text"]["textRef"])
            self.history.record(self._line)
        elif self.state is State.CHOICE_WAIT:
            self._log_choice()
            self.history.record(self._line)
        elif self.state is State.END:
            self._forget_the_past()
        else:
            self.history.pass_wait()
            return
        if self.on_rest:
            self.on_rest()

    def _begin_line(self, node: Json) -> Line:
        stage, serial = self.stage, self.history.serial + 1
        runs = len(stage.texts.get(stage.window, ()))
        self._line = Line(node, "", "", [], serial, runs, stage.style(stage.window), _NOTHING)
        return self._line

    def _say(self, node: Json) -> None:
        line = self._begin_line(node)
        super()._say(node)
        line.speaker = self.stage.speaker
        self._log(line)

    def _choice(self, node: Json) -> None:
        self._begin_line(node)
        super()._choice(node)

    def _placeholder(self, operand: Json) -> str:
        value = self._known_values.pop(0) if self._known_values else super()._placeholder(operand)
        self._line.values.append(value)
        return value

    def _log(self, line: Line) -> None:
        if line.runs >= 0:
            line.shown = self.stage.texts.get(self.stage.window, [])[line.runs :]
            line.text = "".join([run["text"] for run in line.shown])
        if self._translator:
            options = self.stage.live_options() if line.choice else []
            line.source = self._translator.source_of_line(line.shown, options)
        if (line.text.strip(" \n") or line.choice) and self.stage.config.get("history_output", 1):
            self.backlog.add(line)

    def _log_choice(self) -> None:
        live, node = self.stage.live_options(), self._cursor.node
        choice: Json = {"kind": "choice", "options": list(map(self.stage.caption, live))}
        choice["option_ids"] = list(map(self._caption_id, live))
        self._log(Line(node, self.stage.speaker, "", [], self.history.serial + 1, -1, {}, choice))

    def _caption_id(self, option: Json) -> str:
        node = self._story.nodes[option["node"]]
        text_id: str = node["options"][option["key"]]["text"]["textRef"] if option["key"] else ""
        return text_id

    def _rollback_rule(self) -> str:
        definition = self._story.commands[self._cursor.node["commandRef"]]
        rule: str = definition.get("kagpy", _NOTHING).get("rollback", "barrier")
        return rule

    def _answer_key(self, request: Request) -> str:
        node = self._cursor.node
        return f"{position_of(node) or node['id']} {json_text(request.arguments)}"

    def _ask_game(self, request: Request) -> None:
        """A `once` command that was rolled back gets its first answer again, unasked."""
        if self._rollback_rule() == "barrier":
            self._forget_the_past()
        answer = self._answers.take(self._answer_key(request)) if self._answers.owed else {}
        if answer and not answer_mistake(request, answer["outcome"], answer["results"]):
            self._accept(request, answer["outcome"], answer["results"])
        else:
            super()._ask_game(request)

    def _accept(self, request: Request, outcome: str, results: Json) -> None:
        if self._rollback_rule() == "once":
            kept = {name: results[name] for name in request.results[outcome]}
            answer = {"key": self._answer_key(request), "outcome": outcome, "results": kept}
            self._answers.note(self.history.serial, answer)
        super()._accept(request, outcome, results)
