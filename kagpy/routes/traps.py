"""Finds the states that the story can never leave."""

from collections.abc import Collection

from kagpy.routes.analysis.flow import spread
from kagpy.routes.search import Vertex


def find_traps(vertices: Collection[Vertex], exits: set[Vertex]) -> list[list[Vertex]]:
    """Each is a group of states that lead only to each other. The first was met first."""
    sources: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in vertices}
    for vertex in vertices:
        for target in vertex.onward:
            sources[target].append(vertex)
    free = spread([v for v in vertices if v.is_open or v in exits], sources.__getitem__, set())

    def roots(candidates: Collection[Vertex]) -> list[Vertex]:
        """Those that lead to none of the ones chosen before them."""
        chosen, seen = [], free.copy()
        for vertex in candidates:
            if vertex not in seen:
                chosen.append(vertex)
                spread([vertex], sources.__getitem__, seen)
        return chosen

    # A root that leads to a later one is only on the way to a trap; going backwards drops it.
    firsts = roots(roots(vertices)[::-1])[::-1]
    return [[first, *spread([first], lambda v: v.onward, set()) - {first}] for first in firsts]
