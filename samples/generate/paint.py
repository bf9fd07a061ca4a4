"""A small vector painter on top of Pillow. Shapes are arrays of (x, y) in output pixels."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

Shape = NDArray[np.float64]
Paint = str | dict[float, str]  # One colour, or a vertical gradient as {y: colour}.
SCALE = 3  # Pillow does not antialias polygons, so paint large and shrink.


def path(data: str) -> Shape:
    """Flatten one SVG-style outline made of absolute M, L, Q and C commands."""
    points: list[Shape] = []
    t = np.linspace(0, 1, 25)[1:, None, None]
    for command, numbers in re.findall(r"([MLQC])([^MLQC]+)", data):
        controls = np.array(numbers.split(), dtype=float).reshape(-1, 2)
        if command in "ML":
            points.extend(controls)
            continue
        curve = np.vstack([points[-1], controls])[None]
        while curve.shape[1] > 1:  # De Casteljau's algorithm serves both degrees.
            curve = curve[:, :-1] * (1 - t) + curve[:, 1:] * t
        points.extend(curve[:, 0])
    return np.array(points)


def oval(x: float, y: float, rx: float, ry: float | None = None) -> Shape:
    angle = np.linspace(0, 2 * np.pi, 64)
    return np.column_stack([x + rx * np.cos(angle), y + (ry or rx) * np.sin(angle)])


def box(x: float, y: float, w: float, h: float) -> Shape:
    return np.array([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], dtype=float)


def place(shape: Shape, x: float, y: float, size: float = 1, turn: float = 0) -> Shape:
    """Scale and rotate (in radians) a shape drawn around the origin, then move it."""
    cos, sin = np.cos(turn), np.sin(turn)
    return np.asarray(shape @ np.array([[cos, sin], [-sin, cos]]) * size + (x, y))


def blossom(x: float, y: float, radius: float, turn: float = 0) -> Shape:
    angle = np.linspace(0, 2 * np.pi, 100)
    reach = 0.45 + 0.55 * np.abs(np.sin(2.5 * angle)) ** 0.7
    return place(np.stack([np.cos(angle), np.sin(angle)], 1) * reach[:, None], x, y, radius, turn)


class Canvas:
    def __init__(self, width: int = 1280, height: int = 720) -> None:
        self.image = Image.new("RGBA", (width * SCALE, height * SCALE))

    def fill(
        self,
        shape: Shape,
        paint: Paint,
        alpha: float = 1,
        blur: float = 0,
        clip: Shape | None = None,
    ) -> None:
        # Touching only the bounding box keeps thousands of small shapes cheap.
        low = np.maximum((shape.min(0) - 3 * blur - 1) * SCALE, 0).astype(int)
        high = np.minimum((shape.max(0) + 3 * blur + 1) * SCALE, self.image.size).astype(int)
        size = (int(high[0] - low[0]), int(high[1] - low[1]))
        if min(size) <= 0:
            return

        def stencil(outline: Shape, level: int) -> Image.Image:
            image = Image.new("L", size)
            ImageDraw.Draw(image).polygon((outline * SCALE - low).ravel().tolist(), fill=level)
            return image

        mask = stencil(shape, round(255 * alpha))
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * SCALE))
        if clip is not None:
            mask = ImageChops.multiply(mask, stencil(clip, 255))
        stops = {0.0: paint} if isinstance(paint, str) else paint
        colours = np.array([ImageColor.getcolor(c, "RGBA") for c in stops.values()])
        rows = np.arange(low[1], high[1]) / SCALE
        column = np.stack([np.interp(rows, list(stops), band) for band in colours.T], 1)
        layer = Image.fromarray(column[:, None].round().astype(np.uint8))
        layer = layer.resize(size, Image.Resampling.NEAREST)
        layer.putalpha(ImageChops.multiply(mask, layer.getchannel("A")))
        self.image.alpha_composite(layer, (int(low[0]), int(low[1])))

    def line(
        self, shape: Shape, paint: Paint, *widths: float, alpha: float = 1, blur: float = 0
    ) -> None:
        """Stroke a curve; several widths are spread along it, like a brush under pressure."""
        along = np.linspace(0, len(widths) - 1, len(shape))
        half = np.interp(along, range(len(widths)), widths)[:, None] / 2
        normal = np.gradient(shape, axis=0)[:, ::-1] * (1, -1)
        normal *= half / (np.linalg.norm(normal, axis=1, keepdims=True) + 1e-9)
        self.fill(np.vstack([shape + normal, (shape - normal)[::-1]]), paint, alpha, blur)

    def glow(self, x: float, y: float, radius: float, colour: str, alpha: float) -> None:
        axis = np.linspace(-1, 1, 200)
        falloff = np.clip(1 - np.hypot(axis, axis[:, None]), 0, 1) ** 2
        side = round(2 * radius * SCALE)
        layer = Image.new("RGBA", (side, side), colour)
        layer.putalpha(Image.fromarray((falloff * alpha * 255).astype(np.uint8)).resize(layer.size))
        self.image.alpha_composite(layer, (int((x - radius) * SCALE), int((y - radius) * SCALE)))

    def cloud(self, x: float, y: float, size: float, top: str, base: str) -> None:
        outline = path(
            "M -150 0 Q -135 -22 -104 -17 C -102 -48 -70 -55 -52 -42 C -42 -92 32 -92 42 -46"
            "C 66 -60 94 -44 96 -20 Q 138 -26 165 0 Q 0 12 -150 0"
        )
        self.fill(place(outline, x, y, size), {y - 65 * size: top, y + 6 * size: base})

    def save(self, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        image = self.image.reduce(SCALE)
        if target.suffix == ".jpg":
            image.convert("RGB").save(target, quality=88, subsampling=0, optimize=True)
        else:
            image.save(target, optimize=True)
