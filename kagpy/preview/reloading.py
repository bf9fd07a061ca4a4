"""Carries a game over into a new build of its story."""

from kagpy.errors import KagpyError
from kagpy.preview.game import Game
from kagpy.preview.questions import Entry, Menu, Question
from kagpy.preview.trail import Answer, Moment, Trail
from kagpy.runtime.interpreter import State
from kagpy.story.model import Story

_REPLAYED = 20
"""How many waits are played again, so that an edit just above the present line shows too."""
_MOST_MOVES = 1000


def carried_over(old: Game, story: Story, seed: int) -> tuple[Game, str]:
    """Return the new game, and what to tell the reader of where it stands."""
    trail = old.trail
    game = Game(story, seed)
    if trail.moments and _replay(game, trail):
        return game, "Reloaded."
    game = Game(story, seed)
    for steps, moment in enumerate(reversed(trail.moments)):
        try:
            game.return_to(moment, trail)
        except KagpyError:
            continue
        return game, "Reloaded. That line is gone, so play went back." if steps else "Reloaded."
    game.system = old.system
    game.start()
    return game, "Reloaded, from the start."


def _replay(game: Game, trail: Trail) -> bool:
    """Return whether the same answers still lead to the trail's last moment."""
    span = _since_detour(trail.moments[-_REPLAYED:])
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
    seen = None
    for _ in range(_MOST_MOVES):
        if game.trail.moments and game.trail.moments[-1] is not seen:
            seen = game.trail.moments[-1]
            visits -= seen.position == last.position
            if not visits:
                return not answers
        if not _move(game, answers):
            break
    return False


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
