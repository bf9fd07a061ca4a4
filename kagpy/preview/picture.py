"""Composes the stage's fore page into one picture, as it stands once every effect has ended."""

import math
from collections.abc import Iterator

from attrs import frozen
from PIL import Image, ImageChops, ImageColor

from kagpy.preview.gallery import Box, Gallery
from kagpy.runtime.stage import Stage
from kagpy.story.model import Json

_FARTHEST = 10_000_000
_CLIP = ("clipleft", "cliptop", "clipwidth", "clipheight")
_STRIP_FRAMES = 3


@frozen
class Sprite:
    """One picture, placed in the story's own pixels."""

    path: str
    box: Box
    clip: Box | None = None
    opacity: float = 1.0
    flips: tuple[bool, bool] = (False, False)
    option: int = 0
    """The id of the option that a click on it picks. An area has no `path`."""


@frozen
class Scene:
    """Equal scenes look the same."""

    screen: tuple[int, int]
    sprites: list[Sprite]
    cover: str = ""
    """The colour of a mask that hides everything."""

    def option_at(self, across: float, down: float) -> int:
        """The option at a point, given as parts of the screen's width and height, or 0."""
        x, y = across * self.screen[0], down * self.screen[1]
        for sprite in reversed(self.sprites):
            left, top, width, height = sprite.box
            if sprite.option and left <= x < left + width and top <= y < top + height:
                return sprite.option
        return 0


def scene_of(stage: Stage, settings: Json, gallery: Gallery) -> Scene:
    screen = settings["width"], settings["height"]
    mask = stage.screen.get("mask")
    if mask is not None:
        if path := mask.get("graphic"):
            return Scene(screen, [Sprite(path, (0, 0, *screen))])
        return Scene(screen, [], str(mask.get("color", "#000000")))
    keys = [key for key in stage.layers if key.startswith("fore/") and stage.layers[key]["visible"]]
    keys.sort(key=lambda key: _number(stage.layers[key], "index", _usual_index(key)))
    sprites = [
        sprite for key in keys for sprite in _layer(key, stage.layers[key], settings, gallery)
    ]
    return Scene(screen, [*sprites, *_buttons(stage, gallery)])


def draw(scene: Scene, size: tuple[int, int], gallery: Gallery) -> Image.Image:
    canvas = Image.new("RGB", size, _color(scene.cover))
    scales = size[0] / scene.screen[0], size[1] / scene.screen[1]
    for sprite in scene.sprites:
        left, top, width, height = (n * scales[i % 2] for i, n in enumerate(sprite.box))
        x, y = max(round(left), 0), max(round(top), 0)
        right, bottom = min(round(left + width), size[0]), min(round(top + height), size[1])
        if not sprite.path or right <= x or bottom <= y:
            continue
        # Only what is on the screen is scaled, as a script may ask for any size.
        part = (x - left) / width, (y - top) / height, (right - x) / width, (bottom - y) / height
        piece = gallery.piece(sprite.path, sprite.clip, sprite.flips, part, (right - x, bottom - y))
        opacity = Image.new("L", piece.size, round(sprite.opacity * 255))
        canvas.paste(piece, (x, y), ImageChops.multiply(piece.getchannel("A"), opacity))
    return canvas


def _layer(key: str, layer: Json, settings: Json, gallery: Gallery) -> Iterator[Sprite]:
    screen = settings["width"], settings["height"]
    for item in sorted(layer["items"], key=lambda item: _number(item, "zindex", 1)):
        if not item.get("storage"):
            continue
        clip = _clip(item, gallery.size(item["storage"]))
        fills = key == "fore/base" and not item.keys() & {*_CLIP, "left", "top", "center"}
        width, height = _size(item, screen if fills else clip[2:])
        if fills and settings.get("speaker") != "item":  # Only Tyrano stretches a background.
            clip = _middle(clip[2:], (width, height))
        left = top = 0.0
        if "center" in item or item["kind"] == "character":
            center = _number(item, "slot", _number(item, "center", 0.5))
            left, top = screen[0] * center - width / 2, screen[1] - height
        left = _number(item, "left", left) + _number(item, "dx") + _number(layer, "left")
        top = _number(item, "top", top) + _number(item, "dy") + _number(layer, "top")
        box, opacity = (left, top, width, height), _opacity(item) * _opacity(layer)
        flips = bool(item.get("fliplr")) != bool(item.get("reflect")), bool(item.get("flipud"))
        yield Sprite(item["storage"], box, clip, opacity, flips)
        for part in sorted(item.get("parts", ()), key=lambda part: _number(part, "zindex")):
            if part.get("storage", "none") != "none":
                yield Sprite(part["storage"], box, None, opacity, flips)


def _buttons(stage: Stage, gallery: Gallery) -> Iterator[Sprite]:
    """Picture buttons and areas that have a place. The menu lists them too."""
    for option in stage.live_options():
        path = option.get("graphic") or option.get("strip") or ""
        if option["kind"] != "area" and not (path and option.keys() & {"x", "y"}):
            continue
        width, height = gallery.size(path) if path else (0, 0)
        clip = 0, 0, width / (1 if option.get("graphic") else _STRIP_FRAMES), height
        window = stage.layer(option["window"]) if "/" in option["window"] else {}
        left = _number(option, "x") + _number(window, "left") + _number(window, "marginl")
        top = _number(option, "y") + _number(window, "top") + _number(window, "margint")
        yield Sprite(path, (left, top, *_size(option, clip[2:])), clip, option=option["id"])


def _usual_index(key: str) -> float:
    """KAG's order: the base, the numbered layers, the message windows. Then Tyrano's `fix`."""
    name = key.partition("/")[2]
    digits = name.removeprefix("message")[:3]
    number = int(digits) if digits.isdecimal() else 0
    if name.startswith("message"):
        return 1_000_000 + number * 1000
    return {"base": -math.inf, "fix": math.inf}.get(name, (number + 1) * 1000)


def _number(record: Json, field: str, omitted: float = 0) -> float:
    """A field may be absent, or hold a word such as `auto`."""
    value = record.get(field)
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return min(max(value, -_FARTHEST), _FARTHEST)
    return omitted


def _opacity(record: Json) -> float:
    return min(max(_number(record, "opacity", 255) / 255, 0), 1)


def _clip(item: Json, whole: tuple[int, int]) -> Box:
    left, top = (min(max(_number(item, _CLIP[i]), 0), whole[i]) for i in (0, 1))
    width = min(max(_number(item, "clipwidth", whole[0]), 0), whole[0] - left)
    return left, top, width, min(max(_number(item, "clipheight", whole[1]), 0), whole[1] - top)


def _middle(whole: tuple[float, float], shape: tuple[float, float]) -> Box:
    """The largest part of a picture that has this shape."""
    scale = min(whole[0] / shape[0], whole[1] / shape[1])
    width, height = shape[0] * scale, shape[1] * scale
    return (whole[0] - width) / 2, (whole[1] - height) / 2, width, height


def _size(record: Json, natural: tuple[float, float]) -> tuple[float, float]:
    """With only one of `width` and `height`, the other keeps the natural shape."""
    width, height = _number(record, "width"), _number(record, "height")
    if width > 0 and height > 0:
        return width, height
    if not all(natural):
        return natural
    scale = width / natural[0] if width > 0 else height / natural[1] if height > 0 else 1
    return natural[0] * scale, natural[1] * scale


def _color(color: str) -> tuple[int, ...]:
    try:
        return ImageColor.getrgb(color.replace("0x", "#"))[:3]
    except ValueError:
        return 0, 0, 0
