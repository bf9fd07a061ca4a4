"""The screen for pipes and files: plain text, no delays, and answers read a line at a time."""

from typing import TextIO

from kagpy.preview.screen import TRIES, Mark, Note, Piece, Stop, Words, printable

_FORMS = {"speaker": "{}:\n", "cue": "({})\n", "problem": "{}\n", "status": "{}\n"}


class PlainScreen:
    is_live = False

    def __init__(self, answers: TextIO, output: TextIO) -> None:
        self._answers = answers
        self._output = output

    def show(self, pieces: list[Piece]) -> None:
        self._write("".join([_text(piece) for piece in pieces]))

    def click(self, mark: Mark) -> None:
        """Nobody is there to click."""

    def pause(self, seconds: float, skippable: bool) -> bool:
        return False

    def pick(self, captions: list[str]) -> int:
        numbers = [str(index + 1) for index in range(len(captions))]
        self._write("".join(map("  {}. {}\n".format, numbers, captions)))
        for _ in range(TRIES):
            answer = self._read_line("> ")
            if answer is None:
                raise Stop("Stopped at a choice: the input has ended.")
            if answer.strip() in numbers:
                return int(answer) - 1
            self._write(f"Type a number from 1 to {len(captions)}.\n")
        raise Stop(f"Stopped: {TRIES} answers in a row were not an option's number.")

    def ask(self, prompt: str) -> str:
        return self._read_line(prompt) or ""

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
