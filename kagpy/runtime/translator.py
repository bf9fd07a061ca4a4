"""Shows the stage's words in the reader's language, and again in another.

Only a story with translations has one. It decides what is shown and nothing else: variables,
styles and waits are the source text's in every language, and so are saves and rollback. To that
end all it shows keeps its source. A text's first run has its `origin`; the others are `more`.
"""

from collections.abc import Sequence

from kagpy.runtime.backlog import Line
from kagpy.runtime.locales import Locales
from kagpy.runtime.stage import only
from kagpy.runtime.tags import built_in_handlers
from kagpy.runtime.tags.tones import toned
from kagpy.runtime.world import World
from kagpy.story.model import Json

INLINE = ("font", "resetfont", "config", "ruby", "graph", "locate")
LASTING = INLINE[:3]
"""The inline tags that reach beyond the text that holds them."""
LABELS = {"option": ("text", "hint"), "ptext": ("text",), "edit": ("value", "placeholder")}
"""The attributes that a tag shows."""
_BORROWED = ("texts", "styles", "config", "window", "link", "on_run")


class Translator:
    def __init__(self, world: World) -> None:
        self._world = world
        self._stage = world.stage
        self._handlers = built_in_handlers(world)
        self.change_locale()

    def change_locale(self) -> None:
        self._locales = Locales(self._world.story, self._world.locales)
        self._stage.phrases = self._locales.table("phrases")

    def origin(self, text_id: str, segments: list[Json]) -> Json:
        """All that a text's runs depend on. The caller fills in its `values`."""
        stage = self._stage
        return {
            "id": text_id, "segments": segments, "values": {}, "link": stage.link,
            "ruby": stage.ruby, "style": stage.style(stage.window),
            "pace": only(stage.config, ("delay", "nowait")),
        }  # fmt: skip

    def show(self, origin: Json) -> None:
        stage = self._stage
        for run in self._render(origin, stage.window, stage.texts.get(stage.window, [])):
            stage.append_run(run)

    def labelled(self, tag: str, attrs: Json, text_id: str) -> Json:
        """A tag's attributes, translated. What they were stands under `source`."""
        words = {k: v for k, v in only(attrs, LABELS[tag]).items() if isinstance(v, str)}
        return self._relabelled(attrs | {"source": words | {"id": text_id}}) if words else attrs

    def source_of_line(self, runs: Sequence[Json], options: list[Json]) -> Json:
        """What a backlog line needs to be translated again."""
        stage = self._stage
        captions = [[option, stage.texts.get(option["window"], [])] for option in options]
        return {"speaker": stage.speaker_source, "runs": runs, "captions": captions}

    def rewrite_line(self, line: Line) -> None:
        if not line.source:
            return
        name: str = line.source["speaker"]
        window = self._stage.window
        line.speaker = self._stage.phrases.get(name, name)
        line.shown = self.rewritten(line.source["runs"], window)
        line.text = "".join([run["text"] for run in line.shown])
        if line.choice:
            stage, pairs = self._stage, line.source["captions"]
            texts = {option["window"]: runs for option, runs in pairs}
            links = {key: stage.links_in(self.rewritten(texts[key], window)) for key in texts}
            line.choice["options"] = [
                stage.caption_in(self._relabelled(option), links[option["window"]])
                for option, _ in pairs
            ]

    def rewrite_stage(self) -> None:
        stage = self._stage
        stage.texts = {key: self.rewritten(runs, key) for key, runs in stage.texts.items()}
        stage.options = list(map(self._relabelled, stage.options))
        stage.fields = [f if f.get("filled") else self._relabelled(f) for f in stage.fields]
        stage.layers = self._relabelled_layers(stage.layers)
        stage.kept = {
            place: kept | {"layers": self._relabelled_layers(kept["layers"])}
            for place, kept in stage.kept.items()
        }
        if stage.speaker_source:
            stage.speaker = stage.phrases.get(stage.speaker_source, stage.speaker_source)
        stage.touch()

    def rewritten(self, runs: list[Json], window: str) -> list[Json]:
        fresh: list[Json] = []
        ruby = self._stage.ruby
        for run in runs:
            if "origin" in run:
                fresh += self._render(run["origin"], window, fresh)
            elif "more" not in run:
                fresh.append(run)
        self._stage.ruby = ruby
        return fresh

    def _render(self, origin: Json, window: str, before: list[Json]) -> list[Json]:
        """Write on a borrowed stage, as the text's tags must not run on the real one again."""
        stage, translation = self._stage, self._locales.text(origin["id"])
        owned = [getattr(stage, name) for name in _BORROWED]
        written = before[-1:]
        stage.texts, stage.styles = {window: written}, {window: origin["style"]}
        stage.config, stage.window, stage.link = origin["pace"].copy(), window, origin["link"]
        stage.on_run, stage.ruby = None, origin["ruby"] if translation is None else {}
        if isinstance(translation, str):
            translation = [{"text": translation, "kagpy": {"joins": True}}]
        segments = origin["segments"] if translation is None else translation
        if "tones" in origin:
            segments = self._toned(segments, origin["tones"], translation is not None)
        self._write(segments, origin["values"])
        runs = written[len(before[-1:]) :]
        if translation is not None and not runs:
            stage.add_run({"text": ""})
            runs = written[-1:]
        for name, value in zip(_BORROWED, owned, strict=True):
            setattr(stage, name, value)
        for number, run in enumerate(runs):
            run |= {"more": True} if number else {"origin": origin}
        return runs

    def _toned(self, segments: list[Json], rules: list[Json], is_translated: bool) -> list[Json]:
        """A rule speaks the language of the line that it rewords."""
        stage, locale = self._stage, self._world.story.settings.get("language", "")
        if is_translated:
            locale = self._world.locale
            rules = [
                {k: stage.phrases.get(v, v) for k, v in r.items()} | only(r, ("locale",))
                for r in rules
            ]
        return toned(segments, rules, stage.last_text(), locale)

    def _write(self, segments: list[Json], values: dict[str, str]) -> None:
        stage = self._stage
        for segment in segments:
            extras = segment.get("kagpy", {})
            for tag in extras.get("tags", ()):
                if tag["name"] in INLINE:
                    self._handlers[tag["name"]](tag["attrs"])
            words = segment.get("text") or values.get(segment.get("placeholderRef", ""), "")
            if words == extras.get("default"):
                words = stage.phrases.get(words, words)
            if extras.get("page"):
                stage.add_run({"text": words, "page": True})
            else:
                stage.write(stage.joined(words) if extras.get("joins") else words)

    def _relabelled(self, record: Json) -> Json:
        if "source" not in record:
            return record
        source, phrases = record["source"], self._stage.phrases
        words = {name: phrases.get(text, text) for name, text in source.items() if name != "id"}
        if "text" in words and isinstance(own := self._locales.text(source["id"]), str):
            words["text"] = own
        return record | words

    def _relabelled_layers(self, layers: dict[str, Json]) -> dict[str, Json]:
        """A layer with no caption stays the same record, so that its view has nothing to do."""
        return {
            key: layer | {"items": list(map(self._relabelled, layer["items"]))}
            if any("source" in item for item in layer["items"])
            else layer
            for key, layer in layers.items()
        }
