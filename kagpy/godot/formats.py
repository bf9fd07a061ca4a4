"""Tells from a file's content, whatever its name says, whether Godot can load it."""

import io
import re
import warnings
from pathlib import Path

_HEAD_BYTES = 1 << 16
_TAIL_BYTES = 32
_LARGEST_SIDE = 16384
"""Graphics cards hold no larger texture."""
_MOST_PIXELS = 8192 * 8192
_TOO_LARGE = f"too large (over {_LARGEST_SIDE} pixels a side, or 8192 x 8192 in all)"
_SVG_SIDE = rb"""<svg[^>]*?\s%s\s*=\s*["']([0-9]{1,30})"""

_LOADABLE = {
    ".png": rb"\x89PNG\r\n\x1a\n",
    ".jpg": rb"\xff\xd8\xff",
    ".webp": rb"RIFF....WEBP",
    ".bmp": rb"BM.{12}[\x28\x38\x6c\x7c]\0\0\0.{12}[\0\3]\0\0\0",
    ".svg": rb"(\xef\xbb\xbf)?\s*<(svg|[?!][^\0]*?<svg)",
    ".ogg": rb"OggS.{24}\x01vorbis",
    ".wav": rb"RIFF....WAVE.*?fmt ....[\1\3]\0[\1\2]\0",
    ".mp3": rb"ID3|\0*\xff[\xe2\xe3\xf2-\xf5\xfa-\xfd]",
    ".ogv": rb"OggS.{0,512}\x80theora",
}
PICTURES = (".png", ".jpg", ".webp", ".bmp", ".svg")
SOUNDS = (".ogg", ".wav", ".mp3")
VIDEOS = (".ogv",)

_OTHERS = {
    "an empty file": rb"\Z",
    "a Git LFS pointer (`git lfs pull` fetches the real file)": rb"version https://git-lfs",
    "Opus": rb"OggS.{24}OpusHead",
    "FLAC": rb"fLaC|OggS.{24}\x7fFLAC",
    "a WAV that is not plain PCM in mono or stereo": rb"RIFF....WAVE",
    "MIDI": rb"MThd",
    "AAC": rb"....ftypM4A|\xff[\xf0\xf1\xf8\xf9]",
    "MP4": rb"....ftyp",
    "WebM": rb"\x1a\x45\xdf\xa3",
    "MPEG video": rb"\0\0\x01[\xba\xb3]",
    "Windows Media": rb"\x30\x26\xb2\x75",
    "TLG": rb"TLG\d",
}
# Pillow reads further formats by starting other programs, which a stranger's file must not do.
_PILLOW_FORMATS = (
    "PNG", "JPEG", "WEBP", "GIF", "BMP", "DIB", "TIFF", "AVIF", "PSD", "ICO", "QOI", "TGA",
)  # fmt: skip


def identify(path: Path) -> str:
    """The usual suffix of a format that Godot loads, or else what the file is, in words."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        size = file.seek(0, io.SEEK_END)
        file.seek(max(size - _TAIL_BYTES, 0))
        tail = file.read()
    for name, magic in (_LOADABLE | _OTHERS).items():
        if re.match(magic, head, re.DOTALL):
            if name in (".webp", ".bmp", ".svg") and not _fits(*_sides(name, path, head)):
                return _TOO_LARGE
            is_plain = name not in PICTURES or _is_plain(name, head, tail, size)
            return name if is_plain else _second_opinion(name, path)
    return "damaged, or in an unknown format"


def _fits(width: int, height: int) -> bool:
    return max(width, height) <= _LARGEST_SIDE and width * height <= _MOST_PIXELS


def _sides(suffix: str, path: Path, head: bytes) -> tuple[int, int]:
    """Zero where the file does not say."""
    if suffix == ".svg":
        width, height = (re.search(_SVG_SIDE % side, head) for side in (b"width", b"height"))
        return int(width[1]) if width else 0, int(height[1]) if height else 0
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, "r", _PILLOW_FORMATS) as im:
            return im.size
    except Image.DecompressionBombError:
        return _MOST_PIXELS, _MOST_PIXELS
    except OSError, ValueError:
        return 0, 0


def _is_plain(suffix: str, head: bytes, tail: bytes, size: int) -> bool:
    """Whether a picture is surely whole, of a size and kind that Godot decodes."""
    match suffix:
        case ".png":
            sides = int.from_bytes(head[16:20]), int.from_bytes(head[20:24])
            return b"IEND" in tail and _fits(*sides)
        case ".jpg":
            return b"\xff\xd9" in tail and _is_plain_jpeg(head)
        case ".webp":
            return int.from_bytes(head[4:8], "little") + 8 <= size and b"ANIM" not in head[:64]
        case ".bmp":
            return int.from_bytes(head[2:6], "little") <= size
    return True


def _is_plain_jpeg(head: bytes) -> bool:
    """Walk the segments to the frame header, which tells grey and RGB from CMYK."""
    at = 2
    while at + 10 <= len(head) and head[at] == 0xFF:
        if head[at + 1] in b"\xc0\xc1\xc2":
            sides = int.from_bytes(head[at + 5 : at + 7]), int.from_bytes(head[at + 7 : at + 9])
            return head[at + 9] in (1, 3) and _fits(*sides)
        at += 2 + int.from_bytes(head[at + 2 : at + 4])
    return False


def _second_opinion(suffix: str, path: Path) -> str:
    """A photo with long metadata or a trailer is sound, and would be far larger as a PNG."""
    from PIL import Image

    if suffix == ".jpg":
        try:
            with Image.open(path, formats=["JPEG"]) as image:
                if image.mode != "CMYK" and _fits(*image.size):
                    image.load()
                    return suffix
        except OSError, ValueError, Image.DecompressionBombError:
            pass
    return "damaged"


class Unconvertible(Exception):
    """The message, if there is one, says what the picture is."""


def to_png(path: Path) -> bytes:
    """The picture's first frame."""
    from PIL import Image

    png = io.BytesIO()
    too_large = Unconvertible(_TOO_LARGE)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, "r", _PILLOW_FORMATS) as im:
            if not _fits(*im.size):
                raise too_large
            im.convert("RGBA" if im.has_transparency_data else "RGB").save(png, "PNG")
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError, ValueError, SyntaxError, EOFError, RuntimeError:
        raise Unconvertible from None
    return png.getvalue()


def is_animated(path: Path) -> bool:
    from PIL import Image

    with warnings.catch_warnings(action="ignore"), Image.open(path, "r", _PILLOW_FORMATS) as image:
        return image.format in ("GIF", "WEBP", "AVIF") and getattr(image, "is_animated", False)
