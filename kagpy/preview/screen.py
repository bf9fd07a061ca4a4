"""What the player asks of a screen, and the pieces of a transcript that it shows."""

import re
from typing import Literal, Protocol

from attrs import Factory, field, frozen

from kagpy.story.model import Json

Mark = Literal["page", "line", "none"]
TRIES = 10
"""How many wrong answers in a row end play, since a pipe may hold no other kind."""

# Controls, line separators, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Make text one line that cannot command a terminal. An escape shows as ␛."""
    return _UNPRINTABLE.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    character = found[0]
    if character in "\t\n":
        return " "
    return chr(0x2400 + ord(character)) if character < " " else "\ufffd"


@frozen
class Words:
    """Story text that continues the open line."""

    text: str = field(converter=printable)
    style: Json = Factory(dict)
    delay: int = 0
    """The milliseconds that each character takes."""
    link: int = 0
    """The option whose caption this is, or 0."""


@frozen
class Note:
    """A whole line that is not story text."""

    kind: Literal["speaker", "cue", "problem", "status"]
    text: str = field(converter=printable)
    color: str = ""


@frozen
class LineEnd:
    pass


Piece = Words | Note | LineEnd


class Stop(Exception):
    """Play ends before the story does. The message is the transcript's last line."""


class Screen(Protocol):
    """Any method may raise `Stop`. Captions and prompts are already printable."""

    is_live: bool
    """Whether someone is watching, who sets the pace and can quit."""

    def show(self, pieces: list[Piece]) -> None: ...

    def click(self, mark: Mark) -> None:
        """Wait for the reader to go on."""

    def pause(self, seconds: float, skippable: bool) -> bool:
        """Let time pass, and return whether the reader cut it short."""

    def pick(self, captions: list[str]) -> int:
        """Return the index of the caption that the reader picks."""

    def ask(self, prompt: str) -> str:
        """Return a line that the reader types."""
