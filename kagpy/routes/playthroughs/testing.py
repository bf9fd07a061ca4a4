"""Runs playthroughs. Python turns their captions into picks, and either runtime traces those."""

from collections.abc import Callable, Iterator, Sequence

from attrs import Factory, define, evolve

from kagpy.routes.places import spot_of
from kagpy.routes.playthroughs.captions import pick_for
from kagpy.routes.playthroughs.judging import Judge, Mismatch, Stop, check_variable, stops_of
from kagpy.routes.playthroughs.playthrough import Playthrough, Step
from kagpy.routes.route import Route, captions, follow
from kagpy.runtime.interpreter import Interpreter
from kagpy.runtime.trace import TraceOptions, TraceResult, run_trace
from kagpy.story.model import Story

Runs = Sequence[tuple[Story, TraceOptions]]
Engine = Callable[[Runs], list[TraceResult]]

_SPARE_CLICKS = 5000
"""Between two picks, beyond one for each node. A story that needs more is taken to be endless."""


@define
class Verdict:
    playthrough: Playthrough
    failure: Mismatch | None = None
    notes: list[tuple[Step, str]] = Factory(list)

    def lines(self) -> list[str]:
        path = self.playthrough.path
        lines = [f"{'FAILED' if self.failure else 'ok':<6} {path}"]
        if self.failure:
            lines.append(f"  {path}:{self.failure.step.line}: {self.failure}")
            lines += [f"    {detail}" for detail in self.failure.details]
        return lines + [f"  {path}:{step.line}: note: {note}" for step, note in self.notes]


def trace_in_python(runs: Runs) -> list[TraceResult]:
    return [run_trace(story, options) for story, options in runs]


def run_playthroughs(cases: list[tuple[Story, Playthrough]], engine: Engine) -> list[Verdict]:
    """The engine is called at most twice: a trace gives variables only where it is cut off."""
    plans = [_plan(story, playthrough) for story, playthrough in cases]
    runs = [(story, options) for (story, _), (options, _) in zip(cases, plans, strict=True)]
    verdicts = [Verdict(playthrough) for _, playthrough in cases]
    ends: dict[tuple[int, int], Stop] = {}
    checks: list[tuple[int, int, Step, str]] = []
    for case, result in enumerate(engine(runs) if runs else []):
        stops = stops_of(result.output, plans[case][1])
        ends[case, len(stops) - 1] = stops[-1]
        judge = Judge(verdicts[case].playthrough, stops)
        try:
            judge.run()
        except Mismatch as mismatch:
            verdicts[case].failure = mismatch
        verdicts[case].notes = judge.notes
        checks += [(case, at, step, stops[at].place) for step, at in judge.expectations]
    cuts = sorted({(case, at) for case, at, _, _ in checks} - ends.keys())
    shorter = [(runs[case][0], evolve(runs[case][1], limit=at)) for case, at in cuts]
    for cut, result in zip(cuts, engine(shorter) if shorter else [], strict=True):
        ends[cut] = stops_of(result.output, [""])[-1]
    for case, at, step, place in reversed(checks):
        try:
            check_variable(step, ends[case, at].event["vars"], place)
        except Mismatch as mismatch:
            verdicts[case].failure = mismatch
    return verdicts


def _plan(story: Story, playthrough: Playthrough) -> tuple[TraceOptions, list[str]]:
    """Return what to trace, and the place in the script of each stop and of the end."""
    player, made, places = Interpreter(story, playthrough.seed), [], []

    def picks() -> Iterator[int]:
        for step in playthrough.steps:
            if step.verb == "pick":
                yield pick_for(step, captions(player))

    def place() -> str:
        spot = spot_of(player.world.cursor.node)
        return f"{spot.file}:{spot.line}"

    inputs, clicks = tuple(playthrough.inputs), 0
    for pick in follow(player, Route(inputs=inputs), picks()):
        places.append(place())
        made += [pick] if pick else []
        clicks = 0 if pick else clicks + 1
        if clicks > len(story.nodes) + _SPARE_CLICKS:
            break
    options = TraceOptions(tuple(made), inputs=inputs, seed=playthrough.seed, limit=len(places))
    return options, [*places, place()]
