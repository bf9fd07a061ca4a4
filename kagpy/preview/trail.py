"""The way that the reader has come: each answer given, and a save of each recent wait.

A session's own rollback ends at a game command, at the story's end and at a reload, which are the
very places that an author wants to go back from. Saves reach across them all.
"""

from attrs import Factory, define, frozen

from kagpy.preview.cues import Note
from kagpy.runtime.backlog import Line
from kagpy.runtime.values import Value

_MOST_BYTES = 64 * 2**20
MOST_MOMENTS = 256


@frozen
class Answer:
    value: Value
    caption: str | None = None
    """That of the option or outcome, if this was a pick."""


@define(eq=False)
class Moment:
    """A wait for the reader."""

    save: bytes
    position: str
    lines: list[Line]
    """What the backlog gained on the way here."""
    notes: list[Note]
    stops: int
    """How many clicks and picks came before."""
    answered: int
    """How many answers came before."""
    is_detour: bool = False
    """Whether something other than clicks and answers led here from the moment before."""
    is_on_route: bool = True
    """Whether there has been no detour since the story's start."""


@define
class Trail:
    system: bytes = b""
    """`sf` as it was at the start."""
    moments: list[Moment] = Factory(list)
    answers: list[Answer] = Factory(list)
    stops: int = 0
    is_on_route: bool = True

    def add(self, moment: Moment) -> None:
        self.moments.append(moment)
        self.is_on_route = moment.is_on_route = self.is_on_route and not moment.is_detour
        room = min(MOST_MOMENTS, _MOST_BYTES // len(moment.save) + 1)
        del self.moments[:-room]

    def before(self, moment: Moment) -> Trail:
        """The trail as it was on arriving at one of its moments."""
        moments = self.moments[: self.moments.index(moment)]
        answers = self.answers[: moment.answered]
        return Trail(self.system, moments, answers, moment.stops, moment.is_on_route)
