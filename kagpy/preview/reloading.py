"""Carries a game over into a new build of its story."""

from collections.abc import Iterator
from itertools import chain

from kagpy.errors import KagpyError
from kagpy.preview.game import Game
from kagpy.preview.questions import Entry, Menu, Question
from kagpy.preview.trail import MOST_MOMENTS, Answer, Moment, Trail
from kagpy.runtime.interpreter import State
from kagpy.runtime.positions import Positions
from kagpy.story.model import Story

_REPLAYED = 20
"""How many waits are played again, so that an edit just above the present line shows too."""
_MOST_MOVES = 1000


def carried_over(old: Game, story: Story, seed: int) -> tuple[Game, str]:
    """Return the new game, and what to tell the reader of where it stands."""
    trail, positions = old.trail, Positions(story)
    # Lines can change language only if they were played in a story that has translations.
    replayed = MOST_MOMENTS if story.locales and not old.world.story.locales else _REPLAYED
    for count in range(len(trail.moments), 0, -1):
        moment = trail.moments[count - 1]
        if not positions.node(moment.position):
            continue
        game = Game(story, seed, old.world.locale)
        if not _replay(game, trail, _since_detour(trail.moments[:count][-replayed:])):
            game = Game(story, seed, old.world.locale)
            try:
                game.return_to(moment, trail)
            except KagpyError:
                continue
        if moment is trail.moments[-1]:
            return game, "Reloaded."
        # A line that was rewritten altogether stands where the old one did.
        before = game.trail.moments[-1]
        if not next(_moments(game, trail.answers[moment.answered :][::-1]), None):
            game.return_to(before, game.trail)
        return game, "Reloaded. The old line is gone, and this is the nearest."
    game = Game(story, seed, old.world.locale)
    game.system = trail.system or old.system
    game.start()
    return game, "Reloaded, from the start."


def _replay(game: Game, trail: Trail, span: list[Moment]) -> bool:
    """Return whether the same answers still lead from the first of these moments to the last."""
    first, last = span[0], span[-1]
    try:
        if first.stops or first.answered or first.is_detour:
            game.return_to(first, trail)
        else:
            game.system = trail.system
            game.start()
    except KagpyError:
        return False
    answers = trail.answers[first.answered : last.answered][::-1]
    visits = sum(moment.position == last.position for moment in span)
    present = game.trail.moments[-1:] if game.is_at_moment else []
    for moment in chain(present, _moments(game, answers)):
        visits -= moment.position == last.position
        if not visits:
            return not answers
    return False


def _moments(game: Game, answers: list[Answer]) -> Iterator[Moment]:
    """Play on for as long as the answers fit, taking them from the end, and yield each wait."""
    seen = game.trail.moments[-1:]
    for _ in range(_MOST_MOVES):
        if not _move(game, answers):
            return
        if game.trail.moments[-1:] != seen:
            seen = game.trail.moments[-1:]
            yield seen[0]


def _since_detour(moments: list[Moment]) -> list[Moment]:
    return moments[max((n for n, moment in enumerate(moments) if moment.is_detour), default=0) :]


def _move(game: Game, answers: list[Answer]) -> bool:
    """Return whether there was a move to make."""
    if question := game.questions.pending():
        value = _fitted(answers.pop(), question) if answers else None
        if value is None:
            return False
        game.questions.answer(value)
    elif game.state is State.TIME_WAIT:
        game.skip_wait()
    else:
        game.advance()
    return game.state is not State.END


def _fitted(answer: Answer, question: Question) -> object:
    """The same answer to today's question, or None if it has none."""
    if isinstance(question, Menu) and answer.caption in question.captions:
        is_in_place = question.captions[answer.value :][:1] == [answer.caption]
        return answer.value if is_in_place else question.captions.index(answer.caption)
    if isinstance(question, Entry) and answer.caption is None:
        return answer.value if type(answer.value) is type(question.default) else None
    return None
