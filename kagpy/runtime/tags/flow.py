"""Tags for the flow that VNLE's own nodes cannot express."""

from kagpy.runtime.world import Tags
from kagpy.story.model import Json


class FlowTags(Tags):
    def _goto(self, attrs: Json) -> None:
        """`mode` is `jump`, `call`, or `return` to drop the newest call first."""
        cursor, entry = self.world.cursor, self.world.cursor.destination(attrs)
        if attrs["mode"] == "call":
            cursor.call(entry)
            return
        if attrs["mode"] == "return":
            cursor.leave_call()
        cursor.jump(entry, attrs.get("keep_frames", False))

    def _macro_enter(self, attrs: Json) -> None:
        self.world.cursor.enter_macro(attrs.get("arguments", {}), attrs.get("entry", ""))

    def _macro_exit(self, attrs: Json) -> None:
        self.world.cursor.leave_macro()

    def _clearstack(self, attrs: Json) -> None:
        stack = attrs.get("stack", "all")
        if stack in ("all", "call"):
            self.world.cursor.calls.clear()
        if stack in ("all", "macro"):
            self.world.memory.frames.clear()
