"""The main screen. It keeps the story's time, and draws whatever the desk holds."""

import time

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer

from kagpy.preview.app.bars import Notes, StatusBar
from kagpy.preview.app.message import Answered, MessageWindow
from kagpy.preview.app.panels import BacklogPanel, CallsPanel, SourcePanel, VariablesPanel
from kagpy.preview.app.stage import StageView, StoryClicked
from kagpy.preview.cues import Note
from kagpy.preview.desk import Desk
from kagpy.preview.gallery import Gallery
from kagpy.preview.picture import scene_of
from kagpy.preview.questions import Menu
from kagpy.runtime.interpreter import State
from kagpy.story.model import Json

_FRAME_SECONDS = 1 / 30
_SKIPS_A_FRAME = 8
_AUTO_PAGE_SECONDS = 4.0
"""How long auto mode leaves a full window standing."""

Panel = VariablesPanel | BacklogPanel | SourcePanel | CallsPanel


class Requested(Message):
    def __init__(self, request: Json) -> None:
        super().__init__()
        self.request = request


class StoryScreen(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self, desk: Desk, graphics: str) -> None:
        super().__init__()
        self.desk = desk
        self.gallery = Gallery(desk.compilation.root, desk.stand_ins())
        self.news: list[Note] = []
        """What the player itself has to say, until the story moves."""
        self.broken_edit: list[Note] = []
        self.window = MessageWindow()
        self.variables, self.backlog = VariablesPanel(), BacklogPanel()
        self.source, self.calls = SourcePanel(), CallsPanel()
        self._panels: list[Panel] = [self.source, self.calls, self.variables, self.backlog]
        self._side = Vertical(*self._panels, id="side")
        self._stage, self._status, self._notes = StageView(graphics), StatusBar(), Notes()
        self._drawn: tuple[object, ...] = ()
        self._ticked_at = time.monotonic()
        self._page_stood = 0.0
        for widget in (self._side, *self._panels):
            widget.display = False

    def compose(self) -> ComposeResult:
        yield self._status
        yield Horizontal(Vertical(self._stage, self.window, id="story"), self._side)
        yield self._notes
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.redraw()
        self.window.take_focus()
        self.set_interval(_FRAME_SECONDS, self._tick)

    def on_resize(self, event: events.Resize) -> None:
        self.window.fit(event.size.height)

    def redraw(self, at_once: bool = False) -> None:
        """With `at_once`, the text is not typed."""
        desk, game = self.desk, self.desk.game
        if self._drawn != self._wait():
            self._drawn, self.news = self._wait(), []
            self.window.show(game)
        if at_once or desk.pace.skip != "off":
            self.window.typewriter.finish()
            self.window.draw()
        scene = scene_of(game.stage, game.world.story.settings, self.gallery)
        self._stage.show(scene, self.gallery)
        broken = sorted(self.gallery.broken & {sprite.path for sprite in scene.sprites})
        pictures = [Note("problem", f"{path} cannot be shown as a picture") for path in broken]
        self._notes.show([*self.broken_edit, *self.news, *game.notes, *pictures])
        self._status.show(desk)
        for panel in self._panels:
            if panel.display:
                panel.show(desk)
        while game.requests:
            self.app.post_message(Requested(game.requests.pop(0)))

    def tell(self, text: str, is_refusal: bool = False) -> None:
        """Show the game as it now stands, with a word about it."""
        self.redraw(at_once=True)
        self.news = [Note("problem" if is_refusal else "status", text)] if text else []
        self.redraw()

    def toggle(self, *panels: Panel) -> None:
        for panel in panels:
            panel.display = not panel.display
        self._side.display = any(panel.display for panel in self._panels)
        self.redraw()
        if panels[0].display and panels[0].can_focus:
            self.set_focus(panels[0])
        else:
            self.window.take_focus()

    def go_on(self) -> None:
        """Do what a click does: stop skipping, finish the typing, turn a full window, or go on."""
        pace, game, typewriter = self.desk.pace, self.desk.game, self.window.typewriter
        would_hurry = game.state is State.TIME_WAIT if typewriter.is_done else typewriter.is_typing
        if pace.skip != "off" or pace.auto:
            pace.skip, pace.auto = "off", False
        elif would_hurry and not game.stage.config.get("click_skip", True):
            return
        elif typewriter.read_on():
            self.window.draw()
        elif not game.questions.pending():
            game.advance()
        self.redraw()

    def on_story_clicked(self, event: StoryClicked) -> None:
        game = self.desk.game
        ids = [option["id"] for option in game.stage.live_options()]
        is_offered = isinstance(game.questions.pending(), Menu) and not game.request
        if event.option in ids and is_offered and self.window.typewriter.is_done:
            game.choose(ids.index(event.option))
            self.redraw()
        else:
            self.go_on()
        self.window.take_focus()

    def on_answered(self, event: Answered) -> None:
        """The Enter that fills in the last box counts as the click."""
        game = self.desk.game
        if event.question != game.questions.pending():
            return  # The story moved while the answer was on its way.
        is_box = game.state is State.MESSAGE_WAIT
        game.questions.answer(event.value)
        if is_box and not game.questions.pending():
            game.advance()
        self.redraw()

    def _wait(self) -> tuple[object, ...]:
        """Changes whenever the story moves."""
        game = self.desk.game
        counts = game.history.serial, len(game.trail.answers), game.clock.until
        return game, game.world.locale, game.state, game.request, game.questions.pending(), *counts

    def _tick(self) -> None:
        now = time.monotonic()
        seconds, self._ticked_at = now - self._ticked_at, now
        if not self.is_active or not self.window.size.width:
            return
        pace, typewriter = self.desk.pace, self.window.typewriter
        skip = pace.skip
        if typewriter.type(seconds):
            self.window.draw()
        self._turn_full_window(seconds)
        # A pause begins when its text has been typed.
        if typewriter.is_done or self.desk.game.state is not State.TIME_WAIT:
            pace.update(seconds, is_typing=not typewriter.is_done)
        for _ in range(_SKIPS_A_FRAME - 1):
            if pace.skip != "off" and not self.desk.game.requests:
                pace.update(0)
        if self._drawn != self._wait() or skip != pace.skip:
            self.redraw(at_once=skip != "off")

    def _turn_full_window(self, seconds: float) -> None:
        typewriter = self.window.typewriter
        is_full = not typewriter.is_typing and not typewriter.is_done
        self._page_stood = self._page_stood + seconds if is_full and self.desk.pace.auto else 0
        if self._page_stood > _AUTO_PAGE_SECONDS:
            typewriter.read_on()
