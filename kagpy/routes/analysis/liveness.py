"""Finds, for each node, the variables that can still change where the story goes or what fails.

A variable that is only shown, or only feeds others that are, is not among them.
"""

from collections.abc import Iterable
from heapq import heappop, heappush

from kagpy.routes.analysis.code import PICK, gather
from kagpy.routes.analysis.effects import Effects, Maybe, Steps, before
from kagpy.routes.analysis.flow import Flow, is_option
from kagpy.routes.analysis.variables import ALWAYS, CHANCE, Variables, everything_beside
from kagpy.runtime.evaluator import Form
from kagpy.story.model import Json


class Liveness:
    def __init__(self, flow: Flow) -> None:
        self.code = gather(flow.story)
        self.variables = Variables(e for code in self.code.values() for e in code)
        effects = Effects(self.variables)
        self._steps = {place: effects.of(code) for place, code in self.code.items()}
        self._flow = flow
        self._nodes = flow.story.nodes
        self._input = self.variables.both("local.$input")
        self.always = ALWAYS | sum(map(self.variables.exact, self.variables.escaped))
        self.ever = self._ever_needed()
        """What matters anywhere at all."""
        self._add_commits()
        self._in_between = flow.in_between()
        self._picked: dict[tuple[str, str], list[str]] = {}
        """Where each option leads."""
        for node_id, ways in flow.ways.items():
            for way in (way for way in ways if way.kind == "pick"):
                self._picked.setdefault((node_id, way.key), []).append(way.node)
        self._live = dict.fromkeys(self._nodes, 0)
        self._solve()
        self.drawing = {n for n, key in self._steps if not key and self._before(n) & CHANCE}
        """The nodes whose random numbers matter."""

    def at(self, node_ids: Iterable[str]) -> int:
        live = self.always
        for node_id in node_ids:
            live |= self._live.get(node_id, 0)
        return live

    def of_pick(self, node_id: str, key: str) -> int:
        """What matters to an option: `key` names one of a choice's, or is empty."""
        return self._before_pick(node_id, key) & ~CHANCE

    def heeds_chance(self, node_id: str, key: str | None) -> bool:
        """Whether the random numbers of a node matter, or with a key those of its option."""
        if key is None:
            return node_id in self.drawing
        return bool(self._before_pick(node_id, key) & CHANCE)

    def tests_that_tell_all(self, name: str) -> list[Form]:
        """The variable's comparisons with constants, unless anything else of its value matters."""
        variables = self.variables
        very_value = variables.exact(name) | variables.exact(everything_beside(name))
        is_only_tested = not very_value & self.ever and name not in variables.counters
        return variables.tests(name) if is_only_tested else []

    def heeds_input(self, box: Json) -> bool:
        """Whether it matters what a field, or the result of a command, is given."""
        if "node" not in box:
            return bool(box["name"] and self.variables.changed_by(box["name"]) & self.ever)
        return bool(before(self._steps.get((box["node"], PICK), []), 0, self.ever) & self._input)

    def _ever_needed(self) -> int:
        ever, known = self.always, 0
        while ever != known:
            known = ever
            for steps in reversed(self._steps.values()):
                ever |= before(steps, 0, ever)
        return ever

    def _add_commits(self) -> None:
        """`[commit]` may store any field."""
        stores: Steps = [
            Maybe(steps)
            for (node_id, key), steps in self._steps.items()
            if key == PICK and self._nodes[node_id]["commandRef"] == "edit"
        ]
        for node_id, node in self._nodes.items():
            if node.get("commandRef") == "commit":
                self._steps[node_id, ""] = [Maybe(stores, repeats=True)]

    def _solve(self) -> None:
        """It sweeps from the last node up, so that no node is worked out twice in one sweep."""
        order = list(reversed(self._nodes))
        sources: dict[str, list[int]] = {node_id: [] for node_id in order}
        for rank, node_id in enumerate(order):
            for way in self._flow.ways[node_id]:
                sources[way.node].append(rank)
        pending, queued = [(0, rank) for rank in range(len(order))], set(range(len(order)))
        while pending:
            sweep, rank = heappop(pending)
            queued.remove(rank)
            live = self._before(node_id := order[rank]) & ~(CHANCE | self._input)
            if live != self._live[node_id]:
                self._live[node_id] = live
                for source in set(sources[node_id]) - queued:
                    queued.add(source)
                    heappush(pending, (sweep + (source <= rank), source))

    def _before(self, node_id: str) -> int:
        node, live = self._nodes[node_id], 0
        for way in self._flow.ways[node_id]:
            if way.kind != "pick":
                live |= self._live[way.node]
        for key in node.get("options", [""] if is_option(node) else ()):
            live |= self.of_pick(node_id, key)
        steps = self._steps.get((node_id, ""))
        wanted = self.ever if node_id in self._in_between else self.always
        return before(steps, live, wanted) if steps else live

    def _before_pick(self, node_id: str, key: str) -> int:
        live = self.at(self._picked.get((node_id, key), ()))
        return before(self._steps.get((node_id, key or PICK), []), live, self.ever)
