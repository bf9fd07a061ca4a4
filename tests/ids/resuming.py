"""Saves at every wait of a playthrough, and judges where each save resumes after an edit."""

from collections import Counter

from kagpy.errors import KagpyError
from kagpy.runtime.cursor import position_of
from kagpy.runtime.interpreter import State
from kagpy.runtime.session import Session


def saves_of(story, rng, limit=2000):
    """One save for each node that a random walk waits at, by that node's id."""
    session, saves = Session(story), {}
    session.start()
    for _ in range(limit):
        if session.state is State.END:
            break
        if (node := session.world.cursor.node["id"]) not in saves:
            saves[node] = session.save()
        if session.state is State.CHOICE_WAIT:
            session.choose(rng.randrange(len(session.stage.live_options())))
        elif session.state is State.COMMAND_WAIT:
            session.resolve(session.request.outcomes[0])
        elif session.state is State.TIME_WAIT:
            session.skip_wait()
        else:
            session.advance()
    return saves


def places_of(story):
    """The file and line of each node that can wait, and its number among those of that line."""
    places, counts = {}, Counter()
    for node in story.nodes.values():
        if position_of(node):
            line = node["kagpy"].get("file", node["flowRef"]), node["kagpy"]["line"]
            places[node["id"]] = *line, counts[line]
            counts[line] += 1
    return places


def resumptions(saves, before, after, edited):
    """Yield each save's verdict, with its old place and the one where it resumed.

    `right` and `lost` are for a line that still exists, `refused` is for one that does not.
    """
    old, new, session = places_of(before), places_of(after), Session(after)
    for node, save in saves.items():
        expected = edited.places.get(old[node][:2])
        try:
            session.load(save)
        except KagpyError:
            yield "lost" if expected else "refused", old[node], None
            continue
        place = new[session.world.cursor.node["id"]]
        is_right = (
            expected and place[2] == old[node][2] and is_same_line(edited, expected, place[:2])
        )
        yield "right" if is_right else "wrong", old[node], place


def is_same_line(edited, expected, found):
    """Where a line was copied to just beside itself, either may be called the copy."""
    if expected == found or expected[0] != found[0]:
        return expected == found
    first, last = sorted([expected[1], found[1]])
    lines = edited.files[found[0]].split("\n")[first - 1 : last]
    return len({line.partition("[")[0] for line in lines if line[:1] != "#"}) == 1
