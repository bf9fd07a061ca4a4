"""Clicks for the player, in auto mode and while skipping."""

from kagpy.runtime.interpreter import State
from kagpy.runtime.session import Session


class Pace:
    def __init__(self, session: Session) -> None:
        self.skip = "off"
        """`off`, `read` or `all`. It turns off at a choice and, for `read`, at a new line."""
        self.auto = False
        self.auto_seconds = 1.0
        self.auto_seconds_a_character = 0.04
        self._session = session
        self._waited = 0.0
        self._serial = 0

    def update(self, seconds: float, is_typing: bool = False) -> None:
        """Call this in place of the session's own `update`. It passes at most one wait."""
        session = self._session
        session.update(seconds)
        if is_typing or session.history.serial != self._serial:
            self._waited, self._serial = 0.0, session.history.serial
        else:
            self._waited += seconds
        if session.state is State.TIME_WAIT:
            if self.skip != "off":
                session.update((session.clock.until - session.clock.now + 1) / 1000)
        elif session.state is State.MESSAGE_WAIT and not self._needs_the_player():
            if self.skip == "read" and not session.was_read:
                self.skip = "off"
            if self.skip != "off" or (self.auto and self._waited >= self._reading_time()):
                session.advance()
        elif session.state is not State.COMMAND_WAIT:
            self.skip = "off"

    def _needs_the_player(self) -> bool:
        """`[waitclick]` takes a real click, and a text box needs filling in."""
        session = self._session
        is_click = session.world.cursor.node.get("kagpy", {}).get("wait") == "click"
        return is_click or any(session.stage.is_shown(field) for field in session.stage.fields)

    def _reading_time(self) -> float:
        return self.auto_seconds + self.auto_seconds_a_character * len(self._session.line_text())
