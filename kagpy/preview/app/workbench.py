"""The app: what each key does, and what happens when a file is saved."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import App
from textual.binding import BindingType
from textual.events import Key
from textual.message import Message
from textual.widgets import OptionList

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.preview.app.dialogs import Picker, Prompt, slot_row
from kagpy.preview.app.keys import KEYS, UNLISTED_KEYS
from kagpy.preview.app.requests import serve
from kagpy.preview.app.story import Requested, StoryScreen
from kagpy.preview.app.themes import COLORLESS, THEME
from kagpy.preview.cues import Note
from kagpy.preview.desk import Desk
from kagpy.preview.gallery import Gallery
from kagpy.preview.questions import caption_of
from kagpy.preview.variables import holder_of, read_value
from kagpy.runtime.slots import AUTO_SLOT, QUICK_SLOT, Slot
from kagpy.watching import BrokenEdit, Watcher
from kagpy.wording import one_line

_LISTED_SLOTS = range(20)
_KILLED = 128
_PARTING_SECONDS = 0.3


class Rebuilt(Message):
    def __init__(self, build: Compilation | BrokenEdit) -> None:
        super().__init__()
        self.build = build


class Workbench(App[None]):
    CSS_PATH = "workbench.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [*KEYS, *UNLISTED_KEYS]
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, desk: Desk, watcher: Watcher, graphics: str) -> None:
        # Only with the terminal's own colours does Textual drop them all, instead of using greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.register_theme(COLORLESS if self.no_color else THEME)
        self.theme = THEME.name
        self.desk = desk
        self.story = StoryScreen(desk, graphics)
        self._watcher = watcher
        self._stop_watching = threading.Event()
        self._watching = threading.Thread(target=self._watch_files, daemon=True)

    def get_default_screen(self) -> StoryScreen:
        return self.story

    def on_ready(self) -> None:
        self._watching.start()

    def on_load(self) -> None:
        """Being killed must not leave the terminal in the app's mode."""
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(
                    number, self.exit, None, _KILLED + number
                )

    def on_unmount(self) -> None:
        """A long compile is not waited for."""
        self._stop_watching.set()
        if self._watching.is_alive():
            self._watching.join(_PARTING_SECONDS)

    def on_key(self, event: Key) -> None:
        """Textual fails on a key that was still on its way when the app quit."""
        if not self.screen_stack:
            event.prevent_default()

    def on_rebuilt(self, event: Rebuilt) -> None:
        story = self.story
        if isinstance(event.build, BrokenEdit):
            story.broken_edit = [Note("problem", line) for line in event.build.lines()]
            story.broken_edit.append(Note("status", "Not reloaded: the old story goes on."))
            story.news = []
            story.redraw()
            return
        while len(self.screen_stack) > 1:
            self.pop_screen()  # A dialog's rows belong to the old story.
        news = self.desk.reload(event.build)
        story.broken_edit, story.gallery = [], Gallery(event.build.root, self.desk.stand_ins())
        story.tell(news)

    def on_requested(self, event: Requested) -> None:
        serve(self, event.request)

    def action_go_on(self) -> None:
        self.story.go_on()

    def action_digit(self, digit: int) -> None:
        self.story.window.type_digit(digit)

    def action_go_back(self) -> None:
        self._do(self.desk.back)

    def action_restart(self) -> None:
        self.desk.restart()
        self.story.redraw()

    def action_auto(self) -> None:
        pace = self.desk.pace
        pace.auto, pace.skip = not pace.auto, "off"
        self.story.redraw()

    def action_skip(self, lines: str) -> None:
        pace = self.desk.pace
        pace.skip, pace.auto = "off" if pace.skip == lines else lines, False
        self.story.redraw()

    def action_variables(self) -> None:
        self.story.toggle(self.story.variables)

    def action_backlog(self) -> None:
        self.story.toggle(self.story.backlog)

    def action_code(self) -> None:
        self.story.toggle(self.story.source, self.story.calls)

    def action_leave_panel(self) -> None:
        self.story.window.take_focus()

    def action_quick_save(self) -> None:
        self._do(lambda: self._save(QUICK_SLOT))

    def action_quick_load(self) -> None:
        self._do(lambda: self._load(QUICK_SLOT))

    def action_save_menu(self) -> None:
        self._pick_slot("Save", [*_LISTED_SLOTS], self._save)

    def action_load_menu(self) -> None:
        self._pick_slot("Load", [*_LISTED_SLOTS, AUTO_SLOT], self._load)

    def action_record(self) -> None:
        root = self.desk.compilation.root
        self._do(lambda: f"Recorded {self.desk.record().relative_to(root).as_posix()}.")

    def action_fixed_buttons(self) -> None:
        game = self.desk.game
        buttons = [o for o in game.stage.options if o.get("fix") and not o.get("role")]
        if not buttons or not game.is_at_moment or game.request:
            self.story.tell("There is no fixed button to press.")
            return

        def press(index: int) -> None:
            game.press_button(buttons[index])
            self.story.redraw()

        rows = [Text(caption_of(game.stage, button)) for button in buttons]
        self.push_screen(Picker("Fixed buttons", rows, press))

    def action_language(self) -> None:
        watcher = self._watcher
        if not watcher.has_all_languages:
            watcher.has_all_languages = True
            build = watcher.rebuild()
            self.on_rebuilt(Rebuilt(build))
            if isinstance(build, BrokenEdit):
                watcher.has_all_languages = False
                return
            self.story.tell("")  # The author has saved nothing, so "Reloaded" would puzzle them.
        names = self.desk.compilation.story.settings.get("languages", {})
        if len(names) < 2:
            self.story.tell("There is no translation in locale/.")
            return

        def change(index: int) -> None:
            self.desk.change_language([*names][index])
            self.story.gallery = Gallery(self.desk.compilation.root, self.desk.stand_ins())
            self.story.tell("")

        self.push_screen(Picker("Language", [Text(one_line(n)) for n in names.values()], change))

    def action_help(self) -> None:
        """Picking a row does what its key does."""
        rows = [Text.assemble((f"{_spelled(key.key):>15}  ", "bold"), key.tooltip) for key in KEYS]

        def run(index: int) -> None:
            self.call_after_refresh(self.run_action, KEYS[index].action)

        self.push_screen(Picker("Keys", rows, run))

    @on(OptionList.OptionSelected, "BacklogPanel")
    def _jump_back(self, event: OptionList.OptionSelected) -> None:
        if event.option in self.story.backlog.options:
            self._do(lambda: self.desk.return_to(self.story.backlog.moments[event.option_index]))
            self.story.window.take_focus()

    @on(OptionList.OptionSelected, "VariablesPanel")
    def _edit_variable(self, event: OptionList.OptionSelected) -> None:
        name, value = next(iter(self.story.variables.values[event.option_index :]), ("", ""))

        def accept(typed: str) -> None:
            variable, _, spelling = (name, "", typed) if name else typed.partition("=")
            game = self.desk.game
            game.edit(*holder_of(game.world.memory, variable), read_value(spelling))
            self.story.redraw()

        self.push_screen(Prompt(name or "Name = value, such as f.coins = 5", value, accept))

    def _pick_slot(self, title: str, slots: list[Slot], use: Callable[[Slot], str]) -> None:
        rows = [slot_row(self.desk.slots.get_save_info(slot)) for slot in slots]
        self.push_screen(Picker(title, rows, lambda index: self.story.tell(use(slots[index]))))

    def _save(self, slot: Slot) -> str:
        self.desk.save(slot)
        return f"Saved to slot {slot}."

    def _load(self, slot: Slot) -> str:
        self.desk.load(slot)
        return f"Loaded slot {slot}."

    def _do(self, action: Callable[[], str | None]) -> None:
        try:
            self.story.tell(action() or "")
        except KagpyError as error:
            self.story.tell(str(error), is_refusal=True)

    def _watch_files(self) -> None:
        for build in self._watcher.rebuilds(self._stop_watching):
            if not self._stop_watching.is_set():
                self.post_message(Rebuilt(build))


def _spelled(keys: str) -> str:
    return keys.replace("question_mark", "?").replace(",", " ")
