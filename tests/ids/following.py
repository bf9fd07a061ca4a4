"""Judges whether work on a line, such as its translation, has followed it through an edit."""

from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from kagpy.localization.messages import messages_of

KEPT, CUT, LOST, MISATTACHED = "kept", "cut", "lost", "misattached"
UNREACHED = "unreached"
"""The edits broke a computed jump, so that the line's script is no longer part of the story."""
UNDECIDABLE = TWIN, TWIN_SCENE, REPLACED = "twin", "twin scene", "replaced"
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
        """Only `lasting` lines of the same words stand between, and one such came or went."""
        line = self.at[second]
        if self.at.get(first) != line:
            return False
        runs = [[]]
        for place in self.scene_of(second):
            if self.at[place] == line:
                runs[-1].append(place)
            elif place in lasting:
                runs.append([])
        return any({first, second} <= {*run} and {*run} - lasting.keys() for run in runs)

    def neighbours(self, place, lasting):
        """The nearest `lasting` line of its scene above it, and that below."""
        places = [None, *(p for p in self.scene_of(place) if p in lasting or p == place), None]
        return places[places.index(place) - 1], places[places.index(place) + 1]


class Judge:
    def __init__(self, before, after, edited):
        self._before, self._after = before, after
        self._went = {p: (*edited.places[p[:2]], p[2]) for p in before.at if p[:2] in edited.places}
        self._came = {now: place for place, now in self._went.items()}

    def verdicts(self, held, flagged, done=None):
        """Yield a verdict and a place for each line.

        `held` has the old place of each new line's work, and `flagged` the lines whose work is
        marked for a second look. `done` are the old places that had any, if not all did.
        """
        for now, place in held.items():
            yield self._verdict(place, now, now in flagged), now
        for place in self._before.at if done is None else done:
            if place not in self._went:
                yield CUT, place
            elif self._went[place] not in held:
                yield LOST if self._went[place][0] in self._after.files else UNREACHED, place

    def _verdict(self, place, now, is_flagged):
        went, came = self._went, self._came
        if came.get(now) == place:
            return KEPT
        if now in came and self._before.are_twins(place, came[now], went):
            return TWIN
        if self._after.are_twins(went.get(place), now, came):
            return TWIN
        if now in came and self._are_in_twin_scenes(place, came[now]):
            return TWIN_SCENE
        return REPLACED if is_flagged and self._is_replaced(place, now) else MISATTACHED

    def _are_in_twin_scenes(self, first, second):
        """Two scenes read the same, line for line, and each has changed its file or its label."""
        at = self._before.at
        one, other = self._before.scene_of(first), self._before.scene_of(second)
        lasting = [(place, self._went.get(place)) for place in one + other]
        return (
            [at[place][1:] for place in one] == [at[place][1:] for place in other]
            and one.index(first) == other.index(second)
            and all(at[p].scene != self._after.at[now].scene for p, now in lasting if now)
        )

    def _is_replaced(self, place, now):
        """A line was cut or reworded, and one with mostly its words was written in its place."""
        old, new, itself = self._before.at[place], self._after.at[now], self._went.get(place)
        around = [self._went.get(p) for p in self._before.neighbours(place, self._went)]
        return (
            now not in self._came
            and self._after.at.get(itself, ("",))[-1] != old.words
            and tuple(around) == self._after.neighbours(now, self._came.keys() - {itself})
            and SequenceMatcher(None, old.words, new.words).ratio() >= 0.5
        )
