"""The pieces of a transcript."""

from attrs import field, frozen

from kagpy.errors import printable
from kagpy.preview.cues import Note


@frozen
class Words:
    """Story text that continues the open line."""

    text: str = field(converter=printable)
    link: int = 0
    """The option whose caption this is, or 0."""


@frozen
class LineEnd:
    pass


Piece = Words | Note | LineEnd
