"""Tags that put pictures and captions on layers, and copy layers between pages."""

from kagpy.runtime.stage import Stage, is_named, only, without
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json

ADDRESS = ("layer", "page", "time", "wait")
"""The attributes that say where and how a tag acts, and are not kept on what it makes."""


def add_item(world: World, key: str, item: Json) -> None:
    """Items are drawn by `zindex`, then in order."""
    stage = world.stage
    items = stage.layer(key)["items"]
    world.evaluator.count_elements(len(items))
    item = item | {"id": stage.next_id()}
    stage.change(key, {"items": [item, *items] if item.get("depth") == "back" else [*items, item]})


def remove_items(stage: Stage, key: str, name: str) -> None:
    kept = [item for item in stage.layer(key)["items"] if not is_named(item, name)]
    stage.change(key, {"items": kept})


def _copy_page(world: World, source: str, target: str, attrs: Json) -> None:
    """Copy the layer that the tag names or, if it names none, all of them."""
    stage = world.stage
    pairs = len(stage.layers) * (len(stage.options) + len(stage.fields))
    world.evaluator.count_elements(sum(map(len, stage.texts.values())) + pairs)
    keys = [stage.key(attrs)] if "layer" in attrs else [*stage.layers, *stage.texts, stage.window]
    keys += [] if "layer" in attrs else [option["window"] for option in stage.options]
    for name in dict.fromkeys(key.partition("/")[2] for key in keys if "/" in key):
        stage.copy_layer(f"{source}/{name}", f"{target}/{name}")


class LayerTags(Tags):
    def _image(self, attrs: Json) -> bool:
        """With `replace`, the picture is the whole layer, which takes its place and opacity."""
        key = self.stage.key(attrs)
        if attrs.get("replace"):
            shared: tuple[str, ...] = ("visible", "left", "top", "opacity", "index")
            standing = {"left": 0, "top": 0} if "center" in attrs else {}
            self.stage.change(key, only(attrs, shared) | standing | {"items": []})
        else:
            shared = ("visible",)
            emptied: Json = {"items": []} if key.endswith("/base") else {}
            self.stage.change(key, only(attrs, shared) | emptied)
        if attrs.get("storage"):
            item = without(attrs, (*ADDRESS, *shared, "replace"))
            add_item(self.world, key, item | {"kind": "image"})
        return self.clock.animate("fade", attrs)

    def _pimage(self, attrs: Json) -> None:
        add_item(self.world, self.stage.key(attrs), without(attrs, ADDRESS) | {"kind": "image"})

    def _ptext(self, attrs: Json) -> bool:
        key, name = self.stage.key(attrs), attrs.get("name", "")
        item = without(attrs, (*ADDRESS, "overwrite")) | {"kind": "text"}
        old = [old for old in self.stage.layer(key)["items"] if name and is_named(old, name)]
        if old and attrs.get("overwrite"):
            item = old[0] | item
            remove_items(self.stage, key, name)
        add_item(self.world, key, item)
        return self.clock.animate("fade", attrs)

    def _freeimage(self, attrs: Json) -> bool:
        key = self.stage.key(attrs)
        hidden = {"visible": False} if attrs.get("hide") and not key.endswith("/base") else {}
        self.stage.change(key, {"items": []} | hidden)
        return self.clock.animate("fade", attrs)

    def _free(self, attrs: Json) -> bool:
        remove_items(self.stage, self.stage.key(attrs), attrs.get("name", ""))
        return self.clock.animate("fade", attrs)

    def _layopt(self, attrs: Json) -> None:
        self.stage.change(self.stage.key(attrs), without(attrs, ADDRESS))

    def _backlay(self, attrs: Json) -> None:
        _copy_page(self.world, "fore", "back", attrs)

    def _copylay(self, attrs: Json) -> None:
        source = {"layer": attrs.get("srclayer", "base"), "page": attrs.get("srcpage", "fore")}
        target = {"layer": attrs.get("destlayer", "base"), "page": attrs.get("destpage", "fore")}
        self.stage.copy_layer(self.stage.key(source), self.stage.key(target))

    def _trans(self, attrs: Json) -> bool:
        """The base layer's `children` are all of the others."""
        whole = attrs.get("children") and attrs.get("layer") == "base"
        _copy_page(self.world, "back", "fore", {} if whole else attrs)
        return self.clock.animate("trans", attrs)

    def _clearlayers(self, attrs: Json) -> None:
        """Empty every picture layer of a page."""
        for key in list(self.stage.layers):
            if key.startswith(attrs["page"]) and "/message" not in key:
                self.stage.change(key, {"items": [], "visible": key.endswith("/base")})

    def _tempsave(self, attrs: Json) -> None:
        kept = {"layers": self.stage.layers.copy(), "audio": self.stage.audio.copy()}
        self.stage.kept[attrs["place"]] = kept

    def _tempload(self, attrs: Json) -> None:
        """With `backlay`, what was on the fore page comes back on the back page."""
        if kept := self.stage.kept.get(attrs["place"]):
            for key in dict.fromkeys([*self.stage.layers, *self.stage.texts]):
                if key.startswith("back/") or not attrs["backlay"]:
                    self.stage.layers.pop(key, None)
                    self.stage.clear_window(key)
            for key, layer in kept["layers"].items():
                if not attrs["backlay"]:
                    self.stage.layers[key] = layer
                elif key.startswith("fore/"):
                    self.stage.layers[key.replace("fore/", "back/")] = layer
            for channel in dict.fromkeys([*self.stage.audio, *kept["audio"]]):
                if attrs["bgm" if channel == "bgm" else "se"]:
                    silence = {"volume": 100, "storage": ""}
                    self.stage.audio[channel] = kept["audio"].get(channel, silence)

    def _laycount(self, attrs: Json) -> None:
        """Layers come into being when they are used, so only those past the count matter."""
        for key in dict.fromkeys([*self.stage.layers, *self.stage.texts]):
            name = key.partition("/")[2]
            count = attrs.get("messages" if name.startswith("message") else "layers")
            number = name.removeprefix("message")
            if count is not None and number.isdigit() and int(number) >= count:
                self.stage.layers.pop(key, None)
                self.stage.clear_window(key)
