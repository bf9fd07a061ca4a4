"""Writes a route down as a playthrough."""

import json
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.routes.playthroughs.captions import matches
from kagpy.routes.playthroughs.judging import Stop, stops_of
from kagpy.routes.playthroughs.playthrough import (
    SUFFIX,
    find_playthroughs,
    playthrough_folder,
    written,
)
from kagpy.routes.route import Route
from kagpy.runtime.disk import read_whole, write_whole
from kagpy.runtime.trace import DEFAULT_LIMIT, TraceOptions, run_trace
from kagpy.story.model import Json, Story
from kagpy.wording import tidy

_LONGEST_VALUE = 200


def save_playthrough(compilation: Compilation, route: Route, start: str = "") -> Path:
    """Add it to the project's playthroughs, unless it is there. `start` is where play began."""
    data = playthrough_text(compilation.story, route, start).encode()
    folder = playthrough_folder(compilation)
    folder.mkdir(exist_ok=True)
    for path in find_playthroughs(folder):
        if read_whole(path).splitlines() == data.splitlines():
            return path
    paths = (folder / f"{number:03}{SUFFIX}" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_whole(path, data)
    return path


def playthrough_text(story: Story, route: Route, start: str = "") -> str:
    """It expects the first line after each pick, the last line, and the last values of `f`.

    Any other line can then be edited freely.
    """
    stops, variables = _traced(story, route)
    codes = sorted({problem["code"] for stop in stops for problem in stop.problems})
    lines = [f"start {written(start)}"] if start else []
    lines += [f"seed {route.seed}"] if route.seed else []
    lines += [f"allow {' '.join(codes)}"] if codes else []
    lines += [f"type {written(text)}" for text in route.inputs]
    steps = list(_steps(stops))
    # `expect` holds at the stop that the steps have come to, and they may have no name for this.
    if _is_named(stops):
        values = {name: json.dumps(value, ensure_ascii=False) for name, value in variables.items()}
        steps += [
            f"expect {name} = {value}"
            for name, value in values.items()
            if name.startswith("f.") and name[2:].isidentifier() and len(value) <= _LONGEST_VALUE
        ]
    if not steps:
        raise KagpyError("there is nothing to record yet")
    return "".join(f"{line}\n" for line in lines + steps)


def _traced(story: Story, route: Route) -> tuple[list[Stop], Json]:
    """The stops up to the route's last, which is not answered, and the variables there."""

    def trace(limit: int) -> list[Stop]:
        options = TraceOptions(route.choices, inputs=route.inputs, seed=route.seed, limit=limit)
        return stops_of(run_trace(story, options).output, [""])

    limit = DEFAULT_LIMIT if route.stops is None else route.stops
    stops = trace(limit)
    end = stops[-1].event
    if any(problem["code"] == "bad-pick" for problem in stops[-1].problems):
        raise KagpyError("these picks do not fit the story, so they cannot be recorded")
    if end["reason"] == "limit":
        stops = trace(limit + 1)[: limit + 1]
        stops[-1].event["chosen"] = None
    return stops[:-1] if end["reason"] == "stopped" else stops, end["vars"]


def _steps(stops: list[Stop]) -> Iterator[str]:
    closing = next((s for s in reversed(stops) if s.event["event"] == "wait" and _line(s)), None)
    is_after_pick = False
    for stop in stops:
        event = stop.event
        if event["event"] == "wait" and _line(stop) and (is_after_pick or stop is closing):
            yield f"see {written(_line(stop))}"
            is_after_pick = False
        elif event.get("chosen"):
            caption = tidy(stop.captions()[event["chosen"] - 1])
            is_clear = caption and matches(caption, stop.captions()) == [event["chosen"]]
            yield f"pick {written(caption)}" if is_clear else f"pick #{event['chosen']}"
            is_after_pick = True
        elif event["event"] == "choice":
            yield from (f"offered {written(tidy(c))}" for c in stop.captions() if tidy(c))
        elif event["event"] == "end":
            yield from [f"see {written(_line(stop))}"] * bool(_line(stop) and is_after_pick)
            yield "end"


def _line(stop: Stop) -> str:
    return stop.shown() if tidy(stop.event["text"]) else ""


def _is_named(stops: list[Stop]) -> bool:
    """Whether the steps lead to the last stop, and to no earlier one that shows the same."""
    last = stops[-1]
    if last.event["event"] != "wait":
        return last.event["event"] == "end" or any(map(tidy, last.captions()))
    since_pick = takewhile(lambda stop: stop.event["event"] == "wait", reversed(stops[:-1]))
    return bool(_line(last)) and not any(stop.shows(_line(last)) for stop in since_pick)
