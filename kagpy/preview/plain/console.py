"""Writes a transcript as plain text, and reads answers a line at a time."""

from typing import TextIO

from kagpy.errors import printable
from kagpy.preview.cues import Note
from kagpy.preview.plain.pieces import Piece, Words
from kagpy.preview.questions import Entry
from kagpy.runtime.values import Value

_FORMS = {"speaker": "{}:\n", "cue": "({})\n", "problem": "{}\n", "status": "{}\n"}
_TRIES = 10
"""How many wrong answers in a row end play, since a pipe may hold no other kind."""


class Stop(Exception):
    """Play ends before the story does. The message is the transcript's last line."""


class Console:
    def __init__(self, answers: TextIO, output: TextIO) -> None:
        self._answers = answers
        self._output = output

    def show(self, pieces: list[Piece]) -> None:
        self._write("".join([_text(piece) for piece in pieces]))

    def pick(self, captions: list[str]) -> int:
        numbers = [str(index + 1) for index in range(len(captions))]
        self._write("".join(map("  {}. {}\n".format, numbers, captions, strict=True)))
        for _ in range(_TRIES):
            answer = self._read_line("> ")
            if answer is None:
                raise Stop("Stopped at a choice: the input has ended.")
            if answer.strip() in numbers:
                return int(answer) - 1
            self._write(f"Type a number from 1 to {len(captions)}.\n")
        raise Stop(f"Stopped: {_TRIES} answers in a row were not an option's number.")

    def ask(self, entry: Entry) -> Value:
        """An empty answer keeps the default."""
        shown = ("y" if entry.default else "n") if entry.kind == "boolean" else entry.default
        prompt = f"{entry.label} ({entry.wanted})" + (": " if shown == "" else f" [{shown}]: ")
        for _ in range(_TRIES):
            typed = self._read_line(printable(prompt))
            value = entry.read(typed) if typed else entry.default
            if value is not None:
                return value
            self._write(f"Type {entry.wanted}.\n")
        raise Stop(f"Stopped: {_TRIES} answers in a row were not {entry.wanted}.")

    def _read_line(self, prompt: str) -> str | None:
        """Return None at the end of the input. The answer is echoed, to complete the transcript."""
        self._write(prompt)
        line = self._answers.readline()
        answer = line.rstrip("\r\n")
        if not (line and self._answers.isatty() and self._output.isatty()):
            self._write(printable(answer) + "\n")
        return answer if line else None

    def _write(self, text: str) -> None:
        self._output.write(text)
        self._output.flush()


def _text(piece: Piece) -> str:
    if isinstance(piece, Words):
        return piece.text
    return _FORMS[piece.kind].format(piece.text) if isinstance(piece, Note) else "\n"
