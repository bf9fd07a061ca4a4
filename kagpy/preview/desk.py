"""The game that is being played, and all that an author can do with it. It draws nothing."""

from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.preview.game import Game
from kagpy.preview.reloading import carried_over
from kagpy.preview.trail import MOST_MOMENTS, Moment
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.locales import Locales
from kagpy.runtime.pace import Pace
from kagpy.runtime.slots import Slot
from kagpy.runtime.values import js_text

if TYPE_CHECKING:
    from kagpy.routes.route import Route


def saves_folder(compilation: Compilation) -> Path:
    """One for each project, and for each lone script, outside it."""
    project = compilation.project
    place = compilation.root.resolve() / (project.start if project.is_lone else "")
    digest = sha256(str(place).encode(errors="replace")).hexdigest()[:16]
    return user_data_path("kagpy", appauthor=False) / "saves" / digest


def _sight(player: Interpreter) -> tuple[str, str]:
    return player.world.cursor.node["id"], player.stage.text()


class Desk:
    """A method that fails raises KagpyError, and leaves the game as it was."""

    def __init__(
        self, compilation: Compilation, seed: int, start: str = "", locale: str = ""
    ) -> None:
        """`start` is the label that the story was compiled to begin at, if any."""
        self.compilation = compilation
        self._seed = seed
        self._start = start
        self._locale = locale
        self._folder = saves_folder(compilation)
        self._seat(Game(compilation.story, seed, locale))

    def stand_ins(self) -> dict[str, str]:
        return Locales(self.compilation.story, self.game.world.locales).table("assets")

    def follow(self, route: Route) -> None:
        """Begin where a route stops. It was found with nothing in `sf`, and so is played so."""
        from kagpy.routes.route import replay

        game = Game(self.compilation.story, route.seed, self._locale)
        game.first_kept_stop = (route.stops or 0) - MOST_MOMENTS
        replay(game, route)
        game.first_kept_stop, self._seed = 0, route.seed
        game.problems.clear()
        self._take_over(game, game.system)

    def restart(self) -> None:
        game = Game(self.compilation.story, self._seed, self._locale)
        self._take_over(game, self.game.system)
        game.start()

    def reload(self, compilation: Compilation) -> str:
        """Return what to tell the reader."""
        game, news = carried_over(self.game, compilation.story, self._seed)
        self.compilation = compilation
        self._take_over(game, game.system)
        return news

    def change_language(self, locale: str) -> None:
        self._locale = locale
        self.game.set_locale(locale)

    def back(self) -> None:
        """Go to the line before, passing over any that an edit has removed."""
        moments = self.game.trail.moments
        for moment in reversed(moments[:-1] if self.game.is_at_moment else moments):
            try:
                return self.return_to(moment)
            except KagpyError:
                continue
        raise KagpyError("there is no earlier line to go back to")

    def return_to(self, moment: Moment) -> None:
        """As in the game itself, `sf` never goes back."""
        system = self.game.system
        self.game.return_to(moment, self.game.trail)
        self.game.system = system
        self.pace.skip, self.pace.auto = "off", False

    def save(self, slot: Slot) -> None:
        if not self.slots.save_game(slot):
            raise KagpyError(self.slots.last_error)

    def load(self, slot: Slot) -> None:
        if not self.slots.load_game(slot):
            raise KagpyError(self.slots.last_error)

    def delete(self, slot: Slot) -> None:
        if self.slots.get_save_info(slot)["exists"] and not self.slots.delete_save(slot):
            raise KagpyError(self.slots.last_error)

    def record(self) -> Path:
        """Write the way to this line as a playthrough, for `kagpy test`."""
        from kagpy.routes.playthroughs.recording import save_playthrough
        from kagpy.routes.route import Route, replay

        trail = self.game.trail
        if not trail.is_on_route:
            raise KagpyError(
                "a playthrough cannot repeat a load, a fixed button or an edited variable:"
                " go back before it, or restart"
            )
        picks = [answer.value + 1 for answer in trail.answers if answer.caption is not None]
        inputs = [js_text(answer.value) for answer in trail.answers if answer.caption is None]
        stops = None if self.game.state is State.END else trail.stops
        route = Route(choices=tuple(picks), seed=self._seed, inputs=tuple(inputs), stops=stops)
        fresh = Interpreter(self.compilation.story, self._seed)
        fresh.set_locale(self._locale)
        replay(fresh, route)
        if self.game.state is not State.TIME_WAIT and _sight(fresh) != _sight(self.game):
            raise KagpyError(
                "the same picks lead elsewhere in a new game: the way here depends on `sf.`"
                " variables of an earlier run, or on lines that were edited since"
            )
        return save_playthrough(self.compilation, route, self._start)

    def _seat(self, game: Game) -> None:
        self.game, self.slots, self.pace = game, game.open_slots(self._folder), Pace(game)

    def _take_over(self, game: Game, system: bytes) -> None:
        """Slots bring the `sf` and read marks of the disk, which may be behind."""
        game.read.add_bytes(self.game.read.to_bytes())
        game.requests.clear()  # Those of a replay are past.
        self._seat(game)
        game.system = system
