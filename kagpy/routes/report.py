"""Explores a story, and says what can happen in it."""

from collections.abc import Iterator
from itertools import takewhile

from attrs import Factory, define, frozen

from kagpy.routes.analysis.flow import Flow, is_option
from kagpy.routes.analysis.liveness import Liveness
from kagpy.routes.chance import seed_for
from kagpy.routes.places import Spot, caption_of, is_line, scenes_of, spot_of, words_of
from kagpy.routes.route import Route
from kagpy.routes.search import MOST_SEEDS, Limits, Search
from kagpy.routes.survey import Finish, Survey, Witness
from kagpy.routes.traps import find_traps
from kagpy.runtime.interpreter import State
from kagpy.story.model import Story

_GAPS = {
    "chance": "only some of the random numbers were tried here",
    "input": "only some of the possible answers were tried here",
}
_LISTS = {"no-options": "dead_ends", "endless-loop": "loops"}


@frozen
class Finding:
    code: str
    spot: Spot
    """Its text is the last line of an ending, and the message of anything else."""
    route: Route | None
    """None if it takes chance that is too rare to find a seed for."""
    is_error: bool = False
    label: str = ""


@define
class Report:
    states: int
    limit: str
    """`states` or `time`, if the search was cut short."""
    gaps: list[Spot]
    """Where not all that can happen was tried."""
    options_never_offered: list[Spot]
    lines_never_shown: list[Spot]
    endings: list[Finding] = Factory(list)
    dead_ends: list[Finding] = Factory(list)
    loops: list[Finding] = Factory(list)
    errors: list[Finding] = Factory(list)
    speakers: dict[str, str] = Factory(dict)
    """Who spoke at each node that was shown."""

    @property
    def complete(self) -> bool:
        return not (self.limit or self.gaps)

    @property
    def has_error(self) -> bool:
        return any(found.is_error for found in (*self.errors, *self.dead_ends, *self.loops))

    @property
    def is_flawless(self) -> bool:
        faults = self.errors or self.dead_ends or self.loops
        return self.complete and not (
            faults or self.options_never_offered or self.lines_never_shown
        )


def explore(story: Story, limits: Limits) -> Report:
    return _Exploration(story, limits).report()


class _Exploration:
    def __init__(self, story: Story, limits: Limits) -> None:
        flow = Flow(story)
        self._story = story
        self._limits = limits
        self._liveness = Liveness(flow)
        self._survey = Survey(flow)
        self._whole = self._search(None, limits.states, 0.6)
        self._traps: dict[tuple[str, Spot], tuple[bytes, Witness]] = {}
        self._note_traps()
        self._find_seeds()

    def report(self) -> Report:
        whole, survey, nodes = self._whole, self._survey, self._story.nodes
        gaps = sorted({spot_of(node, _GAPS[kind]) for (kind, _), node in whole.gaps.items()})
        options = _never(self._options(), survey.offered)
        lines = _never(self._lines(), survey.played)
        report = Report(len(whole.vertices), whole.limit, gaps, options, lines, self._endings())
        report.speakers = whole.walker.speakers
        for problem, witness in survey.problems.items():
            spot = Spot(problem.file, problem.line, problem.message)
            found = Finding(problem.code, spot, witness.route, True)
            getattr(report, _LISTS.get(problem.code, "errors")).append(found)
        for node_id, witness in survey.empty_choices.items():
            spot = spot_of(nodes[node_id], "none of the options here is available")
            report.dead_ends.append(Finding("no-options", spot, witness.route))
        for (code, spot), (_, witness) in self._traps.items():
            found = Finding(code, spot, witness.route, code == "endless-loop")
            (report.dead_ends if code == "no-way-out" else report.loops).append(found)
        return report

    def _search(self, seed: int | None, most: int, share: float) -> Search:
        search = Search(self._story, self._liveness, seed)
        for visit in search.visits(self._limits, most, share):
            self._survey.note(search, visit)
        return search

    def _note_traps(self) -> None:
        fingerprints = {vertex: mark for mark, vertex in self._whole.vertices.items()}
        for trap in find_traps(fingerprints, self._survey.exits):
            choices = [v for v in trap if v.state in (State.CHOICE_WAIT, State.COMMAND_WAIT)]
            if choices:
                code, message = "no-way-out", "no picks lead from here to an ending"
            elif any(vertex.state is State.MESSAGE_WAIT for vertex in trap):
                code, message = "endless-text", "these lines repeat for ever"
            else:
                code, message = "endless-loop", "the story goes round for ever without waiting"
            first = min(choices or trap, key=lambda vertex: vertex.number)
            if first.path:
                known = fingerprints[first], Witness(first.path)
                self._traps.setdefault((code, spot_of(first.node, message)), known)

    def _unproved(self) -> list[list[Witness]]:
        """For each finding that has no route yet, the ways to it."""
        survey = self._survey
        single = [*survey.problems.values(), *survey.empty_choices.values()]
        single += [witness for _, witness in self._traps.values()]
        groups = [[survey.finishes[f] for f in group] for group in _grouped(list(survey.finishes))]
        groups += [[witness] for witness in single]
        return [group for group in groups if not any(witness.route for witness in group)]

    def _find_seeds(self) -> None:
        """Seed 0 comes first, as it needs no `--seed`. Other seeds also fill gaps in the search."""
        whole, limits = self._whole, self._limits
        if whole.has_chance:
            self._play_seed(0, 0.8)
        for group in self._unproved():
            for witness in group:
                seed = seed_for(witness.path.all_draws(), limits.is_late)
                if seed is not None:
                    witness.route = witness.path.route(seed)
                    break
        has_gap = any(kind == "chance" for kind, _ in whole.gaps)
        for seed in range(1, MOST_SEEDS):
            if limits.is_late() or not (has_gap or self._unproved()):
                break
            self._play_seed(seed, 1.0)

    def _play_seed(self, seed: int, share: float) -> None:
        most = min(2 * len(self._whole.vertices) + 1000, self._limits.states)
        search = self._search(seed, most, share)
        for fingerprint, witness in self._traps.values():
            vertex = search.vertices.get(fingerprint)
            if vertex and vertex.path and not witness.route:
                witness.route = vertex.path.route(seed)

    def _endings(self) -> list[Finding]:
        nodes, scenes, endings = self._story.nodes, scenes_of(self._story), []
        for group in _grouped(list(self._survey.finishes)):
            routes = [route for f in group if (route := self._survey.finishes[f].route)]
            route = min(routes, key=lambda r: (r.seed != 0, len(r.choices)), default=None)
            finish = group[0]
            last = nodes[finish.last_line or finish.node]
            spot = spot_of(
                last if finish.at_title else nodes[finish.node], words_of(self._story, last)
            )
            label = finish.labels[0] if finish.labels else scenes[last["id"]]
            endings.append(Finding("title" if finish.at_title else "end", spot, route, label=label))
        return sorted(endings, key=lambda ending: ending.spot)

    def _options(self) -> Iterator[tuple[tuple[str, str], Spot]]:
        story = self._story
        for node_id, node in story.nodes.items():
            for key, option in node.get("options", {}).items():
                jump = story.nodes[option["continuation"]["nodeRef"]]
                yield (node_id, key), spot_of(jump, words_of(story, option))
            if is_option(node):
                yield (node_id, ""), spot_of(node, caption_of(story, node))

    def _lines(self) -> Iterator[tuple[str, Spot]]:
        for node_id, node in self._story.nodes.items():
            if is_line(self._story, node):
                yield node_id, spot_of(node, words_of(self._story, node))


def _never[T](every: Iterator[tuple[T, Spot]], met: set[T]) -> list[Spot]:
    """A macro can make several nodes of one line, which counts as met if any of them is."""
    spots: dict[Spot, bool] = {}
    for key, spot in every:
        spots[spot] = spots.get(spot, False) or key in met
    return sorted(spot for spot, is_met in spots.items() if not is_met)


def _grouped(finishes: list[Finish]) -> list[list[Finish]]:
    """Those that are one ending.

    They stop at one place, after one line and the same ending labels. Where variables make one
    pick lead to different lines before a shared close, the last such line tells them apart too.
    """
    variants: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for finish in finishes:
        variants.setdefault((finish.node, *finish.origin), []).append(finish.lines[::-1])
    telling = set()
    for backwards in variants.values():
        columns = map(set, zip(*backwards, strict=False))
        shared = len(list(takewhile(lambda column: len(column) == 1, columns)))
        telling |= {lines[shared] for lines in backwards if lines[shared:]}
    groups: dict[tuple[str, ...], list[Finish]] = {}
    for finish in finishes:
        mark = next((line for line in reversed(finish.lines) if line in telling), "")
        groups.setdefault((finish.node, finish.last_line, mark, *finish.labels), []).append(finish)
    return list(groups.values())
