"""Tags for the flow that VNLE's own nodes cannot express."""

from kagpy.runtime.cursor import missing_label
from kagpy.runtime.values import ScriptError
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json, entry_id


def destination(world: World, attrs: Json) -> str:
    """The entry that `storage` and `target` name. `lenient` lets play go on if it is missing."""
    attrs = {"home": world.cursor.node["flowRef"]} | attrs
    file = attrs["storage" if "storage" in attrs else "home"]
    entry = entry_id(file, attrs.get("target", ""))
    if entry not in world.story.entries:
        code = "lost-jump" if attrs.get("lenient") else "missing-label"
        raise ScriptError(missing_label(entry), code)
    return entry


class FlowTags(Tags):
    def _goto(self, attrs: Json) -> None:
        """`mode` is `jump`, `call`, or `return` to drop the newest call first."""
        cursor, entry = self.world.cursor, destination(self.world, attrs)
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
