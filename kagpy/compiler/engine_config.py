"""Takes what kagpy can use from a KiriKiri or TyranoScript game's Config.tjs."""

import re

from kagpy.compiler.settings import MAX_SCREEN
from kagpy.runtime.functions import to_color
from kagpy.story.model import Json

_SETTING = re.compile(r"""^[ \t]*;[ \t]*([\w.]+)[ \t]*=[ \t]*("[^"\n]*"|[^;\r\n]*)""", re.MULTILINE)
_TERM = re.compile(r"(?:([+-])\s*)?(0x[0-9a-fA-F]{1,8}|[0-9]{1,9})")
_TYRANO_KEYS = ("projectID", "ScreenRatio", "configVisible", "configSave", "mediaFormatDefault")
_WINDOW = {
    "ml": "left", "mt": "top", "mw": "width", "mh": "height", "frameOpacity": "frame_opacity",
    "marginL": "marginl", "marginT": "margint", "marginR": "marginr", "marginB": "marginb",
}  # fmt: skip
_POSITIONS = {"left": 160, "left_center": 240, "center": 320, "right_center": 400, "right": 480}


class EngineConfig:
    def __init__(self, text: str) -> None:
        self._values = {
            key: value.strip('"') if value.startswith('"') else value.partition("//")[0].strip()
            for key, value in _SETTING.findall(text)
        }
        is_tyrano = any(key in self._values for key in _TYRANO_KEYS)
        self.dialect = ("tyrano" if is_tyrano else "kag3") if text else ""
        self.title = self._values.get("System.title", "")
        self.ignore_cr = self._values.get("global.ignoreCR") != "false"

    def number(self, key: str, omitted: int) -> int:
        """Read a sum such as `960-32`."""
        terms = _TERM.findall(self._values.get(key, ""))
        numbers = [int(sign + digits, 16 if "x" in digits else 10) for sign, digits in terms]
        return sum(numbers) if numbers else omitted

    def side(self, key: str, omitted: int) -> int:
        return min(max(self.number(key, omitted), 1), MAX_SCREEN)

    def centers(self, width: int) -> dict[str, float]:
        """Where each `pos` of `[image]` stands a picture, as a share of the screen's width."""
        centers = {}
        for name, stock in _POSITIONS.items():
            share = round(self.number(f"scPositionX.{name}", stock * width // 640) / width, 4)
            centers[name] = centers["".join(word[0] for word in name.split("_"))] = share
        return centers

    def window(self, width: int, height: int, font_size: int) -> Json:
        """The first look of a message window."""
        stock = (16, 16, width - 32, height - 32, 128, 8, 8, 8, 8)
        pairs = zip(_WINDOW.items(), stock, strict=True)
        window: Json = {name: self.number(key, omitted) for (key, name), omitted in pairs}
        window["color"] = to_color(self.number("frameColor", 0))
        window["vertical"] = self._values.get("vertical") == "true"
        window["font"] = {
            "size": self.number("defaultFontSize", font_size),
            "color": to_color(self.number("defaultChColor", 0xFFFFFF)),
            "linespacing": self.number("defaultLineSpacing", 6),
            "bold": self._values.get("defaultBold") == "true",
        }
        return window
