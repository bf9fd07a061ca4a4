"""What opens over the story, which stands still meanwhile. Escape closes each."""

import time
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from kagpy.errors import KagpyError, printable
from kagpy.runtime.slots import AUTO_SLOT, QUICK_SLOT
from kagpy.story.model import Json
from kagpy.wording import one_line

_SLOT_NAMES = {QUICK_SLOT: "quick", AUTO_SLOT: "auto"}


class _Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str) -> None:
        super().__init__(classes="dialog")
        self._frame = Vertical()
        self._frame.border_title = Text(one_line(title))
        self._frame.border_subtitle = "escape closes"
        self._mistake = Static(markup=False, classes="mistake")
        self._mistake.display = False

    def action_close(self) -> None:
        """A second key may be on its way before the first has closed it."""
        if self.is_active:
            self.dismiss()

    def _try(self, action: Callable[[], None]) -> None:
        """A refusal shows in the dialog, which stays open."""
        try:
            action()
        except KagpyError as error:
            self._mistake.update(one_line(str(error)))
            self._mistake.display = True
        else:
            self.action_close()


class Picker(_Dialog):
    def __init__(self, title: str, rows: list[Text], pick: Callable[[int], None]) -> None:
        super().__init__(title)
        self._rows = rows
        self._pick = pick

    def compose(self) -> ComposeResult:
        with self._frame:
            yield OptionList(*self._rows, markup=False)
            yield self._mistake

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.is_active:
            self._try(lambda: self._pick(event.option_index))


class Prompt(_Dialog):
    def __init__(self, title: str, value: str, accept: Callable[[str], None]) -> None:
        super().__init__(title)
        self._value = printable(value)
        self._accept = accept

    def compose(self) -> ComposeResult:
        with self._frame:
            yield Input(self._value, compact=True)
            yield self._mistake

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """A value that was left alone is not read back, as its spelling may have lost some."""
        if self.is_active:
            self._try(lambda: None if event.value == self._value else self._accept(event.value))


def slot_row(info: Json) -> Text:
    name = Text(f"{_SLOT_NAMES.get(info['slot'], info['slot']):>5}  ", "bold")
    if info["error"] or not info["exists"]:
        return name + Text(one_line(info["error"]) or "empty", "not bold italic")
    try:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(info["save_time"]))
    except OverflowError, OSError, ValueError:
        date = ""
    said = f"{info['speaker']}: {info['text']}" if info["speaker"] else info["text"]
    details = one_line(f"{info['file']}:{info['line']} {said}")
    return name + Text(f"{date}  {details}", "not bold")
