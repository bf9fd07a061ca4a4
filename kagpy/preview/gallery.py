"""Reads and scales a project's pictures. One that cannot be read is a crossed-out box."""

import warnings
from functools import lru_cache
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw

Box = tuple[float, float, float, float]
"""Left, top, width and height."""

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "DIB", "GIF", "TGA")
"""Pillow knows more, some of which it hands to other programs."""
_PLACEHOLDER_SIZE = 320
_KEPT_WHOLE, _KEPT_PIECES = 12, 64


class Gallery:
    def __init__(self, root: Path, stand_ins: dict[str, str] | None = None) -> None:
        """`stand_ins` are the files that the reader's language has in place of others."""
        self._stand_ins = stand_ins or {}
        self.broken: set[str] = set()
        self._root = root.resolve()
        self._whole = lru_cache(_KEPT_WHOLE)(self._read)
        self.size = lru_cache(None)(self._size)
        self.piece = lru_cache(_KEPT_PIECES)(self._piece)

    def _size(self, path: str) -> tuple[int, int]:
        return self._whole(path).size

    def _piece(
        self,
        path: str,
        clip: Box | None,
        flips: tuple[bool, bool],
        part: Box,
        size: tuple[int, int],
    ) -> Image.Image:
        """`part` is in fractions of the picture, once that is clipped and flipped."""
        picture = self._whole(path)
        if clip and clip != (0, 0, *picture.size):
            left, top, width, height = clip
            picture = picture.crop((int(left), int(top), ceil(left + width), ceil(top + height)))
        if flips[0]:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if flips[1]:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        edges = part[0], part[1], part[0] + part[2], part[1] + part[3]
        left, top, right, bottom = (
            min(max(edge, 0), 1) * picture.size[i % 2] for i, edge in enumerate(edges)
        )
        if right <= left or bottom <= top:
            return Image.new("RGBA", size)
        scaled = picture.resize(size, Image.Resampling.HAMMING, (left, top, right, bottom), 2.0)
        return scaled.convert("RGBA")

    def _read(self, path: str) -> Image.Image:
        """A save may name any path, so it is kept inside the project here too."""
        try:
            file = (self._root / self._stand_ins.get(path, path)).resolve()
            if file.is_relative_to(self._root) and file.is_file():
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    warnings.simplefilter("error", Image.DecompressionBombWarning)
                    with Image.open(file, formats=_FORMATS) as picture:
                        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        except Exception:  # Pillow's decoders raise many kinds, from OSError to SyntaxError.
            pass
        self.broken.add(path)
        return _placeholder()


def _placeholder() -> Image.Image:
    edge, line = _PLACEHOLDER_SIZE - 1, _PLACEHOLDER_SIZE // 20
    picture = Image.new("RGB", (_PLACEHOLDER_SIZE, _PLACEHOLDER_SIZE), "#3b3f4a")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, edge, edge), outline="#e06c9f", width=line)
    pen.line((0, 0, edge, edge), "#e06c9f", line)
    pen.line((0, edge, edge, 0), "#e06c9f", line)
    return picture
