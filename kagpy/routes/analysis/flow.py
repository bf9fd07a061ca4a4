"""Where each node can lead, whatever the variables hold."""

from collections.abc import Callable, Iterable

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.runtime.cursor import place_of
from kagpy.runtime.positions import way_on
from kagpy.runtime.values import Value
from kagpy.story.model import Json, Story, entry_id

_MOST_GUESSES = 2_000_000
_TOO_MANY_GUESSES = (
    "{file}:{line}: with this one, the computed targets could lead in more than {most:,} ways, "
    "too many to follow. Write out their `storage`, or split the scripts that have many labels"
)
_WIPING_PICKS = ("retire", "clear")


@frozen
class Way:
    node: str
    kind: str = "next"
    """`next`, `jump`, `call`, `pick` for an option's way, or `slip` past a jump that fails."""
    key: str = ""
    """Which of a choice's options, or of a command's outcomes."""
    is_guess: bool = False
    """Whether it is one of several places that a computed target could name."""


def literal(node: Json, name: str, absent: Value = None) -> Value:
    """A command's argument. One that is computed is None."""
    operand = node["arguments"].get(name)
    if operand is None:
        return absent
    return operand["value"]["value"] if operand["kind"] == "literal" else None


def spread[T](starts: Iterable[T], onward: Callable[[T], Iterable[T]], seen: set[T]) -> set[T]:
    """Add to `seen` all that can be reached without passing what it already holds."""
    pending = list(starts)
    while pending:
        item = pending.pop()
        if item not in seen:
            seen.add(item)
            pending += onward(item)
    return seen


class Flow:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.labels: dict[str, list[str]] = {}
        """The entries that lead to each node."""
        self._by_label: dict[str, list[str]] = {}
        self._by_file: dict[str, list[str]] = {}
        for name, entry in story.entries.items():
            self.labels.setdefault(entry["nodeRef"], []).append(name)
            self._by_label.setdefault(name.partition("*")[2], []).append(name)
            self._by_file.setdefault(entry["flowRef"], []).append(name)
        self._guesses = 0
        self.ways: dict[str, list[Way]] = {}
        for node_id, node in story.nodes.items():
            self.ways[node_id] = self._ways(node)
            if self._guesses > _MOST_GUESSES:
                raise KagpyError(_TOO_MANY_GUESSES.format(most=_MOST_GUESSES, **place_of(node)))

    def in_between(self) -> set[str]:
        """The nodes that can run while a call is open, or while an option stays on the stage.

        What comes after them depends on that call or option, and is not among their ways.
        """
        nodes, calls = self.story.nodes, [w for ws in self.ways.values() for w in ws]
        called = spread([w.node for w in calls if w.kind == "call"], self._onward, set())
        resumes = [way_on(nodes[n]) for n, ways in self.ways.items() if _calls(ways)]

        def while_held(node_id: str) -> list[str]:
            node = nodes[node_id]
            if node.get("commandRef") == "cm" or node.get("kagpy", {}).get("clear") == "cm":
                return []
            onward = [w.node for w in self.ways[node_id] if not _wipes(node, w)]
            if node["kind"] == "return" or node.get("commandRef") == "macro_exit":
                onward += resumes
                resumes.clear()
            return onward

        offers = [n for n, node in nodes.items() if "options" in node or is_option(node)]
        return called | spread(offers, while_held, set())

    def _onward(self, node_id: str) -> list[str]:
        return [way.node for way in self.ways[node_id]]

    def _ways(self, node: Json) -> list[Way]:
        match node["kind"]:
            case "dialogue" | "action":
                return [Way(way_on(node))]
            case "branch":
                return [Way(node["whenTrue"]["nodeRef"]), Way(node["whenFalse"]["nodeRef"])]
            case "choice":
                options = node["options"].items()
                return [Way(o["continuation"]["nodeRef"], "pick", key) for key, o in options]
            case "jump":
                return self._to([node["target"]["entryRef"]], "jump")
            case "call":
                return [Way(way_on(node)), *self._to([node["target"]["entryRef"]], "call")]
            case "command":
                return self._command_ways(node)
        return []

    def _command_ways(self, node: Json) -> list[Way]:
        onward = [Way(o["continuation"]["nodeRef"], key=k) for k, o in node["outcomes"].items()]
        match node["commandRef"]:
            case "close":
                return []
            case "problem" if literal(node, "fatal"):
                return []
            case "macro_enter":
                return onward + self._to([literal(node, "entry", "")], "call")
            case "goto" if literal(node, "mode") == "call":
                return onward + self._aimed(node, "call")
            case "goto":
                return [Way(way_on(node), "slip"), *self._aimed(node, "jump")]
            case "option" if node["arguments"].keys() & {"storage", "target"}:
                return onward + self._aimed(node, "pick")
        return onward

    def _aimed(self, node: Json, kind: str) -> list[Way]:
        """An option with no file of its own seeks its target where the story waits."""
        home = literal(node, "home", None if kind == "pick" else node["flowRef"])
        file, label = literal(node, "storage", home), literal(node, "target", "")
        if file is not None and label is not None:
            return self._to([entry_id(file, label)], kind)
        if file is not None:
            return self._to(self._by_file.get(file, []), kind, True)
        entries = list(self.story.entries) if label is None else self._by_label.get(label, [])
        own = entry_id(node["flowRef"], label or "")
        if "storage" in node["arguments"] or label is None or own not in entries:
            return self._to(entries, kind, len(entries) > 1)
        return self._to([own], kind) + self._to([e for e in entries if e != own], kind, True)

    def _to(self, names: list[str], kind: str, is_guess: bool = False) -> list[Way]:
        entries = self.story.entries
        self._guesses += len(names) * is_guess
        return [Way(entries[n]["nodeRef"], kind, "", is_guess) for n in names if n in entries]


def is_option(node: Json) -> bool:
    """Whether it adds an option that can be offered. A fixed button never is."""
    if node.get("commandRef") != "option":
        return False
    return not (literal(node, "fix") or literal(node, "role"))


def _calls(ways: list[Way]) -> bool:
    return any(way.kind == "call" for way in ways)


def _wipes(node: Json, way: Way) -> bool:
    if way.kind != "pick":
        return False
    if not way.key:
        return literal(node, "pick") in _WIPING_PICKS
    attrs = node["options"][way.key].get("kagpy", {}).get("attrs", {"pick": "retire"})
    return attrs.get("pick") in _WIPING_PICKS
