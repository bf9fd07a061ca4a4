"""Lays text and tags out as the lines of a script, knowing what is on the player's screen."""

import re

from attrs import define, evolve

from kagpy.importers import kag
from kagpy.importers.draft import Script


@define
class Screen:
    """None stands for what depends on the way that play has taken."""

    has_text: bool | None = False
    in_line: bool | None = False
    speaker: str | None = None
    styles: frozenset[str] = frozenset()

    def merged(self, other: Screen) -> Screen:
        return Screen(
            self.has_text if self.has_text == other.has_text else None,
            self.in_line if self.in_line == other.in_line else None,
            self.speaker if self.speaker == other.speaker else None,
            self.styles & other.styles,
        )


class Page:
    """A line end in a script is a space, so a line is only ended where the screen's is."""

    def __init__(self, script: Script, has_speakers: bool) -> None:
        self.script = script
        self.screen = Screen()
        self._has_speakers = has_speakers
        self._line: list[str] = []
        self._words: list[str] = []
        self._is_spaced = False

    def copy_screen(self) -> Screen:
        self._put_space()
        return evolve(self.screen)

    def end_line(self) -> None:
        self.inline("")
        if line := "".join(self._line):
            self.script.add(line)
        self._line = []

    def inline(self, written: str) -> None:
        self._line += [kag.text("".join(self._words)), written]
        self._words = []

    def statement(self, written: str) -> None:
        """A tag that shows nothing gets a line of its own where it can."""
        if self.screen.in_line is False:
            self.end_line()
            self.script.add(written)
        else:
            self.inline(written)

    def text(self, words: str) -> None:
        for piece in re.findall(r"[ \t\n]+|[^ \t\n]+", words):
            if piece[0] in " \t\n":
                self._is_spaced = self.screen.in_line is not False
            else:
                self.begin_text()
                self._words.append(piece)

    def begin_text(self, speaker: str = "") -> None:
        self._put_space()
        if self.screen.has_text is False and self._has_speakers and self.screen.speaker != speaker:
            self.screen.speaker = speaker
            self.end_line()
            self.script.add(kag.speaker(speaker))
        self.screen.has_text = self.screen.in_line = True

    def _put_space(self) -> None:
        self._words += [" "] * self._is_spaced
        self._is_spaced = False

    def speaker(self, name: str) -> None:
        """Only a page can have a speaker. Further down, the name stays in the text."""
        if self.screen.has_text is False:
            self.begin_text(name)
        else:
            self.text(f"{name}: ")

    def style(self, name: str, is_on: bool) -> None:
        screen = self.screen
        screen.styles = screen.styles | {name} if is_on else screen.styles - {name}
        self._put_space()
        is_plain = not screen.styles
        value = "true" if is_on else "default"
        self.inline("[resetfont]" if is_plain else kag.tag("font", **{name: value}))

    def new_line(self) -> None:
        self._is_spaced = False
        if self.screen.in_line is not False:
            self.inline("[r]")
            self.end_line()
        self.screen.in_line = False

    def turn(self) -> None:
        self._is_spaced = False
        if self.screen.has_text is not False:
            if not (self._words or any(self._line)) and self.script.lines[-1].endswith("[r]"):
                self.script.lines[-1] = self.script.lines[-1].removesuffix("[r]") + "[p]"
            else:
                self.inline("[p]")
        self.end_line()
        self.screen = Screen(speaker=self.screen.speaker)
