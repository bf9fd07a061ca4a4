"""Tags that shape message windows and the text in them."""

from kagpy.runtime.stage import only, without
from kagpy.runtime.world import Tags
from kagpy.story.model import Json

PARAGRAPH_STYLE = ("align", "linespacing", "pitch", "linesize", "autoreturn", "indent")


class MessageTags(Tags):
    def _speaker(self, attrs: Json) -> None:
        self.stage.set_speaker(attrs.get("name", ""))

    def _cm(self, attrs: Json) -> None:
        self.stage.clear_windows()

    def _er(self, attrs: Json) -> None:
        self.stage.clear_window(self.stage.window)

    def _current(self, attrs: Json) -> None:
        self.stage.window = self.stage.key(attrs)
        self.stage.config |= only(attrs, ("withback",))

    def _position(self, attrs: Json) -> None:
        key = self.stage.key(attrs)
        self.stage.change(key, without(attrs, ("layer", "page", "clear")))
        if attrs.get("clear"):
            self.stage.clear_window(key)

    def _font(self, attrs: Json) -> None:
        key = self.stage.window
        resets = tuple(name for name, value in attrs.items() if value == "default")
        defaults = only(self.stage.layer(key).get("font", {}), resets)
        self.stage.styles[key] = without(self.stage.style(key) | attrs, resets) | defaults

    def _deffont(self, attrs: Json) -> None:
        """The style in use stays until the next reset."""
        key = self.stage.window
        self.stage.styles[key] = self.stage.style(key)
        given = {name: value for name, value in attrs.items() if value != "default"}
        self.stage.change(key, {"font": self.stage.layer(key).get("font", {}) | given})

    def _resetfont(self, attrs: Json) -> None:
        key = self.stage.window
        paragraph = only(self.stage.style(key), PARAGRAPH_STYLE)
        self.stage.styles[key] = self.stage.layer(key).get("font", {}) | paragraph

    def _ruby(self, attrs: Json) -> None:
        self.stage.ruby = attrs if attrs.get("text") else {}

    def _locate(self, attrs: Json) -> None:
        self.stage.add_run({"text": "", "at": attrs})

    def _graph(self, attrs: Json) -> None:
        self.stage.add_run({"text": "", "graph": attrs})

    def _config(self, attrs: Json) -> None:
        self.stage.config |= attrs
