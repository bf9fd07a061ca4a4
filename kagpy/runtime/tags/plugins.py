"""Tags that start and stop tag plugins. Each instance is a record in `stage.screen`."""

import re

from kagpy.runtime.stage import only, without
from kagpy.runtime.values import ScriptError
from kagpy.runtime.world import Tags
from kagpy.story.model import Json

PREFIX = "plugin/"
_ID = re.compile(r"[a-z0-9_]+:[a-z0-9_]+")
_ADDRESS = ("id", "name", "layer")


class PluginTags(Tags):
    def _start_plugin(self, attrs: Json) -> None:
        """An instance that is running keeps its `take` and its `state`, which the host writes."""
        plugin: str = attrs.get("id", "")
        if not _ID.fullmatch(plugin):
            message = f"`{plugin}` is not a plugin's id, such as `kagpy:snow`"
            raise ScriptError(message, "bad-value")
        key = PREFIX + str(attrs.get("name", plugin))
        old = self.stage.screen.get(key, {})
        if old.get("id") != plugin:
            old = {"id": plugin, "take": self.stage.next_id(), "attrs": {}, "state": {}}
        given = {"attrs": old.get("attrs", {}) | without(attrs, _ADDRESS)}
        self.stage.screen[key] = old | only(attrs, ("layer",)) | given

    def _stop_plugin(self, attrs: Json) -> None:
        for key, record in list(self.stage.screen.items()):
            if key.startswith(PREFIX):
                found = {"id": record.get("id"), "name": key.removeprefix(PREFIX)}
                if found | only(attrs, ("id", "name")) == found:
                    del self.stage.screen[key]
