"""Says in words what has changed on the stage. Only what a player would see or hear counts."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Literal

from attrs import field, frozen

from kagpy.runtime.commands import Request
from kagpy.runtime.interpreter import Problem
from kagpy.runtime.json_text import json_text
from kagpy.runtime.stage import Stage
from kagpy.story.model import Json
from kagpy.wording import one_line

Sights = dict[tuple[str, str], str]
"""For each kind and name of thing that is on screen, its look."""


def file_name(path: str) -> str:
    return PurePosixPath(path).stem


def graph_text(picture: Json) -> str:
    """Stands for a picture in a line of text."""
    return f"[{picture.get('alt') or file_name(picture.get('storage', ''))}]"


@frozen
class Note:
    """A whole line that is not story text."""

    kind: Literal["speaker", "cue", "problem", "status"]
    text: str = field(converter=one_line)


def problem_note(problem: Problem) -> Note:
    return Note("problem", f"{problem.file}:{problem.line}: {problem.message} [{problem.code}]")


def command_note(request: Request) -> Note:
    arguments = [f" {name}={json_text(value)}" for name, value in request.arguments.items()]
    return Note("cue", f"Game command: {request.name}{''.join(arguments)}")


def tag_cues(name: str, attrs: Json) -> list[str]:
    """For the tags that leave nothing on the stage that could be drawn."""
    if name == "config" and "request" in attrs:
        action = str(attrs["request"]).replace("_", " ")
        detail = ("on" if attrs["on"] else "off") if "on" in attrs else ""
        return [f"The script asks for: {action} {attrs.get('place', detail)}".rstrip()]
    if name == "video" and attrs.get("storage"):
        return [f"Video: {file_name(attrs['storage'])}"]
    return ["The screen shakes"] * (name == "quake")


class Cues:
    def __init__(self, stage: Stage, is_drawn: bool = False) -> None:
        """Where the stage `is_drawn`, only its captions need words."""
        self._stage = stage
        self._is_drawn = is_drawn
        self._sights: Sights = {}
        self._audio: dict[str, Json] = {}

    def changes(self) -> list[str]:
        """Describe the changes since the last call."""
        sights, audio = _sights(self._stage), self._stage.audio.copy()
        if self._is_drawn:
            sights = {sight: look for sight, look in sights.items() if sight[0] == "caption"}
        cues = list(_sight_cues(self._sights, sights))
        for channel, sound in audio.items():
            if cue := _sound_cue(channel, self._audio.get(channel, {}), sound):
                cues.append(cue)
        self._sights, self._audio = sights, audio
        return cues


def _sights(stage: Stage) -> Sights:
    sights: Sights = {}
    for key in sorted(stage.layers, key=lambda key: key != "fore/base"):
        layer = stage.layers[key]
        if key.startswith("fore/") and layer["visible"] and layer["opacity"]:
            for item in layer["items"]:
                if item["kind"] == "character":
                    sights["character", item["name"]] = _look(stage, item)
                elif item["kind"] == "text":
                    sights["caption", one_line(item.get("text", ""))] = ""
                else:
                    kind = "background" if key == "fore/base" else "picture"
                    sights[kind, file_name(item.get("storage", ""))] = key
    if "mask" in stage.screen:
        sights["mask", "screen"] = ""
    return {sight: look for sight, look in sights.items() if sight[1]}


def _look(stage: Stage, item: Json) -> str:
    """A character's face by its registered name, and the looks of its parts."""
    character = stage.characters.get(item["name"], {})
    faces = {path: face for face, path in character.get("faces", {}).items() if path}
    face = faces.get(item["storage"]) or file_name(item["storage"])
    parts = [f"{name} {part['id']}" for name, part in character.get("parts", {}).items()]
    return ", ".join([face or "default", *parts])


def _sight_cues(old: Sights, new: Sights) -> Iterator[str]:
    refilled_layers = {look for sight, look in new.items() if sight not in old}
    for (kind, name), look in old.items():
        if (kind, name) in new:
            continue
        if kind == "character":
            yield f"{name} leaves"
        elif kind == "mask":
            yield "The screen is uncovered"
        elif kind != "caption" and look not in refilled_layers:
            yield f"{kind.capitalize()} removed: {name}"
    for (kind, name), look in new.items():
        if (kind, name) in old:
            if kind == "character" and look != old[kind, name]:
                yield f"{name}'s face: {look}"
        elif kind == "character":
            yield f"{name} enters" + ("" if look == "default" else f" ({look})")
        elif kind == "mask":
            yield "The screen is covered"
        else:
            yield f"{kind.capitalize()}: {name}"


def _sound_cue(channel: str, old: Json, new: Json) -> str:
    kind = "Music" if channel == "bgm" else "Sound"
    if not new.get("storage"):
        # An effect that does not loop has most likely ended by itself.
        was_playing = old.get("storage") and (kind == "Music" or old.get("loop"))
        return f"{kind} stops" if was_playing else ""
    if new["take"] != old.get("take"):
        loops = kind == "Sound" and new["loop"]
        return f"{kind}: {file_name(new['storage'])}" + (" (loops)" if loops else "")
    if new["paused"] != old["paused"]:
        return f"{kind} {'pauses' if new['paused'] else 'resumes'}"
    return ""
