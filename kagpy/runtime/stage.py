"""What is on screen and what is playing, as plain data. Views only draw it.

A record inside the stage (a layer, item, option, character) is never changed, only replaced, and
a window's runs are only added to. So a view sees a change by identity, and a copy is shallow.
"""

from collections.abc import Callable
from typing import Any

from kagpy.runtime.values import js_int32, js_text
from kagpy.story.model import Json

FIRST_WINDOW = "fore/message0"
FREE = "free"
"""In place of a window: the option or field floats above them all, until `[cm]`."""
_SCENERY = ("layers", "characters", "audio", "keyframes", "kept", "config")
_COLLECTIONS = ("styles", "screen", "options", "fields")
_SCALARS = ("window", "speaker", "speaker_id", "speaker_source", "link", "ruby", "serial")


def snapshot_of(scenery: Json, page: list[Any]) -> Json:
    *parts, windows = page
    texts = {key: runs[:length] for key, runs, length in windows}
    return {"texts": texts} | scenery | dict(zip(_COLLECTIONS + _SCALARS, parts, strict=True))


def needs_space(left: str, right: str) -> bool:
    """Whether a line end between these texts parts two words of a script that uses spaces."""
    if not left or not right:
        return False
    weights = _spacing(ord(left[-1])), _spacing(ord(right[0]))
    return min(weights) > 0 and max(weights) == 2


def _spacing(code: int) -> int:
    """2 for letters and marks of such scripts; 1 for punctuation that Chinese uses too."""
    if 0x20 < code < 0xE00 or 0x1E00 <= code < 0x2000 or 0xAC00 <= code < 0xD7A4:
        return 2
    return 1 if 0x2010 <= code < 0x2028 else 0


def only(record: Json, keys: tuple[str, ...]) -> Json:
    return {key: record[key] for key in keys if key in record}


def without(record: Json, keys: tuple[str, ...]) -> Json:
    return {key: value for key, value in record.items() if key not in keys}


def is_named(record: Json, name: str) -> bool:
    """A record may have several names, parted by commas."""
    return name in record.get("name", "").split(",")


class Stage:
    def __init__(self, settings: Json) -> None:
        self.layers: dict[str, Json] = {}
        """By page and name, such as `fore/0`. One that is absent is as `layer` describes it."""
        self.texts: dict[str, list[Json]] = {}
        """Each window's runs: `text` and `style`; maybe `speed`, `ruby`, `link`, `graph`, `at`."""
        self.styles: dict[str, Json] = {}
        """The style that a window writes in, where that is not its layer's `font`."""
        self.window = FIRST_WINDOW
        self.speaker = ""
        """The speaker's name as shown."""
        self.speaker_id = ""
        """The registered character who speaks, if any."""
        self.speaker_source = ""
        """The speaker's name before translation."""
        self.phrases: dict[str, str] = {}
        """The translations of names and other short texts."""
        self.options: list[Json] = []
        self.fields: list[Json] = []
        self.characters: dict[str, Json] = {}
        self.audio: dict[str, Json] = {}
        """By channel: `bgm`, or `se` and a buffer's name."""
        self.screen: dict[str, Json] = {}
        """The `mask`, `camera` and `filter` that cover or move everything."""
        self.keyframes: dict[str, list[Json]] = {}
        self.kept: dict[str, Json] = {}
        """By place, the `layers` and `audio` that `[tempsave]` kept."""
        self.config: Json = dict(settings.get("config", {}))
        self.link = 0
        """The id of the option whose caption is being written, or 0."""
        self.ruby: Json = {}
        """The attributes of a `[ruby]` that waits for its base."""
        self.serial = 0
        self.on_run: Callable[[Json], None] | None = None
        """Hears of each run as it is written, even one that is cleared before anyone looks."""
        self._links: dict[str, tuple[list[Json], int, dict[int, str]]] = {}
        self._scenery: Json = {}
        self._first_look: Json = settings.get("window", {})

    def touch(self) -> None:
        """Say that the scenery may change."""
        self._scenery = {}

    def crowd(self) -> int:
        """How many records a tag may have to go through."""
        held = self.layers, self.characters, self.audio, self.screen, self.options, self.fields
        return sum(map(len, held)) + sum([len(layer["items"]) for layer in self.layers.values()])

    def scenery(self) -> Json:
        """A copy of the parts that only a tag changes. Lines with no tag between share one."""
        if not self._scenery:
            self._scenery = {name: getattr(self, name).copy() for name in _SCENERY}
        return self._scenery

    def page(self) -> list[Any]:
        """A copy of the rest. Runs are only added to, so a window's are shared, with a length."""
        return [
            self.styles.copy(), self.screen.copy(), self.options.copy(), self.fields.copy(),
            self.window, self.speaker, self.speaker_id, self.speaker_source, self.link, self.ruby,
            self.serial, [(key, runs, len(runs)) for key, runs in self.texts.items()],
        ]  # fmt: skip

    def snapshot(self) -> Json:
        return snapshot_of(self.scenery(), self.page())

    def restore(self, snapshot: Json) -> None:
        """Ids are never given twice, so that a view cannot take a new record for an old one."""
        serial = max(self.serial, snapshot["serial"])
        for name in _SCENERY + _COLLECTIONS:
            setattr(self, name, snapshot[name].copy())
        for name in _SCALARS:
            setattr(self, name, snapshot[name])
        self.texts = {key: runs.copy() for key, runs in snapshot["texts"].items()}
        self.serial = serial
        self.touch()

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def key(self, attrs: Json) -> str:
        """The layer that a tag's `layer` and `page` address. With neither, the current window."""
        if "layer" not in attrs and "page" not in attrs:
            return self.window
        name = attrs.get("layer", "message")
        name = self.window.partition("/")[2] if name == "message" else name
        return f"{attrs.get('page', 'fore')}/{name}"

    def layer(self, key: str) -> Json:
        if key in self.layers:
            return self.layers[key]
        name = key.partition("/")[2]
        layer: Json = {"visible": name in ("base", "fix", "message0"), "left": 0, "top": 0}
        layer |= {"opacity": 255, "items": []}
        return layer | {"font": {}} | self._first_look if name.startswith("message") else layer

    def change(self, key: str, changes: Json) -> None:
        self.layers[key] = self.layer(key) | changes

    def style(self, key: str) -> Json:
        style: Json = self.styles[key] if key in self.styles else self.layer(key).get("font", {})
        return style

    def text(self) -> str:
        """The current window's text."""
        return "".join([run["text"] for run in self.texts.get(self.window, ())])

    def last_text(self) -> str:
        runs = self.texts.get(self.window)
        return runs[-1]["text"] if runs else ""

    def write(self, text: str) -> None:
        if self.ruby:
            text = self._write_base(text)
        if text:
            self.add_run({"text": text})

    def _write_base(self, text: str) -> str:
        """Write the start of the text under the waiting reading, and return the rest."""
        words = text.lstrip(" \n")
        if not words:
            return text
        if words != text:
            self.add_run({"text": text[: -len(words)]})
        length = max(js_int32(self.ruby.get("length", 1)), 1)
        base = words.partition("\n")[0][:length]
        self.add_run({"text": base, "ruby": js_text(self.ruby.get("text", ""))})
        self.ruby = {}
        return words[len(base) :]

    def joined(self, text: str) -> str:
        """A line end of the script comes before this text. Return it, with a space if need be."""
        if not needs_space(self.last_text(), text):
            return text
        if not self.link or self.texts[self.window][-1].get("link") == self.link:
            return " " + text
        opened, self.link = self.link, 0  # The space is no part of a link that has just begun.
        self.add_run({"text": " "})
        self.link = opened
        return text

    def after_line_end(self, segments: list[Json]) -> list[Json]:
        """The first text after a `line_end` uses it up."""
        self.touch()
        del self.config["line_end"]
        extras = segments[0].get("kagpy", {}) | {"joins": True}
        return [segments[0] | {"kagpy": extras}, *segments[1:]]

    def add_run(self, run: Json) -> None:
        run["style"] = self.style(self.window)
        if self.config.get("nowait"):
            run["speed"] = 0
        elif self.config.get("delay", -1) >= 0:
            run["speed"] = self.config["delay"]
        if self.link:
            run["link"] = self.link
        self.append_run(run)

    def append_run(self, run: Json) -> None:
        self.texts.setdefault(self.window, []).append(run)
        if self.on_run:
            self.on_run(run)
        if self.config.get("withback"):
            page, _, name = self.window.partition("/")
            self.texts.setdefault(f"{'back' if page == 'fore' else 'fore'}/{name}", []).append(run)

    def set_speaker(self, name: str) -> None:
        """A character is known by the name it was registered under, or by the one it shows."""
        self.speaker, self.speaker_id = name, ""
        if name not in self.characters:
            name = next((n for n, c in self.characters.items() if c.get("jname") == name), "")
        if self.speaker and name:
            self.speaker, self.speaker_id = self.characters[name].get("jname") or name, name
        self.speaker_source = self.speaker
        self.speaker = self.phrases.get(self.speaker, self.speaker)

    def clear_text(self, key: str) -> None:
        """Empty a window of its text, options and fields. Its style stays."""
        self.texts.pop(key, None)
        self.options = [option for option in self.options if option["window"] != key]
        self.fields = [field for field in self.fields if field["window"] != key]
        self.link, self.ruby = 0, {}

    def clear_window(self, key: str) -> None:
        self.clear_text(key)
        self.styles.pop(key, None)

    def clear_windows(self) -> None:
        self.texts, self.styles, self.fields = {}, {}, []
        self.options = [option for option in self.options if option.get("fix")]
        self.link, self.ruby = 0, {}

    def copy_layer(self, source: str, target: str) -> None:
        if source == target:
            return
        self.layers[target] = self.layer(source)
        self.texts[target] = self.texts.get(source, []).copy()
        self.styles[target] = self.style(source)
        self.options = _copied(self.options, source, target)
        self.fields = _copied(self.fields, source, target)

    def is_shown(self, record: Json) -> bool:
        """Whether an option or field is where the player can reach it."""
        key = record["window"]
        return key == FREE or (key.startswith("fore/") and bool(self.layer(key)["visible"]))

    def live_options(self) -> list[Json]:
        """The options that `[s]` offers, in script order."""
        return [
            option
            for option in self.options
            if not (option.get("locked") or option.get("fix") or option.get("role"))
            and self.is_shown(option)
        ]

    def caption(self, option: Json) -> str:
        """A window's links are gathered once, for all of a menu's options."""
        runs = self.texts.get(option["window"], [])
        known = self._links.get(option["window"])
        if not known or known[0] is not runs or known[1] != len(runs):
            known = self._links[option["window"]] = runs, len(runs), self.links_in(runs)
        return self.caption_in(option, known[2])

    @staticmethod
    def links_in(runs: list[Json]) -> dict[int, str]:
        links: dict[int, str] = {}
        for run in runs:
            if "link" in run:
                links[run["link"]] = links.get(run["link"], "") + run["text"]
        return links

    @staticmethod
    def caption_in(option: Json, links: dict[int, str]) -> str:
        if option["kind"] == "link":
            return links.get(option["id"], "")
        names = ("text", "hint", "graphic")
        return next((option[name] for name in names if option.get(name)), "")


def _copied(records: list[Json], source: str, target: str) -> list[Json]:
    copies = [record | {"window": target} for record in records if record["window"] == source]
    return [record for record in records if record["window"] != target] + copies
