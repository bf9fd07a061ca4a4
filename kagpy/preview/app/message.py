"""The message window: the speaker, the text as it is typed, and then what the story asks."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from kagpy.errors import printable
from kagpy.preview.app.stage import StoryClicked
from kagpy.preview.game import Game
from kagpy.preview.page import page_of, readable
from kagpy.preview.questions import Entry, Menu, Question
from kagpy.preview.typewriter import Typewriter
from kagpy.runtime.interpreter import State
from kagpy.runtime.values import Value, js_text
from kagpy.wording import one_line

_MARKS = {"page": "▼", "line": "▸"}
_BORDER_ROWS = 2


class Answered(Message):
    def __init__(self, question: Question, value: Value) -> None:
        super().__init__()
        self.question = question
        self.value = value


class _Words(Static):
    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.post_message(StoryClicked(event.style.meta.get("story_option", 0)))


class MessageWindow(Widget, can_focus=True):
    def __init__(self) -> None:
        super().__init__()
        self.typewriter = Typewriter()
        self.menu = OptionList(markup=False, id="menu")
        self.box = Input(compact=True, id="box")
        self._words = _Words(markup=False, id="words")
        self._label = Static(markup=False, id="label")
        self._mark = ""
        self._question: Question | None = None
        self._asked: Question | None = None
        """The question, once its text has been typed."""
        self._number = 0
        """The digits that were typed at this menu."""
        self._ask(None)

    def compose(self) -> ComposeResult:
        yield from (self._words, self._label, self.menu, self.box)

    def show(self, game: Game) -> None:
        stage = game.stage
        page = page_of(game)
        self.typewriter.show(page, stage.config.get("user_delay", 0))
        color = readable(stage.characters.get(stage.speaker_id, {}).get("color"))
        name = one_line(stage.speaker) if page.lines else ""
        self.border_title = Text(name, Style(color=color)) if name else None
        self._question, self._mark = game.questions.pending(), _mark(game)
        self.draw()

    def draw(self) -> None:
        is_done = self.typewriter.is_done
        self._words.styles.height = self.typewriter.height
        self._words.update(Text("\n").join(self.typewriter.lines()), layout=False)
        mark = self._mark if is_done else "" if self.typewriter.is_typing else "more ▼"
        self.border_subtitle = Text(mark) if mark else None
        question = self._question if is_done else None
        if question is not self._asked:
            self._ask(question)

    def fit(self, terminal_height: int) -> None:
        """The window keeps one height for most lines, so that the picture above it stays still."""
        self.styles.min_height = max(terminal_height // 6, 1) + _BORDER_ROWS
        self.menu.styles.max_height = max(terminal_height // 3, 1)
        self.typewriter.fit(self.content_size.width, terminal_height // 3)
        self.draw()

    def take_focus(self) -> None:
        controls = [control for control in (self.menu, self.box) if control.display]
        if self.is_attached:  # The app may be told to quit before the window is up.
            self.screen.set_focus(controls[0] if controls else self)

    def type_digit(self, digit: int) -> None:
        """A number picks as soon as no further digit could follow it."""
        count = self.menu.option_count if self.menu.display else 0
        numbers = (n for n in (self._number * 10 + digit, digit) if 1 <= n <= count)
        self._number = next(numbers, 0)
        if self._number:
            self.menu.highlighted = self._number - 1
            if self._number * 10 > count:
                self.menu.action_select()

    def on_resize(self) -> None:
        self.fit(self.screen.size.height)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.post_message(StoryClicked(0))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._asked and event.option in self.menu.options:
            index, is_tick_box = event.option_index, isinstance(self._asked, Entry)
            self.post_message(Answered(self._asked, index == 0 if is_tick_box else index))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if isinstance(self._asked, Entry):
            value = self._asked.read(event.value)
            if value is None:
                self._label.update(f"{self._asked.label}: type {self._asked.wanted}")
            else:
                self.post_message(Answered(self._asked, value))

    def _ask(self, question: Question | None) -> None:
        had_focus = self.is_mounted and (self.has_focus_within or not self.screen.focused)
        self._asked, self._number = question, 0
        entry = question if isinstance(question, Entry) else None
        captions = question.captions if isinstance(question, Menu) else []
        is_tick_box = entry is not None and entry.kind == "boolean"
        captions = ["Yes", "No"] if is_tick_box else captions
        self.menu.set_options([_numbered(n, caption) for n, caption in enumerate(captions, 1)])
        self.menu.highlighted = int(is_tick_box and not (entry and entry.default))
        self.menu.display = bool(captions)
        self._label.display = entry is not None
        self.box.display = entry is not None and not is_tick_box
        if entry:
            self._label.update(entry.label)
            self.box.max_length = max(entry.most_characters, 0)
            self.box.value = printable(js_text(entry.default))
            self.box.select_all()
        if had_focus or (question and self.is_mounted):
            self.take_focus()


def _numbered(number: int, caption: str) -> Text:
    return Text.assemble((f" {number}  ", "bold"), caption)


def _mark(game: Game) -> str:
    if game.state is State.END:
        return "The story cannot go on" if game.failed else "The end"
    if game.state is not State.MESSAGE_WAIT or game.questions.pending():
        return ""
    return _MARKS.get(game.world.cursor.node.get("kagpy", {}).get("wait", "page"), "·")
