"""The line of status above the stage, and the notes below the message window."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from kagpy.preview.app.panels import file_and_line
from kagpy.preview.cues import Note, file_name
from kagpy.preview.desk import Desk
from kagpy.wording import one_line

_MOST_PROBLEMS = 2


class StatusBar(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._left = Static(markup=False, id="place")
        self._right = Static(markup=False, id="modes")

    def compose(self) -> ComposeResult:
        yield from (self._left, self._right)

    def show(self, desk: Desk) -> None:
        game = desk.game
        title = game.stage.config.get("title") or game.world.story.settings["title"]
        place = file_and_line(game.world.cursor.node)
        self._left.update(Text.assemble((one_line(title), "bold"), "  ", (place, "dim")))
        music = game.stage.audio.get("bgm", {})
        is_playing = music.get("storage") and not music.get("paused")
        mode = "SKIP" if desk.pace.skip != "off" else "AUTO" if desk.pace.auto else ""
        playing = f"♪ {one_line(file_name(music['storage']))} " if is_playing else ""
        self._right.update(Text.assemble(playing, (f" {mode} " if mode else "", "bold reverse")))


class Notes(Static):
    def show(self, notes: list[Note]) -> None:
        """The first problems have lines of their own. All else shares one."""
        problems = list(dict.fromkeys(note.text for note in notes if note.kind == "problem"))
        lines = [Text(f"✗ {problem}", "#f7768e") for problem in problems[:_MOST_PROBLEMS]]
        others = [Text(note.text, "bold #9ece6a") for note in notes if note.kind == "status"]
        if problems[_MOST_PROBLEMS:]:
            others.append(Text(f"{len(problems) - _MOST_PROBLEMS} more problems", "#f7768e"))
        others += [Text(note.text, "italic") for note in notes if note.kind == "cue"]
        self.update(Text("\n").join(lines + [Text(" · ").join(others)] * bool(others)))
