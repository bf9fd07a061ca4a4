"""Tags that take time. The stage holds where each effect ends; views animate towards that."""

import re

from kagpy.runtime.functions import to_integer
from kagpy.runtime.stage import Stage, is_named, only, without
from kagpy.runtime.tags.layers import ADDRESS
from kagpy.runtime.world import Tags
from kagpy.story.model import Json

_PATH_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]*)?")
_SHIFTS = {"left": "dx", "top": "dy"}


def path_points(path: str) -> list[list[int]]:
    """Read `(x,y,opacity)(x,y,opacity)`."""
    numbers = [int(number.partition(".")[0]) for number in _PATH_NUMBER.findall(path)]
    return [numbers[i : i + 3] for i in range(0, len(numbers) - 2, 3)]


def moved(item: Json, attrs: Json) -> Json:
    """Set an item's place, size or opacity. A value such as `+=10` is relative."""
    for name, value in only(attrs, ("left", "top", "width", "height", "opacity")).items():
        text = str(value)
        if text[:2] in ("+=", "-="):
            key = _SHIFTS.get(name, name)
            old = item.get(key, 255 if key == "opacity" else 0)
            item = item | {key: old + (to_integer(text[0] + text[2:]) or 0)}
        else:
            item = without(item, (_SHIFTS.get(name, ""),)) | {name: to_integer(text) or 0}
    return item


def _animate_items(stage: Stage, attrs: Json, changes: Json) -> None:
    """Change the items of the tag's `name` or, with no name, all those of its `layer`."""
    name = attrs.get("name", "")
    for key in list(stage.layers) if name else [stage.key(attrs)]:
        items = stage.layer(key)["items"]
        chosen = [not name or is_named(item, name) for item in items]
        if any(chosen):
            pairs = zip(items, chosen, strict=True)
            stage.change(key, {"items": [moved(i, attrs) | changes if c else i for i, c in pairs]})


class MotionTags(Tags):
    def _wait(self, attrs: Json) -> bool:
        start = self.clock.mark if attrs.get("mode") == "until" else self.clock.now
        return self.clock.wait(start + attrs.get("time", 0), attrs.get("canskip", False))

    def _wc(self, attrs: Json) -> bool:
        """`time` counts characters."""
        delay = self.stage.config.get("delay", -1)
        length = attrs.get("time", 1) * (delay if delay >= 0 else self.stage.config["user_delay"])
        return self.clock.wait(self.clock.now + length, attrs.get("canskip", False))

    def _resetwait(self, attrs: Json) -> None:
        self.clock.mark = self.clock.now

    def _wait_effect(self, attrs: Json) -> bool:
        effect = attrs["effect"] + attrs.get("buf", "")
        until = self.clock.effects.get(effect, 0.0)
        return self.clock.wait(until, attrs.get("canskip", False), effect)

    def _stop_effect(self, attrs: Json) -> None:
        self.clock.stop(attrs["effect"])

    def _move(self, attrs: Json) -> None:
        """`time` is for each leg of the path."""
        if points := path_points(attrs.get("path", "")):
            end = dict(zip(("left", "top", "opacity"), points[-1], strict=True))
            self.stage.change(self.stage.key(attrs), end)
            self.clock.start("move", attrs.get("delay", 0) + attrs.get("time", 0) * len(points))

    def _anim(self, attrs: Json) -> bool:
        _animate_items(self.stage, attrs, only(attrs, ("color",)))
        return self.clock.animate("anim", attrs)

    def _keyframe(self, attrs: Json) -> None:
        self.stage.config["keyframe"] = attrs.get("name", "")
        self.stage.keyframes[attrs.get("name", "")] = []

    def _frame(self, attrs: Json) -> None:
        name = self.stage.config.get("keyframe", "")
        frames = self.stage.keyframes.get(name, [])
        self.world.evaluator.count_elements(len(frames))
        self.stage.keyframes[name] = [*frames, attrs]

    def _kanim(self, attrs: Json) -> bool:
        """With no `keyframe`, the animation stops. An `infinite` one is waited for once."""
        frames = self.stage.keyframes.get(attrs.get("keyframe", ""), [])
        animation = without(attrs, ("name", "layer", "page")) | {"frames": frames}
        _animate_items(self.stage, attrs, {"animation": animation | {"take": self.stage.next_id()}})
        count = to_integer(attrs.get("count", "")) or 1
        length = attrs.get("delay", 0) + attrs.get("time", 0) * count
        return self.clock.animate("anim", attrs | {"time": length})

    def _filter(self, attrs: Json) -> None:
        """With neither a `name` nor a `layer`, the filter covers every layer, or ends them all."""
        look = without(attrs, ("name", *ADDRESS))
        if "name" in attrs or "layer" in attrs:
            _animate_items(self.stage, only(attrs, ("name", "layer", "page")), {"filter": look})
            return
        self.stage.screen["filter"] = look
        for key in () if look else list(self.stage.layers):
            page, _, layer = key.partition("/")
            _animate_items(self.stage, {"page": page, "layer": layer}, {"filter": look})

    def _quake(self, attrs: Json) -> bool:
        return self.clock.animate("quake", attrs)

    def _mask(self, attrs: Json) -> bool:
        self.stage.screen["mask"] = without(attrs, ADDRESS)
        return self.clock.animate("fade", attrs)

    def _mask_off(self, attrs: Json) -> bool:
        self.stage.screen.pop("mask", None)
        return self.clock.animate("fade", attrs)

    def _camera(self, attrs: Json) -> bool:
        """A `layer` keeps a camera of its own until the next tag that is for them all."""
        screen = self.stage.screen
        key = f"camera/{attrs['layer']}" if "layer" in attrs else "camera"
        old = screen.get(key, screen.get("camera", {}))
        if key == "camera":
            for own in [name for name in screen if name.startswith("camera/")]:
                del screen[own]
        screen[key] = old | only(attrs, ("x", "y", "zoom", "rotate"))
        return self.clock.animate("camera", attrs)
