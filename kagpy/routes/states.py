"""Keeps a waiting story so that it can be played on many times, and tells such states apart."""

from hashlib import blake2b
from operator import is_

import orjson
from attrs import frozen

from kagpy.routes.analysis.liveness import Liveness
from kagpy.runtime.commands import Request
from kagpy.runtime.heap import HeapWriter
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.stage import only
from kagpy.runtime.values import Value
from kagpy.story.model import Json

Copies = dict[int, tuple[Value, Value]]
"""By its id, each array or dictionary and a shallow copy of it."""

_SMALL = 16
_OF_AN_OPTION = (
    "node", "key", "window", "kind", "pick", "locked", "storage", "target", "home", "keep_frames",
    "lenient",
)  # fmt: skip


@frozen(eq=False)
class Saved:
    """Arrays and dictionaries are put back in place, so those that were shared stay shared."""

    state: State
    request: Request | None
    node: Json
    next: str
    calls: list[Json]
    frames: list[Json]
    stage: Json
    objects: Copies

    @classmethod
    def of(cls, player: Interpreter, earlier: Copies) -> Saved:
        """Large objects that have not changed share their copy with the earlier state."""
        cursor, memory = player.world.cursor, player.world.memory
        frames = [*memory.frames, *(frame for call in cursor.calls for frame in call["frames"])]
        roots = [*memory.scopes.values(), *(frame["arguments"] for frame in frames)]
        roots += [option["preexp"] for option in player.stage.options if "preexp" in option]
        return cls(
            player.state, player.request, cursor.node, cursor.next, cursor.calls.copy(),
            memory.frames.copy(), player.stage.snapshot(), _copies(roots, earlier),
        )  # fmt: skip

    def restore(self, player: Interpreter) -> None:
        cursor = player.world.cursor
        player.state, player.request, player.failed = self.state, self.request, False
        cursor.node, cursor.next, cursor.calls = self.node, self.next, self.calls.copy()
        player.world.memory.frames = self.frames.copy()
        player.world.evaluator.steps = 0
        player.stage.restore(self.stage)
        for holder, content in self.objects.values():
            holder.clear()
            if type(holder) is list:
                holder.extend(content)
            else:
                holder.update(content)


def _copies(pending: list[Value], earlier: Copies) -> Copies:
    found: Copies = {}
    while pending:
        holder = pending.pop()
        if isinstance(holder, list | dict) and id(holder) not in found:
            old = earlier.get(id(holder)) if len(holder) > _SMALL else None
            found[id(holder)] = old if old and _is_unchanged(*old) else (holder, holder.copy())
            members = holder if isinstance(holder, list) else holder.values()
            pending += [m for m in members if type(m) is list or type(m) is dict]
    return found


def _is_unchanged(holder: Value, copy: Value) -> bool:
    """By identity, as `==` would take 1 for true."""
    if len(holder) != len(copy) or not all(map(is_, holder, copy, strict=True)):
        return False
    return isinstance(holder, list) or all(map(is_, holder.values(), copy.values(), strict=True))


class Fingerprints:
    """Two states with one fingerprint take the same ways and meet the same errors from then on."""

    def __init__(self, player: Interpreter, liveness: Liveness) -> None:
        self._player = player
        self._liveness = liveness
        self._listed: dict[int, list[tuple[str, str, str, bool]]] = {}
        self._picks: dict[tuple[str, str], int] = {}

    def take(self, more: Value) -> bytes:
        player = self._player
        cursor, memory = player.world.cursor, player.world.memory
        heap = HeapWriter(memory.scopes)
        options = [o for o in player.stage.options if not (o.get("fix") or o.get("role"))]

        def frames(stack: list[Json]) -> Value:
            return [[frame["resume"], heap.members(frame["arguments"])] for frame in stack]

        parts = [
            [player.state.value, cursor.node["id"], cursor.next, more, frames(memory.frames)],
            [[call["resume"], frames(call["frames"])] for call in cursor.calls],
            [[heap.value(o.get("preexp")), *map(o.get, _OF_AN_OPTION)] for o in options],
            self._stage(),
            self._variables(self._live(options), heap),
            heap.heap(),
        ]
        return blake2b(orjson.dumps(parts), digest_size=16).digest()

    def _live(self, options: list[Json]) -> int:
        """Besides the node that is next, any call may return and any option may be picked."""
        player = self._player
        cursor = player.world.cursor
        frames = [*player.world.memory.frames, *(f for c in cursor.calls for f in c["frames"])]
        ahead = [record["resume"] for record in (*cursor.calls, *frames)]
        if player.request:
            ahead += [o["continuation"]["nodeRef"] for o in cursor.node["outcomes"].values()]
        elif player.state is not State.CHOICE_WAIT:
            ahead.append(cursor.next)
        live = self._liveness.at(ahead)
        for option in options:
            pick = option["node"], option["key"]
            if pick not in self._picks:
                self._picks[pick] = self._liveness.of_pick(*pick)
            live |= self._picks[pick]
        return live

    def _variables(self, live: int, heap: HeapWriter) -> list[Value]:
        variables, scopes = self._liveness.variables, self._player.world.memory.scopes
        if live not in self._listed:
            named = [(name, name.partition("."), exact) for name, exact in variables.listed(live)]
            self._listed[live] = [(n, p[0], p[2], exact) for n, p, exact in named if p[0] in scopes]
        values: list[Value] = []
        for name, scope, key, is_exact in self._listed[live]:
            held = scopes[scope]
            if key == "*":
                keys = held if name in variables.escaped else sorted(held)
                values.append([[member, heap.value(held[member])] for member in keys])
            elif not is_exact:
                values.append(heap.value(variables.look(name, held.get(key))))
            else:
                values.append(heap.value(held[key]) if key in held else [])
        return values

    def _stage(self) -> list[Value]:
        """What decides whether options are shown and cleared, and whether a character is known."""
        stage, heeds = self._player.stage, self._liveness.heeds_input
        windows = [record["window"] for record in (*stage.options, *stage.fields)]
        return [
            stage.window,
            stage.config.get("erafterpage"),
            _switched(stage.layers, windows),
            [[place, _switched(kept["layers"], [])] for place, kept in sorted(stage.kept.items())],
            sorted([name, sorted(known["faces"])] for name, known in stage.characters.items()),
            [
                only(box, ("node", "window", "filled", "value" if heeds(box) else ""))
                for box in stage.fields
            ],
        ]


def _switched(layers: dict[str, Json], windows: list[str]) -> list[str]:
    """The message windows that are not as visible as they start out."""
    return sorted(
        key
        for key, layer in layers.items()
        if ("/message" in key or key in windows) and bool(layer["visible"]) != key.endswith("e0")
    )
