"""The snowy village and the frozen lake, and the small things that the showcase moves about."""

from random import Random

import numpy as np
from PIL import Image

from .characters import HEIGHT, INK, WIDTH
from .paint import Canvas, box, oval, path, place

# Each palette is (dusk, night).
SKY = ("#4a5698 #b793bd #ffd3ad", "#0b1233 #1d2f63 #48619b")
PEAK = ("#fde3e4 #a193c4 #7f7fb5", "#a9bce6 #3e5288 #2c3e72")
SNOW = ("#fbe9ee #b9b8e0", "#9db1e0 #4d5f9e")
PINE = ("#4b5686", "#172450")
WALL = ("#7a5668", "#33304f")
LIGHT = "#ffd98a"
_PEAKS = ((150, 200, 330), (470, 255, 300), (830, 170, 380), (1170, 240, 320))


def _sky(c: Canvas, rng: Random, night: bool) -> None:
    sky, peak = SKY[night].split(), PEAK[night].split()
    c.fill(box(0, 0, 1280, 720), {0: sky[0], 230: sky[1], 400: sky[2]})
    for _ in range(170):
        x, y = rng.uniform(0, 1280), rng.uniform(0, 300)
        c.fill(oval(x, y, rng.uniform(0.6, 1.6)), "#fff8ee", (1 - y / 300) * (1 if night else 0.3))
    for x, y, reach in _PEAKS:
        outline = f"M {x - reach} 450 L {x - 70} {y + 50} {x} {y} {x + reach} 450"
        c.fill(path(outline), {y: peak[0], y + 130: peak[1], 450: peak[2]})
        shade = f"M {x} {y} L {x - 12} {y + 60} {x + 30} {y + 110} {x + 5} 450 {x + reach} 450"
        c.fill(path(shade), peak[2], 0.55)


def _pine(c: Canvas, x: float, y: float, size: float, night: bool) -> None:
    tier = path("M 0 -50 Q -14 -16 -40 0 Q 0 12 40 0 Q 14 -16 0 -50")
    cap = path(
        "M 0 -50 Q -10 -24 -28 -9 Q -14 -6 -8 -15 Q 2 -4 10 -16 Q 18 -8 27 -10 Q 10 -24 0 -50"
    )
    for step in range(4):
        spot = x, y - step * 25 * size, size * (1 - step * 0.2)
        c.fill(place(tier, *spot), PINE[night])
        c.fill(place(cap, *spot), SNOW[night].split()[0], 0.85)


def _house(c: Canvas, x: float, y: float, size: float, night: bool) -> None:
    snow = SNOW[night].split()
    c.fill(place(path("M -62 0 L -62 -62 0 -128 62 -62 62 0"), x, y, size), WALL[night])
    roof = path(
        "M -84 -50 Q -90 -64 -6 -144 Q 0 -149 6 -144 Q 90 -64 84 -50 L 70 -50 0 -118 -70 -50"
    )
    c.fill(place(roof, x, y, size), snow[0])
    for left, top in ((-42, -46), (18, -46), (-12, -92)):
        c.glow(x + (left + 12) * size, y + (top + 12) * size, 55 * size, LIGHT, 0.3 + 0.3 * night)
        for pane in ((0, 0), (13, 0), (0, 13), (13, 13)):
            c.fill(place(box(left + pane[0], top + pane[1], 11, 11), x, y, size), LIGHT)
    c.fill(oval(x, y + 4 * size, 92 * size, 14 * size), snow[0], 0.9, blur=2)


def village(*, night: bool) -> Canvas:
    c, rng, snow = Canvas(), Random(7), SNOW[night].split()
    _sky(c, rng, night)
    for x in range(0, 1300, 26):
        _pine(c, x + rng.uniform(-8, 8), 442, rng.uniform(0.3, 0.55), night)
    ground = path("M 0 430 C 300 410 500 450 700 436 Q 1000 415 1280 436 L 1280 720 0 720")
    c.fill(ground, {420: snow[0], 720: snow[1]})
    lane = path("M 330 720 C 480 580 700 520 640 440 L 668 440 C 790 520 800 600 900 720")
    c.fill(lane, snow[1], 0.55, blur=3)
    for x, y, size in ((540, 452, 0.5), (790, 456, 0.6), (370, 474, 0.85), (980, 490, 1.05)):
        _house(c, x, y, size, night)
    _house(c, 140, 530, 1.55, night)
    _pine(c, 1200, 570, 2.6, night)
    string = path("M 0 40 Q 640 210 1280 30")
    c.line(string, PINE[night], 2)
    for x, y in string[2:-1:2]:
        c.glow(x, y + 16, 60, LIGHT, 0.25 + 0.35 * night)
        c.fill(oval(x, y + 16, 11, 15), {y: "#ffe9b0", y + 32: "#f58a5e"})
    return c


def lake() -> Canvas:
    c, rng, snow = Canvas(), Random(9), SNOW[True].split()
    _sky(c, rng, True)
    c.glow(330, 110, 240, "#cfe0ff", 0.5)
    c.fill(oval(330, 110, 34), "#fbf8e8")
    c.fill(box(0, 410, 1280, 310), {410: "#6f8cc4", 520: "#2d4580", 720: "#16224d"})
    for x in range(0, 1300, 18):
        _pine(c, x + rng.uniform(-6, 6), 412, rng.uniform(0.2, 0.4), True)
    for _ in range(60):
        y = rng.uniform(425, 640)
        gleam = oval(rng.gauss(330, (y - 380) / 4), y, rng.uniform(10, 60), 1.2)
        c.fill(gleam, "#e6efff", rng.uniform(0.15, 0.6))
    shore = "M 0 640 C 300 600 560 680 820 560 Q 1000 480 1280 500 L 1280 720 0 720"
    c.fill(path(shore), {480: snow[0], 720: snow[1]})
    for x, y, size in ((1230, 540, 2.2), (1060, 540, 3.2), (50, 660, 1.9)):
        _pine(c, x, y, size, True)
    return c


def lantern() -> Canvas:
    c = Canvas(160, 160)
    c.glow(80, 84, 78, "#ffc06a", 0.9)
    paper = path("M 62 116 C 44 70 50 42 80 42 C 110 42 116 70 98 116 Q 80 122 62 116")
    c.fill(paper, {42: "#f2784f", 90: "#ffc978", 120: "#fff4c9"})
    for rib in ("M 80 42 Q 60 66 72 118", "M 80 42 Q 100 66 88 118"):
        c.line(path(rib), "#c4553d", 1, alpha=0.4)
    c.fill(oval(80, 117, 18, 4), "#fffbe6")
    return c


def scarf() -> Canvas:
    """A part that lies over Hana."""
    c = Canvas(WIDTH, HEIGHT)
    tail = path("M 236 310 L 276 304 Q 292 380 288 446 L 246 450 Q 250 380 236 310")
    wrap = path(
        "M 176 272 Q 220 296 264 272 C 290 290 288 316 270 328 Q 220 356 170 328"
        "C 152 316 150 290 176 272"
    )
    for shape, paint in ((tail, "#b73a48"), (wrap, "#d44b55")):
        c.fill(shape, paint)
        c.line(np.vstack([shape, shape[:1]]), INK, 1.5, alpha=0.45)
    for y in (408, 424):
        c.fill(box(230, y, 70, 7), "#fff1df", clip=tail)
    c.line(path("M 166 298 Q 220 332 274 298"), "#a8323f", 0, 4, 0)
    return c


def button(*, lit: bool) -> Canvas:
    """A snowflake on a disc."""
    c = Canvas(96, 96)
    c.fill(oval(48, 48, 44), LIGHT if lit else "#dfe8ff")
    c.fill(oval(48, 48, 41), "#3d5596" if lit else "#1d2f63")
    for turn in np.arange(6) * np.pi / 3:
        for stroke in ("M 0 0 L 0 -30", "M 0 -16 L -9 -24", "M 0 -16 L 9 -24"):
            c.line(place(path(stroke), 48, 48, 1, turn), "#ffffff", 3)
    return c


def swirl() -> Image.Image:
    """A rule picture: the dark middle changes first, and its arms wind outwards."""
    x, y = np.meshgrid(np.linspace(-1.6, 1.6, 320), np.linspace(-0.9, 0.9, 180))
    radius = np.hypot(x, y)
    order = radius * (1 + 0.22 * np.sin(5 * np.arctan2(y, x) + 7 * radius))
    return Image.fromarray((order / order.max() * 255).astype(np.uint8))
