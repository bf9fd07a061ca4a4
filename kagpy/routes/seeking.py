"""Finds a real route to a line of a script."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve

from kagpy.compiler import Compilation
from kagpy.compiler.project import find_place
from kagpy.errors import KagpyError
from kagpy.routes.analysis.flow import Flow
from kagpy.routes.analysis.liveness import Liveness
from kagpy.routes.chance import seed_for
from kagpy.routes.places import spot_of, words_of
from kagpy.routes.route import Route, follow
from kagpy.routes.search import MOST_SEEDS, Limits, Search, Visit
from kagpy.runtime.interpreter import Interpreter
from kagpy.story.model import Json, Story
from kagpy.syntax.tokens import Tag
from kagpy.wording import tidy

_STATES, _SECONDS = 200_000, 30.0
_CLOSERS = {"dialogue": ("l", "p"), "choice": ("s",)}


def route_to_line(compilation: Compilation, place: str) -> Route:
    """`place` is `FILE:LINE`. The route's last stop is the first wait at or after that line.

    Raises KagpyError, saying why, if none is found.
    """
    story, limits = compilation.story, Limits(_STATES, _SECONDS)
    goals, liveness = _nodes_at(compilation, place), Liveness(Flow(story))
    is_possible = False
    for seed in (0, None, *range(1, MOST_SEEDS)):
        search = Search(story, liveness, seed)
        for visit in _arrivals(search, limits, goals):
            is_possible = True
            found = seed if seed is not None else seed_for(visit.path.all_draws(), limits.is_late)
            if found is not None:
                return _cut_at(story, visit.path.route(found), goals)
        is_whole = not (search.limit or search.gaps or (seed is not None and search.has_chance))
        if is_whole and not is_possible:
            raise KagpyError(f"no route leads to {place}: every way through the story was tried")
        if limits.is_late() or not search.has_chance:
            break
    reason = "only rare chance leads there" if is_possible else "not every way could be tried"
    raise KagpyError(f"no route to {place} was found: {reason}. `--start` begins at any label")


def _arrivals(search: Search, limits: Limits, goals: set[str]) -> Iterator[Visit]:
    share = 0.4 if search.seed == 0 else 0.8 if search.seed is None else 1.0
    for visit in search.visits(limits, limits.states, share):
        if any(node["id"] in goals for node in visit.move.nodes):
            yield visit


def _cut_at(story: Story, route: Route, goals: set[str]) -> Route:
    player = Interpreter(story, route.seed)
    trail = player.world.cursor.trail = deque[Json]()
    stops = 0
    for _ in follow(player, route):
        if any(node["id"] in goals for node in trail):
            break
        trail.clear()
        stops += 1
    return evolve(route, stops=stops)


def _nodes_at(compilation: Compilation, place: str) -> set[str]:
    """A line with nothing to run stands for the next that has."""
    name, _, number = place.rpartition(":")
    if not name or not (number.isascii() and number.isdigit() and 0 < len(number) < 10):
        raise KagpyError(f"`{place}` is not a place: write it as FILE:LINE, such as first.ks:12")
    file, line = _script(compilation, name), int(number)
    source = next((source for source in compilation.sources if source.path == file), None)
    if source is None:
        raise KagpyError(f"no route leads to {place}: nothing in the story names {file}")
    if not 0 < line <= len(source.lines):
        raise KagpyError(f"there is no line {line} in {file}, which has {len(source.lines)}")
    story = compilation.story
    lines = _nodes_by_line(story, file)
    earlier = lines.get(max((n for n in lines if n <= line), default=0), [])
    later = lines.get(min((n for n in lines if n >= line), default=0), earlier)
    items = [token.item for token in source.tokens if token.line == line]
    holding = [node for node in earlier if _holds(story, node, items)]
    return {node["id"] for node in holding or [n for n in later if "text" in n] or later}


def _nodes_by_line(story: Story, file: str) -> dict[int, list[Json]]:
    """The line of an option stands for its choice, not for the jump that picking it takes."""
    choices = {
        option["continuation"]["nodeRef"]: node
        for node in story.nodes.values()
        for option in node.get("options", {}).values()
    }
    lines: dict[int, list[Json]] = {}
    for node_id, node in story.nodes.items():
        if (spot := spot_of(node)).file == file:
            lines.setdefault(spot.line, []).append(choices.get(node_id, node))
    return lines


def _holds(story: Story, node: Json, items: Sequence[object]) -> bool:
    """Whether a node that begins on an earlier line goes on to these words, or this wait."""
    words = [tidy(item) for item in items if isinstance(item, str) and item.strip()]
    if words:
        return words[0] in words_of(story, node)
    closers = _CLOSERS.get(node["kind"], ())
    return any(isinstance(item, Tag) and item.name in closers for item in items)


def _script(compilation: Compilation, name: str) -> str:
    """A path from the present folder counts, and so does a name as `storage` takes it."""
    path, root = Path(name).resolve(), compilation.root.resolve()
    if path.is_file() and path.is_relative_to(root):
        name = path.relative_to(root).as_posix()
    return find_place(compilation.project.files, name).partition("*")[0]
