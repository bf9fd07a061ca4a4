"""Puts notes on lines of their own and names over speech, with no two empty lines in a row."""

from collections.abc import Iterator

from attrs import frozen

from kagpy.preview.cues import Note
from kagpy.preview.plain.pieces import LineEnd, Piece, Words


@frozen
class Break:
    """Ends the open line, if there is one. A page's break also leaves an empty line."""

    is_page: bool


@frozen
class Voice:
    """Who speaks the words that follow."""

    name: str


Event = Piece | Break | Voice


class Layout:
    def __init__(self) -> None:
        self._last = "gap"
        """What came last: a `gap`, `words` on an open line, their line's `end`, or a `break`."""
        self._voice = Voice("")
        self._named = ""
        """The speaker whose name stands over the text of this page."""

    def place(self, event: Event) -> Iterator[Piece]:
        match event:
            case Voice():
                self._voice = event
            case Words() if self._last == "words" or event.text.strip():
                yield from self._name_speaker()
                self._last = "words"
                yield event
            case LineEnd() if self._last == "break":
                self._last = "end"  # The break has ended this line already.
            case LineEnd() if self._last != "gap":
                self._last = "end" if self._last == "words" else "gap"
                yield event
            case Note():
                yield from self._break(is_page=False)
                self._last = "break"
                yield event
            case Break():
                yield from self._break(event.is_page)

    def interrupt(self) -> None:
        """Take account of whole lines that were printed by other means."""
        self._last = "break"

    def _break(self, is_page: bool) -> Iterator[Piece]:
        if self._last == "words":
            self._last = "break"
            yield LineEnd()
        if is_page:
            self._named = ""
            if self._last != "gap":
                self._last = "gap"
                yield LineEnd()

    def _name_speaker(self) -> Iterator[Piece]:
        name = self._voice.name
        if name != self._named:
            yield from self._break(is_page=bool(self._named))
            self._named = name
            if name:
                yield Note("speaker", name)
