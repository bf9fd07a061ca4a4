"""One way through a story, and the playing of it. It counts as `kagpy trace` does."""

from collections.abc import Callable, Iterator

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.trace import DEFAULT_LIMIT, typed_value
from kagpy.story.model import Json

Typist = Callable[[Json], str | None]
"""Gives the text for a field or a command's result, or None to leave it as it is. It is told
the `name` of the variable, its `type` and its `value`; of a field, all that the stage holds."""


@frozen
class Route:
    choices: tuple[int, ...] = ()
    """Picks, from 1. A game command with several outcomes takes one too."""
    seed: int = 0
    inputs: tuple[str, ...] = ()
    """The text for each field and each result of a command, in order."""
    stops: int | None = None
    """How many clicks and picks are made. None goes on for as long as the picks last."""

    def typist(self) -> Typist:
        inputs = iter(self.inputs)
        return lambda box: next(inputs, None)


def captions(player: Interpreter) -> list[str]:
    """What can be picked now: nothing, where the story waits for a click."""
    if player.request:
        return player.request.outcomes
    options = player.stage.live_options() if player.state is State.CHOICE_WAIT else []
    return [player.stage.caption(option) for option in options]


def answer(player: Interpreter, pick: int, typist: Typist) -> None:
    """Fill in the fields, then click or make the pick."""
    if request := player.request:
        outcome = request.outcomes[pick - 1]
        bindings = player.world.cursor.node["outcomes"][outcome]["resultBindings"]
        results = {}
        for name, kind in request.results[outcome].items():
            box = {"name": bindings.get(name, ""), "type": kind, "value": typed_value("", kind)}
            results[name] = typed_value(typist(box) or "", kind)
        player.resolve(outcome, results)
        return
    for box in player.stage.fields:
        is_open = not box.get("filled") and player.stage.is_shown(box)
        if is_open and (text := typist(box)) is not None:
            player.fill(box["id"], typed_value(text, box["type"]))
    if player.state is State.CHOICE_WAIT:
        player.choose(pick - 1)
    else:
        player.advance()


def answer_at_once(player: Interpreter, typist: Typist) -> None:
    """From now on, a game command with only one outcome is no stop."""
    listener = player.on_tag

    def on_tag(name: str, attrs: Json) -> None:
        if listener:
            listener(name, attrs)
        if player.request and len(player.request.outcomes) == 1:
            answer(player, 1, typist)

    player.on_tag = on_tag


def settle(player: Interpreter) -> bool:
    """Pass the waits on the clock. Return whether the story goes on."""
    while player.state is State.TIME_WAIT:
        player.skip_wait()
    return player.state is not State.END


def follow(player: Interpreter, route: Route, picks: Iterator[int] | None = None) -> Iterator[int]:
    """Start the story. At each stop, yield the pick that is about to be made there, or 0.

    `picks` take the place of the route's own, and are asked for while the choice is on the stage.
    """
    typist, picks, listener = route.typist(), picks or iter(route.choices), player.on_tag
    limit = DEFAULT_LIMIT if route.stops is None else route.stops
    answer_at_once(player, typist)
    try:
        player.start()
        while settle(player):
            count = len(captions(player))
            pick = next(picks, 0) if count and limit else 0
            if pick > count:
                raise KagpyError(f"the pick {pick} is not one of these {count} options")
            yield pick
            if not limit or (count and not pick):
                return
            limit -= 1
            answer(player, pick, typist)
    finally:
        player.on_tag = listener


def replay(player: Interpreter, route: Route) -> None:
    """Play a route to its last stop. The player must have been made with the route's seed."""
    for _ in follow(player, route):
        pass
