"""Judges whether work on a line, such as its translation, has followed it through an edit."""

from collections import Counter

from kagpy.localization.messages import messages_of

KEPT, TWIN, CUT, LOST, MISATTACHED = "kept", "twin", "cut", "lost", "misattached"


class Lines:
    """A story's sentences. The place of one is its file, its line and its number on that line."""

    def __init__(self, compilation):
        self.places, self.words, self._order, counts = {}, {}, [], Counter()
        labelled = {entry["nodeRef"] for entry in compilation.story.entries.values()}
        scenes, scene = {}, None
        for node_id in compilation.story.nodes:
            scene = scenes[node_id] = node_id if node_id in labelled else scene
        for message in messages_of(compilation):
            counts[message.file, message.line] += 1
            place = message.file, message.line, counts[message.file, message.line]
            self.places[message.ids[0]] = place
            self.words[place] = scenes[message.node["id"]], message.speaker, message.source
            self._order.append(place)

    def are_twins(self, first, second, lasting):
        """Scene, speaker and words are the same, and no other `lasting` line stands between."""
        if first not in self.words or self.words[first] != self.words.get(second):
            return False
        start, stop = sorted(map(self._order.index, (first, second)))
        between = [place for place in self._order[start:stop] if place in lasting]
        return all(self.words[place] == self.words[first] for place in between)


def verdicts(before, after, edited, held, done=None):
    """Yield a verdict and a place for each line. `held` has the old place of each new one's work.

    `done` are the old places that had any, if not all did. Work may pass between twins, since an
    edit of the one leaves the same words as that edit of the other would.
    """
    went = {p: (*edited.places[p[:2]], p[2]) for p in before.words if p[:2] in edited.places}
    came = {now: place for place, now in went.items()}
    for now, place in held.items():
        if came.get(now) == place:
            yield KEPT, now
        elif now in came:
            yield TWIN if before.are_twins(place, came[now], went) else MISATTACHED, now
        else:
            yield TWIN if after.are_twins(went.get(place), now, came) else MISATTACHED, now
    for place in before.words if done is None else done:
        if place not in went:
            yield CUT, place
        elif went[place] not in held:
            yield LOST, place
