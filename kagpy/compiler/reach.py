"""Finds which nodes a story can reach, outside any call and inside one."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from kagpy.story.model import Json, Story, entry_id


class Reach:
    def __init__(self, story: Story, entries: Iterable[str]) -> None:
        """`entries` are where play may begin, besides the start."""
        self.main: set[str] = set()
        self.called: set[str] = set()
        self.entries: set[str] = set()
        """The entries that something names outright."""
        self._story = story
        self._computed: set[tuple[str | None, str | None]] = set()
        self._calls: list[str] = []
        starts = [self._node_of(entry) for entry in (story.start["entryRef"], *entries)]
        self._spread(starts.copy(), self.main)
        self.named = set() if self._computed else self.main
        """The part of `main` that no guess at a computed way is needed for."""
        if self._computed:
            self._spread(starts, self.named)  # Each computed way is followed only once.
        self._computed.clear()
        self._spread(self._calls, self.called)

    def _node_of(self, entry: str) -> str:
        self.entries.add(entry)
        node_id: str = self._story.entries[entry]["nodeRef"]
        return node_id

    def _spread(self, pending: list[str], seen: set[str]) -> None:
        nodes = self._story.nodes
        while pending:
            node_id = pending.pop()
            if node_id in seen:
                continue
            seen.add(node_id)
            node = nodes[node_id]
            match node["kind"]:
                case "dialogue" | "action":
                    pending.append(node["continuation"]["nodeRef"])
                case "command":
                    pending += self._after_command(node)
                case "branch":
                    pending += node["whenTrue"]["nodeRef"], node["whenFalse"]["nodeRef"]
                case "choice":
                    pending += (o["continuation"]["nodeRef"] for o in node["options"].values())
                case "jump":
                    pending.append(self._node_of(node["target"]["entryRef"]))
                case "call":
                    pending.append(node["continuation"]["nodeRef"])
                    self._calls.append(self._node_of(node["target"]["entryRef"]))

    def _after_command(self, node: Json) -> list[str]:
        ways = [outcome["continuation"]["nodeRef"] for outcome in node["outcomes"].values()]
        if node["commandRef"] not in ("goto", "option", "macro_enter", "close"):
            return ways
        # What is computed while the story plays is None. The linker may not have filled it in.
        given = {
            name: operand["value"]["value"] if operand and operand["kind"] == "literal" else None
            for name, operand in node["arguments"].items()
        }
        if "entry" in given:
            return [*ways, self._node_of(given["entry"] or "")]
        if "storage" not in given and "target" not in given:
            return [] if node["commandRef"] == "close" else ways
        file, label = (
            given.get("storage", given.get("home", node["flowRef"])),
            given.get("target", ""),
        )
        targets = list(self._targets(file, label))
        if not targets and label and "storage" not in given:
            targets = list(self._targets(None, label))
        is_call = given.get("mode") == "call" or given.get("fix", False) is not False
        self._calls += targets if is_call or given.get("mode") == "return" else []
        return ways if is_call else ways + targets

    def _targets(self, file: str | None, label: str | None) -> Iterator[str]:
        if file is not None and label is not None:
            if entry_id(file, label) in self._story.entries:
                yield self._node_of(entry_id(file, label))
        elif (file, label) not in self._computed:
            self._computed.add((file, label))
            yield from self._nodes_by_half.get((file, label), ())

    @cached_property
    def _nodes_by_half(self) -> dict[tuple[str | None, str | None], list[str]]:
        """Where a way may lead whose file, label or both are computed."""
        nodes: dict[tuple[str | None, str | None], list[str]] = {}
        for name, entry in self._story.entries.items():
            for half in ((entry["flowRef"], None), (None, name.partition("*")[2]), (None, None)):
                nodes.setdefault(half, []).append(entry["nodeRef"])
        return nodes
