"""Collects what searches meet: endings, problems, and the lines and options that were shown."""

import re

from attrs import define, frozen

from kagpy.routes.analysis.flow import Flow
from kagpy.routes.places import scenes_of
from kagpy.routes.route import Route
from kagpy.routes.search import Path, Search, Vertex, Visit
from kagpy.runtime.interpreter import Problem, State
from kagpy.story.model import Json

_ENDING = re.compile(
    r"(?:(?<![A-Za-z])|good|bad|true|happy|normal)end(?:ing)?(?![a-z])"
    r"|(?<![A-Z])(?:End(?:ing)?(?![a-z])|END(?:ING)?(?![A-Z]))|エンド|结局|結局"
)
"""As in `*end`, `*good_end` and `*BadEnding2`, but not `*friend`."""
_TITLE = re.compile(r"(?:^|[/*])title[^/]*$", re.IGNORECASE)


@define
class Witness:
    """A way to something. It has a route once a seed is known that really takes it."""

    path: Path
    route: Route | None = None


@frozen
class Finish:
    """The last stretch of a route: all that follows its last pick or draw."""

    node: str
    last_line: str
    labels: tuple[str, ...]
    """Those that it passes which are named like an ending."""
    origin: tuple[str, str, str]
    """The node that it starts from, and the node and key of the option picked there."""
    lines: tuple[str, ...]
    at_title: bool


class Survey:
    def __init__(self, flow: Flow) -> None:
        self.finishes: dict[Finish, Witness] = {}
        self.problems: dict[Problem, Witness] = {}
        self.empty_choices: dict[str, Witness] = {}
        """Where a port stops for want of an option, which its engine holds to be no error."""
        self.exits: set[Vertex] = set()
        """The states from which the story goes back to its title screen."""
        self.played: set[str] = set()
        self.offered: set[tuple[str, str]] = set()
        self._nodes = flow.story.nodes
        self._first_menu = ""
        """The choice that comes before any line, if one does."""
        self._scenes = scenes_of(flow.story)
        self._labels = {
            node_id: named
            for node_id, entries in flow.labels.items()
            if (named := [entry for entry in entries if _is_ending(entry)])
        }

    def note(self, search: Search, visit: Visit) -> None:
        player, move = search.walker.player, visit.move
        node = player.world.cursor.node
        self.played.update([passed["id"] for passed in move.nodes])
        if visit.is_new and player.state is State.CHOICE_WAIT:
            self.offered.update((o["node"], o["key"]) for o in player.stage.live_options())
        for problem in move.problems:
            _keep(self.problems, problem, visit.path, search.seed)
        if player.state is State.END and not player.failed:
            if "options" in node:
                _keep(self.empty_choices, node["id"], visit.path, search.seed)
            else:
                _keep(self.finishes, self._finish(node, visit, False), visit.path, search.seed)
        elif player.state is State.CHOICE_WAIT and self._is_back_at_title(node, visit):
            self.exits.add(visit.origin)
            _keep(self.finishes, self._finish(node, visit, True), visit.path, search.seed)

    def _is_back_at_title(self, node: Json, visit: Visit) -> bool:
        """Many games never end: after the last line they show their first menu again."""
        move = visit.move
        if visit.path.earlier is None:
            is_silent = all(passed["kind"] != "dialogue" for passed in move.nodes)
            self._first_menu = node["id"] if is_silent else ""
            return False
        if not move.last_line:
            return False
        if (
            node["id"] == self._first_menu
            and self._nodes[move.last_line]["flowRef"] != node["flowRef"]
        ):
            return True
        is_title = _TITLE.search(self._scenes[node["id"]])
        return bool(is_title) and any(earlier.pick for earlier in visit.path.moves())

    def _finish(self, node: Json, visit: Visit, at_title: bool) -> Finish:
        move, option = visit.move, visit.move.option
        origin = visit.origin.node["id"], option.get("node", ""), option.get("key", str(move.pick))
        labels = [name for passed in move.nodes for name in self._labels.get(passed["id"], ())]
        lines = tuple(passed["id"] for passed in move.nodes if "text" in passed)
        return Finish(node["id"], move.last_line, tuple(labels), origin, lines, at_title)


def _is_ending(entry: str) -> bool:
    file, _, label = entry.partition("*")
    return bool(_ENDING.search(label or file.rpartition("/")[2]))


def _keep[T](found: dict[T, Witness], key: T, path: Path, seed: int | None) -> None:
    witness = found.setdefault(key, Witness(path))
    if witness.route is None and seed is not None:
        witness.route = path.route(seed)
