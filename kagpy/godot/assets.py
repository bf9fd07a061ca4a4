"""Gathers a story's pictures, sounds and videos in forms that Godot loads, or says why not."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from attrs import Factory, define, frozen

from kagpy.cache import FileMemo, cached
from kagpy.errors import KagpyError
from kagpy.godot import formats
from kagpy.godot.folder import digest_of
from kagpy.godot.progress import Progress, counted
from kagpy.runtime.cursor import place_of
from kagpy.story.model import Story


@frozen
class _Medium:
    suffixes: str
    """What such a file may be named."""
    formats: tuple[str, ...]
    cure: str


_PICTURE = _Medium("", formats.PICTURES, "Save it as PNG, JPEG or WebP.")
_SOUND = _Medium(
    ".ogg .oga .wav .mp3 .opus .m4a .aac .flac .wma .tcw .mid .midi",
    formats.SOUNDS,
    "Convert it to Ogg Vorbis: ffmpeg -i OLD -vn -c:a libvorbis NEW.ogg",
)
_VIDEO = _Medium(
    ".ogv .mp4 .m4v .webm .mkv .mov .avi .mpg .mpeg .wmv .swf",
    formats.VIDEOS,
    "Convert it to Ogg Theora: ffmpeg -i OLD -c:v libtheora -q:v 7 -c:a libvorbis NEW.ogv",
)
_MEDIA = {suffix: medium for medium in (_SOUND, _VIDEO) for suffix in medium.suffixes.split()}


@define
class Gathered:
    files: dict[str, bytes | Path] = Factory(dict)
    notes: list[str] = Factory(list)


def gather_assets(story: Story, root: Path, progress: Progress) -> Gathered:
    """A picture that had to be converted gets `.png` after its name, where the player looks."""
    root = root.resolve()
    memo, gathered, remarks = FileMemo("assets", root), Gathered(), {}
    for asset in counted(progress, "Checking assets", story.assets):
        path = root / asset
        if asset.startswith("/") or ".." in asset.replace("\\", "/").split("/"):
            raise _outside(path)
        remark, converted = memo.get(path, partial(_examine, root))
        if converted:
            gathered.files[f"{asset}.png"] = _as_png(path, converted)
        elif not remark:
            gathered.files[asset] = path
        if remark:
            remarks[asset] = remark
    memo.save()
    places = _first_uses(story, remarks) if remarks else {}
    gathered.notes = [f"{places.get(name, '')}{name} {remark}" for name, remark in remarks.items()]
    return gathered


def _examine(root: Path, path: Path) -> list[str]:
    """What the author should know of a file, and its digest if it is to be converted."""
    if not path.resolve().is_relative_to(root) or not path.is_file():
        raise _outside(path)
    suffix, found = path.suffix.lower().replace(".jpeg", ".jpg"), formats.identify(path)
    medium = _MEDIA.get(suffix, _PICTURE)
    if found in medium.formats and suffix in medium.formats:
        return ["", ""]
    if medium is _PICTURE:
        digest = digest_of(path)
        try:
            _as_png(path, digest)
        except formats.Unconvertible as error:
            found = str(error) or found
        else:
            is_still = not formats.is_animated(path)
            return ["" if is_still else "is animated, but shows only its first frame.", digest]
    if found in medium.formats:
        return [f"is left out, as Godot does not pack {suffix} files. Rename it to {found}.", ""]
    found = f"a {found} file" if found.startswith(".") else found
    return [f"is left out, as Godot cannot load it: it is {found}. {medium.cure}", ""]


def _as_png(path: Path, digest: str) -> bytes | Path:
    return cached(partial(formats.to_png, path), "png", digest)


def _outside(path: Path) -> KagpyError:
    return KagpyError(f"{path}: an asset must be a file inside the project")


def _first_uses(story: Story, assets: dict[str, str]) -> dict[str, str]:
    """`file:line: ` for each asset that a tag names outright."""
    places: dict[str, str] = {}
    for node in story.nodes.values():
        for text in _strings([node.get("arguments"), node.get("options")]):
            if text in assets and text not in places:
                places[text] = "{file}:{line}: ".format_map(place_of(node))
    return places


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)
