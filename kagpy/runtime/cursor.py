"""The place in the story, and the ways back from calls."""

from collections import deque

from kagpy.runtime.memory import Memory
from kagpy.runtime.values import ScriptError
from kagpy.story.model import Json, Story, entry_id

_TRAIL = 512


def place_of(node: Json) -> Json:
    """The `file` and `line` of the script that a node came from."""
    extras = node.get("kagpy", {})
    return {"file": extras.get("file", node.get("flowRef", "")), "line": extras.get("line", 0)}


def position_of(node: Json) -> str:
    """A line's position is the id of its text. Not every other node has one."""
    is_line = node["kind"] == "dialogue"
    position: str = (
        node["text"]["textRef"] if is_line else node.get("kagpy", {}).get("position", "")
    )
    return position


class Cursor:
    def __init__(self, story: Story, memory: Memory) -> None:
        self.node: Json = {}
        """The node that is running or waiting."""
        self.next = ""
        self.calls: list[Json] = []
        """For each call: its `node`, the node to `resume` at, and the caller's macro `frames`."""
        self.trail: deque[Json] = deque(maxlen=_TRAIL)
        """The nodes that ran last."""
        self._story = story
        self._memory = memory

    def find(self, node_id: str) -> Json:
        node = self._story.nodes.get(node_id)
        if node is None:
            raise ScriptError(f"there is no node `{node_id}`", "bad-story")
        return node

    def step(self) -> Json:
        node = self.node = self._story.nodes.get(self.next) or self.find(self.next)
        self.trail.append(node)
        return node

    def follow(self, continuation: Json) -> None:
        self.next = continuation["nodeRef"]

    def destination(self, attrs: Json) -> str:
        """The entry that `storage` and `target` name. If it is missing, `lenient` plays on."""
        flow = attrs.get("storage", attrs.get("home", self.node["flowRef"]))
        entry = entry_id(str(flow), attrs.get("target", ""))
        if entry not in self._story.entries:
            code = "lost-jump" if attrs.get("lenient") else "missing-label"
            raise ScriptError(missing_label(entry), code)
        return entry

    def go(self, entry: str) -> None:
        if entry not in self._story.entries:
            raise ScriptError(missing_label(entry), "missing-label")
        self.next = self._story.entries[entry]["nodeRef"]

    def jump(self, entry: str, keep_frames: bool) -> None:
        """A jump leaves the macros that were entered since the last call."""
        self.go(entry)
        if not keep_frames:
            self._memory.frames = self.calls[-1]["frames"].copy() if self.calls else []

    def call(self, entry: str) -> None:
        self._check_depth(self.calls, "calls")
        call = {"node": self.node["id"], "resume": self.next, "frames": self._memory.frames.copy()}
        self.go(entry)
        self.calls.append(call)

    def leave_call(self) -> Json:
        if not self.calls:
            raise ScriptError("[return] has no [call] to go back to", "call-stack")
        call = self.calls.pop()
        self.next, self._memory.frames = call["resume"], call["frames"].copy()
        return call

    def enter_macro(self, arguments: Json, entry: str) -> None:
        """With no entry, the macro's body follows in place."""
        self._check_depth(self._memory.frames, "macros")
        node, resume = (self.node["id"], self.next) if entry else ("", "")
        self._memory.frames.append({"arguments": arguments, "node": node, "resume": resume})
        if entry:
            self.go(entry)

    def leave_macro(self) -> None:
        if self._memory.frames:
            self.next = self._memory.frames.pop()["resume"] or self.next

    def _check_depth(self, stack: list[Json], what: str) -> None:
        limit = self._story.limits["maxCallDepth"]
        if len(stack) >= limit:
            raise ScriptError(f"{what} are nested more than {limit} deep", "call-stack")


def missing_label(entry: str) -> str:
    flow, _, label = entry.partition("*")
    return f"there is no label `*{label}` in {flow}" if flow else "the file to go to is missing"
