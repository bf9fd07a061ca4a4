"""An interpreter that remembers: rollback, checkpoints, the backlog, read marks and saves."""

from collections import deque
from collections.abc import Callable

from kagpy.errors import KagpyError
from kagpy.runtime import save_file
from kagpy.runtime.backlog import Backlog
from kagpy.runtime.commands import Request, answer_mistake, request_for
from kagpy.runtime.heap import HeapReader, HeapWriter
from kagpy.runtime.history import History
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.json_text import json_text
from kagpy.runtime.positions import wording
from kagpy.runtime.saving import SAVED_SCOPES, Restoration, capture, read_scopes, replace_scopes
from kagpy.story.model import Json, Story

_RESTS = (State.MESSAGE_WAIT, State.CHOICE_WAIT)
"""The waits that rollback returns to."""
_MAX_CHECKPOINTS = 32
_MAX_EXECUTED = 512
_INFO_LENGTH = 200
_NO_LINE: Json = {"node": "", "runs": -1, "style": {}, "values": [], "text": ""}


class Session(Interpreter):
    """See docs/saves.md."""

    def __init__(self, story: Story, seed: int = 0) -> None:
        super().__init__(story, seed)
        self.history = History(self.world)
        self.backlog = Backlog()
        self.read: set[str] = set()
        """The positions of the lines that were ever shown."""
        self.was_read = False
        """Whether the present line had been shown before."""
        self.on_rest: Callable[[], None] | None = None
        """Called at each new line or choice, and at the end."""
        self.on_restore: Callable[[], None] | None = None
        """Called when a rollback or a load has replaced the stage."""
        self._checkpoints: dict[str, Json] = {}
        self._executed: deque[Json] = deque(maxlen=_MAX_EXECUTED)
        self._line = _NO_LINE
        """What the waiting node wrote, and how the window stood before it."""
        self._values: list[str] = []
        self._known_values: list[str] = []

    def start(self, file: str = "", label: str = "") -> None:
        self._forget_the_past()
        super().start(file, label)

    def press(self, option: Json) -> None:
        live = self.stage.live_options()
        if self.state is State.CHOICE_WAIT and option in live:
            self.backlog.note_pick(live.index(option))
        super().press(option)

    def previous_dialogue_steps(self) -> int:
        """How many lines and choices `rollback` can go back."""
        if self.state is State.TIME_WAIT:
            return len(self.history.snapshots)
        return max(len(self.history.snapshots) - 1, 0) if self.state in _RESTS else 0

    def can_rollback(self, steps: int = 1) -> bool:
        return not self._running and 0 < steps <= self.previous_dialogue_steps()

    def rollback(self, steps: int = 1) -> bool:
        """If the earlier state cannot be restored, the story stops and reports a problem."""
        if not self.can_rollback(steps):
            return False
        index = self.previous_dialogue_steps() - steps
        extras = self._attempt(lambda: self.history.restore(index))
        if extras is None:
            self._forget_the_past()
            return False
        self.state, self._line, self.was_read = extras["state"], extras["line"], True
        self.backlog.drop_after(self.history.snapshots[-1]["serial"])
        if self.on_restore:
            self.on_restore()
        return True

    def can_step_back(self) -> bool:
        return self.can_rollback()

    def step_back(self) -> bool:
        return self.rollback()

    def steps_back_to(self, entry: Json) -> int:
        """The argument for `rollback` that returns to a backlog entry, or 0 if none does."""
        serials = [snapshot["serial"] for snapshot in self.history.snapshots]
        if entry["serial"] not in serials:
            return 0
        return max(self.previous_dialogue_steps() - serials.index(entry["serial"]), 0)

    def jump_back(self, entry: Json) -> bool:
        return self.rollback(self.steps_back_to(entry))

    def create_checkpoint(self, label: str = "") -> str:
        saved = self._capture(SAVED_SCOPES, 0)
        snapshots = self.history.snapshots
        self.history.serial += 1
        wait = (
            snapshots[-1]["serial"] if snapshots and self.state in _RESTS else self.history.serial
        )
        name = f"{label or 'checkpoint'}#{self.history.serial}"
        self._checkpoints[name] = {"saved": saved, "serial": self.history.serial, "wait": wait}
        if len(self._checkpoints) > _MAX_CHECKPOINTS:
            del self._checkpoints[next(iter(self._checkpoints))]
        return name

    def restore_checkpoint(self, name: str) -> bool:
        """A checkpoint lasts until a barrier command, the story's end, or a load."""
        if name not in self._checkpoints or self._running or self.request:
            return False
        checkpoint = self._checkpoints[name]
        saved, serial = checkpoint["saved"], checkpoint["serial"]
        restoration = Restoration(self.world, saved)
        self._checkpoints = {k: c for k, c in self._checkpoints.items() if c["serial"] <= serial}
        self.history.owe_since(serial)
        self.backlog.drop_after(checkpoint["wait"] - 1)
        self._restore(restoration, saved)
        return True

    def get_execution_history(self, limit: int = 0) -> list[Json]:
        """The nodes that ran last, oldest first."""
        return [{"id": n["id"], "kind": n["kind"]} | _place(n) for n in self._executed][-limit:]

    def clear_execution_history(self) -> None:
        self._executed.clear()

    def save(self, time: int = 0, with_system: bool = False) -> bytes:
        """`time` is in seconds since 1970. `with_system` puts `sf` in too, for tests."""
        scopes = (*SAVED_SCOPES, "sf") if with_system else SAVED_SCOPES
        return save_file.pack(save_file.SAVE, self._capture(scopes, time))

    def load(self, data: bytes) -> None:
        """Raises KagpyError, and changes nothing, unless the whole save can be restored."""
        if self._running:
            raise KagpyError("a save cannot be loaded from inside a tag's handler")
        saved = save_file.unpack(save_file.SAVE, data)
        restoration = Restoration(self.world, saved)
        self._forget_the_past()
        self.backlog.clear()
        self.history.forget_answers(saved["owed"])
        self._restore(restoration, saved)

    def save_system(self) -> bytes:
        """`sf`, which all slots share."""
        heap = HeapWriter(self.world.memory.scopes)
        scopes = {"sf": heap.members(self.world.memory.scopes["sf"])}
        return save_file.pack(save_file.SYSTEM, {"scopes": scopes, "heap": heap.heap()})

    def load_system(self, data: bytes) -> None:
        content = save_file.unpack(save_file.SYSTEM, data)
        try:
            heap = HeapReader(content["heap"], self.world.memory.scopes)
            scopes = read_scopes(self.world, heap, {"sf": content["scopes"]["sf"]})
        except (ValueError, LookupError):
            raise KagpyError(save_file.DAMAGED) from None
        replace_scopes(self.world, scopes)

    def save_read_marks(self) -> bytes:
        return save_file.pack(save_file.READ, {"positions": " ".join(sorted(self.read))})

    def load_read_marks(self, data: bytes) -> None:
        self.read = set(save_file.unpack(save_file.READ, data)["positions"].split())

    def line_text(self) -> str:
        """What the present line added to the window."""
        text: str = self._line["text"]
        return text

    def _capture(self, scopes: tuple[str, ...], time: int) -> Json:
        if self.state in (State.EXEC, State.END):
            raise KagpyError("the story can be saved only while it waits")
        node, stage = self._cursor.node, self.stage
        line = self._line if self._line["node"] == node["id"] else _NO_LINE
        info = {"title": self._story.settings.get("title", ""), "time": time} | _place(node)
        info |= {"speaker": stage.speaker, "text": stage.text()[-_INFO_LENGTH:]}
        arguments = self.request.arguments if self.request else {}
        return {
            "info": info,
            "line": line | {"node": "", "wording": wording(self._story, node)},
            "owed": self.history.owed.copy(),
        } | capture(self.world, self.state.value, arguments, scopes)

    def _restore(self, restoration: Restoration, saved: Json) -> None:
        restoration.apply()
        self.history.clear()
        self.failed, self.request, node = False, None, restoration.node
        self.state = State(saved["state"]) if node else State.EXEC
        self._line = saved["line"] | {"node": node["id"]} if node else _NO_LINE
        if node and self.state is State.COMMAND_WAIT:
            definition = self._story.commands[node["commandRef"]]
            self.request = request_for(definition, restoration.arguments)
        elif (
            node and self._line["runs"] >= 0 and self._line["wording"] != wording(self._story, node)
        ):
            self._show_afresh(node)
        elif node and self.state is State.MESSAGE_WAIT:
            self._log_line(node)
        if self.on_restore:
            self.on_restore()
        if node:
            self._arrive()
        else:
            self._resume(None)

    def _show_afresh(self, node: Json) -> None:
        """The line or choice was edited after the save: show today's, with the saved values."""
        stage, line = self.stage, self._line
        stage.texts[stage.window] = stage.texts.get(stage.window, [])[: line["runs"]]
        stage.styles[stage.window] = line["style"]
        stage.options = [option for option in stage.options if option["node"] != node["id"]]
        listener, self.on_tag = self.on_tag, None
        if node["kind"] == "dialogue":
            fits = len(line["values"]) == len(node["text"]["bindings"])
            self._known_values = line["values"].copy() if fits else []
            self._attempt(lambda: self._say(node))
        elif node["kind"] == "choice":
            self.state = State.EXEC
            self._attempt(lambda: self._choice(node))
        self.on_tag = listener

    def _forget_the_past(self) -> None:
        self.history.clear()
        self._checkpoints = {}

    def _arrive(self) -> None:
        node = self._cursor.node
        if self.state is State.CHOICE_WAIT:
            options = [self.stage.caption(option) for option in self.stage.live_options()]
            ids = [self._caption_id(option) for option in self.stage.live_options()]
            self._log(node, {"kind": "choice", "options": options, "option_ids": ids})
        if self.state is State.MESSAGE_WAIT:
            position = node.get("kagpy", {}).get("position", "")
            self.was_read = position in self.read
            self.read.update([position] if position else [])
        if self.state in _RESTS:
            self.history.record({"state": self.state, "line": self._line})
        elif self.state is State.END:
            self._forget_the_past()
        else:
            self.history.pass_wait()
            return
        if self.on_rest:
            self.on_rest()

    def _caption_id(self, option: Json) -> str:
        node = self._story.nodes[option["node"]]
        text_id: str = node["options"][option["key"]]["text"]["textRef"] if option["key"] else ""
        return text_id

    def _step(self) -> None:
        try:
            super()._step()
        finally:
            self._executed.append(self._cursor.node)

    def _return(self) -> None:
        self._line = _NO_LINE
        super()._return()

    def _mark(self, node: Json) -> Json:
        window = self.stage.window
        runs = len(self.stage.texts.get(window, ()))
        return _NO_LINE | {"node": node["id"], "runs": runs, "style": self.stage.style(window)}

    def _say(self, node: Json) -> None:
        mark, self._values = self._mark(node), []
        super()._say(node)
        runs = self.stage.texts.get(self.stage.window, [])[mark["runs"] :]
        self._line = mark | {"values": self._values, "text": "".join([run["text"] for run in runs])}
        self._values = []
        self._log_line(node)

    def _choice(self, node: Json) -> None:
        self._line = self._mark(node)
        super()._choice(node)

    def _placeholder(self, operand: Json) -> str:
        value = self._known_values.pop(0) if self._known_values else super()._placeholder(operand)
        self._values.append(value)
        return value

    def _log_line(self, node: Json) -> None:
        text, values = self._line["text"], self._line["values"]
        if text.strip(" \n"):
            kind = "dialogue" if node["kind"] == "dialogue" else "screen_text"
            self._log(
                node, {"kind": kind, "id": node["text"]["textRef"], "text": text, "values": values}
            )

    def _log(self, node: Json, details: Json) -> None:
        """An entry's serial is that of the wait at which it is first seen."""
        if self.stage.config.get("history_output", True):
            entry = {"id": node.get("kagpy", {}).get("position", ""), "speaker": self.stage.speaker}
            entry |= {"text": "", "values": [], "options": [], "option_ids": [], "chosen": None}
            self.backlog.add(entry | _place(node) | {"serial": self.history.serial + 1} | details)

    def _rollback_rule(self, node: Json) -> str:
        rule: str = (
            self._story.commands[node["commandRef"]].get("kagpy", {}).get("rollback", "barrier")
        )
        return rule

    def _ask_game(self, request: Request) -> None:
        """A `once` command that was rolled back gets its first answer again, unasked."""
        node = self._cursor.node
        if self._rollback_rule(node) == "barrier":
            self._forget_the_past()
        answer = self.history.take_owed(_answer_key(node, request)) if self.history.owed else None
        if answer and not answer_mistake(request, answer["outcome"], answer["results"]):
            self._accept(request, answer["outcome"], answer["results"])
        else:
            super()._ask_game(request)

    def _accept(self, request: Request, outcome: str, results: Json) -> None:
        if self._rollback_rule(self._cursor.node) == "once":
            kept = {name: results[name] for name in request.results[outcome]}
            self.history.note_answer(_answer_key(self._cursor.node, request), outcome, kept)
        super()._accept(request, outcome, results)


def _place(node: Json) -> Json:
    extras = node.get("kagpy", {})
    return {"file": extras.get("file", node["flowRef"]), "line": extras.get("line", 0)}


def _answer_key(node: Json, request: Request) -> str:
    return f"{node.get('kagpy', {}).get('position', node['id'])} {json_text(request.arguments)}"
