"""Sorts a story's pictures and sounds by what they hold, whatever their names say."""

import re
from pathlib import Path, PurePosixPath

from kagpy.errors import KagpyError

_PICTURES = {
    ".png": rb"\x89PNG\r\n\x1a\n",
    ".jpg": rb"\xff\xd8\xff",
    ".webp": rb"RIFF....WEBP",
    ".bmp": rb"BM",
    ".svg": rb"[^\0]*<svg",
    ".tga": rb".[\0\1][\1\2\3\x09\x0a\x0b]",
}
_SOUNDS = {
    ".ogg": rb"OggS.{24}\x01vorbis",
    ".wav": rb"RIFF....WAVE.*?fmt ....(\x01\0|\x03\0)",
    ".mp3": rb"ID3|\0*\xff[\xe2-\xff]",
}
_KINDS = (
    (_PICTURES, "is not a picture that Godot can load: convert it to PNG, JPEG or WebP"),
    (_SOUNDS, "is not a sound that Godot can load: convert it to Ogg Vorbis, MP3 or PCM WAV"),
)
_HEAD_BYTES = 4096


def obstacle(root: Path, asset: str) -> str:
    """Why Godot could not load this asset, or "" if it can. The player decodes by content."""
    path = PurePosixPath(asset)
    if path.is_absolute() or ".." in path.parts:
        raise KagpyError(f"{asset}: an asset must lie inside the project")
    suffix = path.suffix.lower().replace(".jpeg", ".jpg")
    for formats, complaint in _KINDS:
        if suffix in formats:
            with (root / asset).open("rb") as file:
                head = file.read(_HEAD_BYTES)
            known = any(re.match(magic, head, re.DOTALL) for magic in formats.values())
            return "" if known else complaint
    return f"is a {suffix} file, which Godot cannot load: use PNG, JPEG, WebP, Ogg, MP3 or WAV"
