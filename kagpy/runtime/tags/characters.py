"""Tags that register characters and stand them on layers."""

from collections.abc import Callable

from kagpy.runtime.effort import RECORD
from kagpy.runtime.stage import Stage, only, without
from kagpy.runtime.tags.layers import ADDRESS, add_item
from kagpy.runtime.tags.motion import moved
from kagpy.runtime.values import ScriptError
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json


def _character(world: World, attrs: Json) -> Json:
    """Its faces and parts count as work, as a change copies them."""
    stage, name = world.stage, attrs.get("name", "")
    if name not in stage.characters:
        raise ScriptError(f"no [chara_new] has named a character `{name}`", "unknown-character")
    character = stage.characters[name]
    looks = sum([RECORD + len(part["choices"]) for part in character["parts"].values()])
    world.evaluator.count_elements(len(character["faces"]) + looks)
    return character


def _wearing(character: Json, attrs: Json) -> Json:
    """The character with the picture that the tag's `face` or `storage` names."""
    face = attrs.get("face", "")
    if face and face not in character["faces"]:
        message = f"`{character['name']}` has no face `{face}`"
        raise ScriptError(message, "unknown-character")
    picture = {"storage": character["faces"][face]} if face else only(attrs, ("storage",))
    return character | picture | only(attrs, ("reflect",))


def _look(character: Json) -> Json:
    """What of a character its item shows. `parts` are drawn over its picture, by `zindex`."""
    worn = [(part["choices"], part["id"]) for part in character["parts"].values()]
    parts = [choices[name] for choices, name in worn if name in choices]  # A save may lack it.
    return only(character, ("storage", "reflect")) | {"parts": parts}


def _is_character(item: Json, name: str) -> bool:
    return item["kind"] == "character" and name in ("", item.get("name"))


def _change_shown(stage: Stage, name: str, change: Callable[[Json], Json]) -> None:
    for key, layer in list(stage.layers.items()):
        if any(_is_character(item, name) for item in layer["items"]):
            items = [change(item) if _is_character(item, name) else item for item in layer["items"]]
            stage.change(key, {"items": items})


def _store(stage: Stage, character: Json) -> None:
    stage.characters[character["name"]] = character
    _change_shown(stage, character["name"], lambda item: item | _look(character))


def _spread(stage: Stage, key: str) -> None:
    """Space out those who have no `left` and no `slot`: the newest stands leftmost."""
    items = stage.layer(key)["items"]
    free = [i["id"] for i in items if _is_character(i, "") and not only(i, ("left", "slot"))]
    free.sort(reverse=True)
    centers = {item: (place + 1) / (len(free) + 1) for place, item in enumerate(free)}
    placed = [i | {"center": centers[i["id"]]} if i["id"] in centers else i for i in items]
    stage.change(key, {"items": placed})


def _walked(item: Json, attrs: Json) -> Json:
    if "slot" in attrs:
        item = without(item, ("left", "dx")) | only(attrs, ("slot",))
    return moved(item, attrs)


class CharacterTags(Tags):
    def _chara_new(self, attrs: Json) -> None:
        faces = {"default": attrs.get("storage", "")}
        new = {"name": "", "storage": ""} | attrs | {"faces": faces, "parts": {}}
        self.stage.characters[attrs.get("name", "")] = new

    def _chara_delete(self, attrs: Json) -> None:
        self.stage.characters.pop(attrs.get("name", ""), None)

    def _chara_face(self, attrs: Json) -> None:
        character = _character(self.world, attrs)
        faces = character["faces"] | {attrs.get("face", ""): attrs.get("storage", "")}
        self.stage.characters[character["name"]] = character | {"faces": faces}

    def _chara_mouth(self, attrs: Json) -> None:
        """Mouths are kept by the picture that they fit, and under "" for any other."""
        character = _character(self.world, attrs)
        picture = _wearing(character, attrs)["storage"] if attrs.get("face") else ""
        mouths = character.get("mouths")
        mouths = (mouths if isinstance(mouths, dict) else {}) | {
            picture: only(attrs, ("half", "open"))
        }
        self.stage.characters[character["name"]] = character | {"mouths": mouths}

    def _chara_show(self, attrs: Json) -> bool:
        key, character = self.stage.key(attrs), _wearing(_character(self.world, attrs), attrs)
        if any(_is_character(item, character["name"]) for item in self.stage.layer(key)["items"]):
            return False
        self.stage.characters[character["name"]] = character
        item = only(character, ("width", "height")) | without(attrs, (*ADDRESS, "face"))
        item |= _look(character) | {"kind": "character", "name": character["name"]}
        add_item(self.world, key, item)
        self.stage.change(key, {"visible": True})
        if self.stage.config.get("pos_mode", True):
            _spread(self.stage, key)
        return self.clock.animate("fade", attrs)

    def _chara_hide(self, attrs: Json) -> bool:
        """With no name, everyone on the layer leaves."""
        key, name = self.stage.key(attrs), attrs.get("name", "")
        items = self.stage.layer(key)["items"]
        leaving = [item.get("name") for item in items if _is_character(item, name)]
        self.stage.change(key, {"items": [i for i in items if not _is_character(i, name)]})
        for gone in leaving:
            if gone in self.stage.characters and not self.stage.config.get("memory"):
                character = self.stage.characters[gone]
                self.stage.characters[gone] = _wearing(character, {"face": "default"})
        if attrs.get("pos_mode", True) and self.stage.config.get("pos_mode", True):
            _spread(self.stage, key)
        return bool(leaving) and self.clock.animate("fade", attrs)

    def _chara_mod(self, attrs: Json) -> bool:
        _store(self.stage, _wearing(_character(self.world, attrs), attrs))
        return self.clock.animate("fade", {"time": self.stage.config.get("face_time", 0)} | attrs)

    def _chara_move(self, attrs: Json) -> bool:
        name = _character(self.world, attrs)["name"]
        _change_shown(self.stage, name, lambda item: _walked(item, attrs))
        return self.clock.animate("anim", attrs)

    def _chara_layer(self, attrs: Json) -> None:
        """Register one look of a part. A part's first look is the one that it starts with."""
        character, part = _character(self.world, attrs), attrs.get("part", "")
        old = character["parts"].get(part, {"id": attrs.get("id", ""), "choices": {}})
        choices = old["choices"] | {attrs.get("id", ""): only(attrs, ("storage", "zindex"))}
        parts = character["parts"] | {part: old | {"choices": choices}}
        _store(self.stage, character | {"parts": parts})

    def _chara_part(self, attrs: Json) -> bool:
        """An attribute that names a part picks its look. With `reset`, all take their first."""
        character = _character(self.world, attrs)
        parts = {}
        for name, part in character["parts"].items():
            look = next(iter(part["choices"])) if attrs.get("reset") else attrs.get(name)
            parts[name] = part | {"id": look} if look in part["choices"] else part
        _store(self.stage, character | {"parts": parts})
        return self.clock.animate("fade", attrs)
