"""The screen for a terminal: a scrolling transcript, of which only the last rows are redrawn."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from blessed import Terminal
from blessed.keyboard import Keystroke
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from kagpy.preview.screen import Mark, Note, Piece, Stop, Words, printable
from kagpy.preview.styling import note_text, rows_of, words_text

_HELP = "Any key goes on. Arrows or digits pick. q quits."
_MARKS = {"page": " ▼", "line": " ▸", "none": " ·"}
_MARGIN = 4
"""Columns kept free for a space and a mark, which some terminals draw wide."""
_MOVES = {"KEY_UP": -1, "KEY_LEFT": -1, "KEY_DOWN": 1, "KEY_RIGHT": 1, "KEY_TAB": 1}


@contextmanager
def open_terminal() -> Iterator["TerminalScreen"]:
    """However play ends, the terminal gets its echo and its cursor back."""
    keyboard = Terminal(force_styling=None)  # With styling, it would wait for answers to queries.
    console = Console(force_terminal=True, force_interactive=True)
    with keyboard.cbreak(), Live(console=console, auto_refresh=False, transient=True) as live:
        screen = TerminalScreen(keyboard, live)
        screen.show([Note("status", _HELP)])
        try:
            yield screen
        finally:
            screen.end_open_row()


class TerminalScreen:
    is_live = True

    def __init__(self, keyboard: Terminal, live: Live) -> None:
        self._keyboard = keyboard
        self._live = live
        self._console = live.console
        self._row = Text()
        """The last row of the open line. The rows before it are printed for good."""
        self._is_hurried = False

    def show(self, pieces: list[Piece]) -> None:
        self._is_hurried = False
        for is_text, group in groupby(pieces, lambda piece: isinstance(piece, Words)):
            if is_text:
                self._type([piece for piece in group if isinstance(piece, Words)])
                continue
            for piece in group:
                if isinstance(piece, Note):
                    self.end_open_row()
                    self._print(note_text(piece))
                else:
                    self._print(self._row)
        self._draw(self._row)

    def end_open_row(self) -> None:
        if self._row:
            self._print(self._row)

    def click(self, mark: Mark) -> None:
        self._draw(Text.assemble(self._row, (_MARKS[mark], "cyan")))
        self._key()

    def pause(self, seconds: float, skippable: bool) -> bool:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if self._key(left) and skippable:
                return True
        return False

    def pick(self, captions: list[str]) -> int:
        """A number picks as soon as no further digit could follow it."""
        count, current, number = len(captions), 0, 0
        while True:
            self._draw(*self._menu(captions, current))
            key = self._key()
            if key.name == "KEY_ENTER" or key == " ":
                break
            if key.isdecimal():
                longer = number * 10 + int(key)
                number = next((n for n in (longer, int(key)) if 1 <= n <= count), 0)
                current = number - 1 if number else current
                if number * 10 > count:
                    break
            else:
                current, number = (current + _MOVES.get(key.name or "", 0)) % count, 0
        for index, caption in enumerate(captions):
            self._print(_option(index, caption, current, "dim"))
        return current

    def ask(self, prompt: str) -> str:
        typed = ""
        while True:
            line = Text.assemble((prompt, "cyan"), typed)
            self._draw(*self._rows(Text.assemble(line, ("_", "blink"))))
            key = self._key(can_quit=False)
            if key.name == "KEY_ENTER":
                self._print(line)
                return typed
            if key.name in ("KEY_BACKSPACE", "KEY_DELETE"):
                typed = typed[:-1]
            elif key >= " " and not key.is_sequence:
                typed += printable(key)

    def _menu(self, captions: list[str], current: int) -> list[Text]:
        """A menu that is taller than the terminal scrolls with the current option."""
        options = [self._rows(_option(i, text, current, "")) for i, text in enumerate(captions)]
        rows = [row for option in options for row in option]
        height = max(self._console.height - 1, 1)
        top = sum(map(len, options[:current])) - height // 2
        return rows[max(min(top, len(rows) - height), 0) :][:height]

    def _type(self, passage: list[Words]) -> None:
        """The whole passage is wrapped first, so that no half-typed word jumps to the next row."""
        typed = len(self._row)
        delays = iter([words.delay for words in passage for _ in words.text])
        rows = self._rows(Text.assemble(self._row, *map(words_text, passage)))
        for row in rows:
            for length, delay in zip(range(typed + 1, len(row) + 1), delays, strict=False):
                if delay > 0 and not self._is_hurried:
                    self._row = row[:length]
                    self._draw(self._row)
                    self._is_hurried = bool(self._key(delay / 1000))
            typed = max(typed - len(row), 0)
            self._row = row
            if row is not rows[-1]:
                self._print(row)

    def _rows(self, line: Text) -> list[Text]:
        return rows_of(line, max(self._console.width - _MARGIN, 2))

    def _print(self, line: Text) -> None:
        """Print whole rows in place of the open one."""
        self._row = Text()
        self._live.update(self._row)
        for row in self._rows(line):
            self._console.print(row, no_wrap=True, overflow="crop")

    def _draw(self, *rows: Text) -> None:
        self._live.update(Group(*rows), refresh=True)

    def _key(self, seconds: float | None = None, can_quit: bool = True) -> Keystroke:
        """Return an empty key if the time runs out."""
        try:
            key = self._keyboard.inkey(seconds)
        except EOFError:
            raise Stop("Stopped: the input has ended.") from None
        except UnicodeDecodeError:
            return Keystroke("\ufffd")
        if key in ("\x03", "\x04") or (can_quit and key in ("q", "Q")):
            raise Stop("Stopped.")
        return key


def _option(index: int, caption: str, current: int, style: str) -> Text:
    is_current = index == current
    text = f"{'>' if is_current else ' '} {index + 1}. {caption}"
    return Text(text, "bold cyan" if is_current else style)
