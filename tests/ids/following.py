"""Judges whether work on a line, such as its translation, has followed it through an edit."""

from collections import Counter
from typing import NamedTuple

from kagpy.localization.messages import messages_of

KEPT, CUT, LOST, MISATTACHED = "kept", "cut", "lost", "misattached"
UNREACHED = "unreached"
"""The edits broke a computed jump, so that the line's script is no longer part of the story."""
RETURNED = "returned"
"""A line that an earlier round cut was typed again, word for word, and has its work back."""
TWIN = "twin"
"""Another edit would have left the same words, and for that one the outcome is right."""


class Line(NamedTuple):
    scene: str
    speaker: str
    words: str


class Lines:
    """A story's texts. The place of one is its file, its line and its number on that line.

    A sentence with a tag in its middle is two, since an edit may part them or join others.
    """

    def __init__(self, compilation):
        self.places, self.at, counts = {}, {}, Counter()
        self.files = {source.path for source in compilation.sources}
        labelled = {entry["nodeRef"]: name for name, entry in compilation.story.entries.items()}
        scenes, scene = {}, None
        for node_id in compilation.story.nodes:
            scene = scenes[node_id] = labelled.get(node_id, scene)
        units = {unit.id: unit for units in compilation.ids.scripts.values() for unit in units}
        for message in messages_of(compilation):
            for text_id in message.ids:
                unit = units[text_id]
                node = message.node if text_id == message.ids[0] else unit.node
                start = node["kagpy"].get("file", node["flowRef"]), node["kagpy"]["line"]
                counts[start] += 1
                place = self.places[text_id] = (*start, counts[start])
                self.at[place] = Line(
                    scenes[node["id"]], message.node.get("speakerRef") or "", unit.text
                )

    def scene_of(self, place):
        return [other for other, line in self.at.items() if line.scene == self.at[place].scene]

    def are_twins(self, first, second, lasting):
        """With `second` for `first`, the scene's `lasting` lines still stand in their order."""
        if self.at.get(first) != self.at[second]:
            return False
        scene = self.scene_of(second)

        def fit(kept, room):
            lines = iter([self.at[place] for place in room])
            return all(self.at[place] in lines for place in kept if place in lasting)

        one, other = scene.index(first), scene.index(second)
        return fit(scene[:one], scene[:other]) and fit(scene[one + 1 :], scene[other + 1 :])


class Judge:
    def __init__(self, before, after, edited):
        self._before, self._after = before, after
        self._went = {p: (*edited.places[p[:2]], p[2]) for p in before.at if p[:2] in edited.places}
        self._came = {now: place for place, now in self._went.items()}

    def verdicts(self, held, done=None):
        """Yield a verdict and a place for each line.

        `held` has the old place of each new line's work. `done` are the old places that had any,
        if not all did.
        """
        for now, place in held.items():
            yield self._verdict(place, now), now
        for place in self._before.at if done is None else done:
            if place not in self._went:
                yield CUT, place
            elif self._went[place] not in held:
                yield LOST if self._went[place][0] in self._after.files else UNREACHED, place

    def _verdict(self, place, now):
        went, came = self._went, self._came
        if came.get(now) == place:
            return KEPT
        if now in came and self._before.are_twins(came[now], place, went):
            return TWIN
        if self._after.are_twins(went.get(place), now, came):
            return TWIN
        return MISATTACHED
