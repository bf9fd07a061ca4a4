"""Lays one flow's nodes end to end, and joins each way on to the node that comes next."""

from kagpy.story.model import CHUNK_NODES, Json, entry_id


class Graph:
    def __init__(self, flow: str, number: int) -> None:
        self.flow = flow
        self.file = flow
        """Where the present lines are written: elsewhere, for the body of a macro."""
        self.nodes: list[Json] = []
        self.entries: dict[str, Json] = {}
        self.open: list[Json] = []
        """The continuations and entries that lead to whichever node comes next."""
        self.reached: dict[str, None] = {}
        """The entries that the nodes lead to."""
        self._number = number
        self._chunk = ""

    def label(self, name: str) -> Json:
        entry = {"id": entry_id(self.flow, name), "flowRef": self.flow}
        self.entries[entry["id"]] = entry
        self.open.append(entry)
        return entry

    def way_on(self) -> Json:
        continuation = {"kind": "node"}
        self.open.append(continuation)
        return continuation

    def add(self, kind: str, line: int) -> Json:
        count = len(self.nodes)
        if not count % CHUNK_NODES:
            self._chunk = f"{self._number}.{count // CHUNK_NODES}"
        node_id = f"{self._chunk}.{count}"
        for way in self.open:
            way["nodeRef"] = node_id
        self.open = []
        extras = {"line": line} if self.file is self.flow else {"line": line, "file": self.file}
        node = {"id": node_id, "kind": kind, "flowRef": self.flow, "kagpy": extras}
        self.nodes.append(node)
        return node

    def add_command(self, name: str, operands: Json, line: int) -> Json:
        node = self.add("command", line)
        node["commandRef"], node["arguments"] = name, operands
        node["outcomes"] = {"done": {"continuation": self.way_on(), "resultBindings": {}}}
        return node

    def add_transfer(self, kind: str, entry: str, line: int, keeps_frames: bool) -> Json:
        node = self.add(kind, line)
        node["target"] = {"flowRef": entry.partition("*")[0], "entryRef": entry}
        self.reached[entry] = None
        if keeps_frames:
            node["kagpy"]["keepFrames"] = True
        return node

    def detour(self, entry: str, line: int, keeps_frames: bool) -> Json:
        """A continuation to a jump that stands aside from the straight way."""
        straight, self.open = self.open, []
        continuation = self.way_on()
        self.add_transfer("jump", entry, line, keeps_frames)
        self.open = straight
        return continuation
