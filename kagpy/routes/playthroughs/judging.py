"""Holds the steps of a playthrough against a trace, whichever runtime made it."""

import json

from attrs import define
from rapidfuzz import fuzz

from kagpy.routes.playthroughs.captions import bare, matches, pick_for
from kagpy.routes.playthroughs.playthrough import Playthrough, Step
from kagpy.runtime.values import Value
from kagpy.story.model import Json
from kagpy.wording import shortened, tidy

_WIDTH = 160


class Mismatch(Exception):
    def __init__(self, step: Step, message: str, *details: str) -> None:
        super().__init__(message)
        self.step = step
        self.details = details


@define
class Stop:
    """A wait, a choice, or the end of the trace."""

    event: Json
    place: str
    problems: list[Json]
    """Those that were reported on the way to it."""

    def shown(self) -> str:
        speaker, text = self.event.get("speaker"), tidy(self.event["text"])
        return f"{speaker}: {text}" if speaker else text

    def shows(self, words: str) -> bool:
        """`Ann: rain` holds of any line of Ann's with that word in it."""
        part = words.removeprefix(f"{self.event.get('speaker')}: ")
        return words in self.shown() or part in tidy(self.event["text"])

    def captions(self) -> list[str]:
        return [option["text"] for option in self.event.get("options", ())]

    def describe(self) -> str:
        if self.event["event"] == "choice":
            return f"{self.place} offers " + ", ".join(f'"{tidy(c)}"' for c in self.captions())
        if self.event["reason"] == "limit":
            return f"the story seems to repeat for ever at {self.place}"
        return f"the story ends at {self.place}"


def stops_of(output: str, places: list[str]) -> list[Stop]:
    stops: list[Stop] = []
    problems: list[Json] = []
    for event in map(json.loads, filter(None, output.split("\n"))):
        if event["event"] == "problem":
            problems.append(event)
        elif event["event"] != "tag":
            stops.append(Stop(event, places[min(len(stops), len(places) - 1)], problems))
            problems = []
    return stops


class Judge:
    """Lines that no step names are passed over, so that adding some breaks nothing."""

    def __init__(self, playthrough: Playthrough, stops: list[Stop]) -> None:
        self.notes: list[tuple[Step, str]] = []
        self.expectations: list[tuple[Step, int]] = []
        """Each `expect`, and the number of the stop at which it is to hold."""
        self._playthrough = playthrough
        self._stops = stops
        self._at = 0

    def run(self) -> None:
        """Raises Mismatch at the first step that does not hold."""
        for step in self._playthrough.steps:
            match step.verb:
                case "see":
                    self._see(step)
                case "never":
                    self._never(step)
                case "expect":
                    self._go_to(step, self._at)
                    self.expectations.append((step, self._at))
                case "end":
                    self._end(step)
                case _:
                    self._choice(step)

    def _ahead(self) -> range:
        """The stops up to the next choice, or the end."""
        last = self._at
        while self._stops[last].event["event"] == "wait":
            last += 1
        return range(self._at, last + 1)

    def _go_to(self, step: Step, number: int) -> Stop:
        for stop in self._stops[self._at : number + 1]:
            for problem in stop.problems:
                if problem["code"] not in self._playthrough.allowed:
                    place = f"{problem['file']}:{problem['line']}"
                    detail = f"{place}: [{problem['code']}] {problem['message']}"
                    raise Mismatch(step, "the story met a problem", detail)
        self._at = number
        return self._stops[number]

    def _see(self, step: Step) -> None:
        ahead = self._ahead()
        number = next((n for n in ahead if self._stops[n].shows(step.text)), ahead[-1])
        stop = self._go_to(step, number)
        if not stop.shows(step.text):
            lines = [self._stops[n] for n in ahead if self._stops[n].shown()]
            lines.sort(key=lambda line: -fuzz.partial_ratio(step.text, line.shown()))
            nearest = [f'{s.place} shows "{shortened(s.shown(), _WIDTH)}"' for s in lines[:1]]
            raise Mismatch(step, f'"{step.text}" is not shown', *nearest, f"then {stop.describe()}")

    def _never(self, step: Step) -> None:
        if stop := next((stop for stop in self._stops if stop.shows(step.text)), None):
            detail = f'{stop.place} shows "{shortened(stop.shown(), _WIDTH)}"'
            raise Mismatch(step, f'"{step.text}" is shown', detail)

    def _end(self, step: Step) -> None:
        stop = self._go_to(step, self._ahead()[-1])
        if stop.event.get("reason") not in ("end", "error"):
            raise Mismatch(step, "the story does not end", stop.describe())

    def _choice(self, step: Step) -> None:
        stop = self._go_to(step, self._ahead()[-1])
        captions = stop.captions()
        fitting = matches(step.text, captions)
        if step.verb == "not-offered":
            if not captions or any(bare(captions[p - 1]) == bare(step.text) for p in fitting):
                message = f'"{step.text}" is offered' if captions else "there is no choice"
                raise Mismatch(step, message, stop.describe())
        elif step.verb == "offered":
            if not fitting:
                raise Mismatch(step, f'"{step.text}" is not offered', stop.describe())
        elif not (pick := pick_for(step, captions)):
            trouble = "fits several options: write `pick #N`" if fitting else "is not offered"
            raise Mismatch(step, f'"{step.text}" {trouble}', stop.describe())
        elif stop.event["chosen"] != pick:
            raise Mismatch(step, "the runtimes offer different options", stop.describe())
        else:
            if step.value is None and tidy(captions[pick - 1]) != step.text:
                self.notes.append((step, f'this option now reads "{tidy(captions[pick - 1])}"'))
            self._go_to(step, self._at + 1)


def check_variable(step: Step, variables: Json, place: str) -> None:
    value = variables.get(step.text)
    if not _is_same(value, step.value):
        found, wanted = (json.dumps(v, ensure_ascii=False) for v in (value, step.value))
        found = "unset" if value is None else shortened(found, _WIDTH)
        raise Mismatch(step, f"{step.text} is {found}, not {wanted}", f"at {place}")


def _is_same(a: Value, b: Value) -> bool:
    """Python alone would take `true` for 1."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_is_same, a, b, strict=True))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_is_same(a[key], b[key]) for key in a)
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)
