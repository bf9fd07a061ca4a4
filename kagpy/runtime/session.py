"""A recorder whose whole world can be kept and brought back: saves and checkpoints."""

from kagpy.errors import KagpyError
from kagpy.runtime import save_file
from kagpy.runtime.backlog import Line
from kagpy.runtime.commands import request_for
from kagpy.runtime.cursor import place_of
from kagpy.runtime.interpreter import State
from kagpy.runtime.positions import wording
from kagpy.runtime.recorder import NO_LINE, RESTS, Recorder
from kagpy.runtime.restoration import Restoration
from kagpy.runtime.saving import SAVED_SCOPES, capture
from kagpy.story.model import Json, Story

_MAX_CHECKPOINTS = 32
_INFO_LENGTH = 200


class Session(Recorder):
    """See docs/saves.md."""

    def __init__(self, story: Story, seed: int = 0) -> None:
        super().__init__(story, seed)
        self._checkpoints: dict[str, Json] = {}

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
        self._answers.reset(saved["owed"])
        self._restore(restoration, saved)

    def create_checkpoint(self, label: str = "") -> str:
        saved, history = self._capture(SAVED_SCOPES, 0), self.history
        history.serial += 1
        wait = history.serials()[-1] if history.size() and self.state in RESTS else history.serial
        name = f"{label or 'checkpoint'}#{history.serial}"
        self._checkpoints[name] = {"saved": saved, "serial": history.serial, "wait": wait}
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
        self._answers.owe_since(serial)
        self.backlog.drop_after(checkpoint["wait"] - 1)
        self._restore(restoration, saved)
        return True

    def _forget_the_past(self) -> None:
        super()._forget_the_past()
        self._checkpoints = {}

    def _capture(self, scopes: tuple[str, ...], time: int) -> Json:
        if self.state in (State.EXEC, State.END):
            raise KagpyError("the story can be saved only while it waits")
        node, stage = self._cursor.node, self.stage
        line = self._line if self._line.node.get("id") == node["id"] else NO_LINE
        info = {"title": self._story.settings.get("title", ""), "time": time} | place_of(node)
        info |= {"speaker": stage.speaker, "text": stage.text()[-_INFO_LENGTH:]}
        shown = {"text": line.text, "values": line.values, "runs": line.runs, "style": line.style}
        arguments = self.request.arguments if self.request else {}
        return {
            "info": info,
            "line": shown | {"wording": wording(self._story, node)},
            "owed": self._answers.owed.copy(),
        } | capture(self.world, self.state.value, arguments, scopes)

    def _restore(self, restoration: Restoration, saved: Json) -> None:
        restoration.apply()
        self.history.clear()
        self.failed, self.request = False, None
        if restoration.node:
            self.state = State(saved["state"])
            self._wait_again(restoration, saved["line"])
        else:
            self.state, self._line = State.EXEC, NO_LINE
        if self._translator:
            for line in self.backlog.lines()[-1:]:
                self._translator.rewrite_line(line)
            self._retranslate(self._translator)
        if self.on_restore:
            self.on_restore()
        if restoration.node:
            self._arrive()
        else:
            self._resume(None)

    def _wait_again(self, restoration: Restoration, shown: Json) -> None:
        node, serial = restoration.node, self.history.serial + 1
        text, values, runs, style = shown["text"], shown["values"], shown["runs"], shown["style"]
        self._line = Line(node, self.stage.speaker, text, values, serial, runs, style, {})
        if self.state is State.COMMAND_WAIT:
            definition = self._story.commands[node["commandRef"]]
            self.request = request_for(definition, restoration.arguments)
        elif runs >= 0 and shown["wording"] != wording(self._story, node):
            self._show_afresh(node)
        elif self.state is State.MESSAGE_WAIT:
            self._log(self._line)

    def _show_afresh(self, node: Json) -> None:
        """The line or choice was edited after the save: show today's, with the saved values."""
        stage, line = self.stage, self._line
        stage.texts[stage.window] = stage.texts.get(stage.window, [])[: line.runs]
        stage.styles[stage.window] = line.style
        stage.options = [option for option in stage.options if option["node"] != node["id"]]
        self._is_quiet = True
        if node["kind"] == "dialogue":
            fits = len(line.values) == len(node["text"]["bindings"])
            self._known_values = line.values.copy() if fits else []
            self._attempt(lambda: self._say(node))
        elif node["kind"] == "choice":
            self.state = State.EXEC
            self._attempt(lambda: self._choice(node))
        self._is_quiet, self._known_values = False, []
