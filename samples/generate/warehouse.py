"""The warehouse: cool shadows, so that the window and the lantern read as warm."""

from random import Random

from .paint import Canvas, box, oval, path, place

TIMBER = "#3b2c38"


def draw() -> Canvas:
    c, rng = Canvas(), Random(3)
    c.fill(box(0, 0, 1280, 480), {0: "#393247", 480: "#755752"})
    for x in range(0, 1280, 40):
        c.fill(box(x, 0, 38, 480), "#c2946f", rng.uniform(0.06, 0.16))
    c.fill(box(0, 480, 1280, 240), {480: "#8a6450", 720: "#43323c"})
    for x in range(-200, 1500, 56):
        c.line(path(f"M {x} 480 L {640 + (x - 640) * 2.3} 720"), TIMBER, 1.5, 3, alpha=0.45)
    for x in (60, 560, 1170):
        c.fill(box(x, 0, 36, 486), TIMBER)
        c.fill(box(x, 70, 4, 416), "#a5765a", 0.5)
        for reach in (-100, 100):
            c.line(path(f"M {x + 18} 160 L {x + 18 + reach} 55"), TIMBER, 18)
    c.fill(box(0, 40, 1280, 34), TIMBER)
    c.fill(box(0, 470, 1280, 14), TIMBER)
    window = path("M -62 160 L -62 55 C -62 -22 62 -22 62 55 L 62 160")
    c.fill(place(window, 320, 108, 1.16), TIMBER)
    c.fill(place(window, 320, 120), {120: "#f8cb98", 235: "#fff5cf", 245: "#a9c4ba"})
    for bar in (box(317, 112, 6, 172), box(255, 168, 130, 5), box(255, 222, 130, 5)):
        c.fill(bar, TIMBER)
    c.fill(box(238, 284, 164, 11), "#b98a63")
    c.fill(box(660, 270, 230, 10), "#b98a63")
    jar = path("M -14 0 Q -22 -28 -7 -36 L -7 -48 7 -48 7 -36 Q 22 -28 14 0")
    for i, glaze in enumerate(("#62968f", "#d6a566", "#b56a58", "#d9c6a4", "#5c7f96")):
        c.fill(place(jar, 690 + i * 42, 270, rng.uniform(0.75, 1.15)), glaze)
    for x, y, size in ((690, 395, 105), (800, 375, 125), (1040, 375, 165), (1075, 250, 125)):
        _crate(c, x, y, size)
    for x, y, size in ((20, 385, 175), (45, 270, 115), (200, 425, 110), (1140, 480, 190)):
        _crate(c, x, y, size)
    _barrel(c, 425, 512, 0.85)
    _barrel(c, 970, 555, 1.1)
    for x in (262, 324):
        shaft = path(f"M {x} 165 L {x + 52} 140 {x * 2 + 310} 640 {x * 2 + 190} 640")
        c.fill(shaft, {140: "#ffe6a890", 640: "#ffd68c08"}, 0.75, blur=5)
        c.fill(place(path("M 0 0 L 105 0 175 65 55 65"), x * 2 + 130, 575), "#ffd68c", 0.3, blur=5)
    c.glow(320, 200, 240, "#ffe2a4", 0.4)
    for _ in range(80):
        drop = rng.uniform(200, 580)
        mote = oval(rng.gauss(drop + 160, 45), drop, rng.uniform(0.7, 1.9))
        c.fill(mote, "#fff2cc", rng.uniform(0.2, 0.7))
    c.fill(box(968, 74, 4, 90), TIMBER)
    c.glow(970, 205, 330, "#ffb35c", 0.6)
    c.fill(path("M 940 180 L 962 158 978 158 1000 180 994 183 988 242 952 242 946 183"), TIMBER)
    c.fill(path("M 951 184 L 989 184 984 234 956 234"), {184: "#f7b45c", 234: "#ffdf94"})
    c.fill(path("M 970 197 C 986 222 976 229 970 229 C 964 229 954 222 970 197"), "#fffbe6")
    c.glow(970, 212, 70, "#ffe7ad", 0.55)
    return c


def _crate(c: Canvas, x: float, y: float, size: float) -> None:
    rim = size * 0.11
    c.fill(oval(x + size * 0.55, y + size, size * 0.65, 8), "#241c2c", 0.5, blur=5)
    c.fill(box(x, y, size, size), {y: "#c49261", y + size: "#835b49"})
    panel = box(x + rim, y + rim, size - 2 * rim, size - 2 * rim)
    c.fill(panel, "#5d4040")
    for i in range(4):
        plank = box(x + rim + 2, y + rim + 3 + i * size * 0.195, size, size * 0.18)
        c.fill(plank, {y: "#a0714f", y + size: "#704d43"}, clip=panel)
    brace = place(path("M 0 0.92 L 0.92 0 1 0.08 0.08 1"), x, y, size)
    c.fill(brace, {y: "#c49261", y + size: "#835b49"}, clip=panel)
    c.fill(box(x, y, size, 3), "#ecc085")
    for px, py in box(x + rim / 2, y + rim / 2, size - rim, size - rim):
        c.fill(oval(px, py, 2), TIMBER, 0.7)


def _barrel(c: Canvas, x: float, y: float, size: float) -> None:
    c.fill(oval(x + 8, y, 62 * size, 11), "#241c2c", 0.5, blur=5)
    body = place(path("M -42 -130 Q -64 -65 -42 0 Q 0 12 42 0 Q 64 -65 42 -130"), x, y, size)
    c.fill(body, {y - 130 * size: "#b67d54", y: "#754c42"})
    for dx in (-27, -9, 9, 27):
        c.line(place(path(f"M {dx} -128 Q {dx * 1.5} -65 {dx} 4"), x, y, size), "#5d4040", 1.5)
    for dy in (-102, -32):
        c.line(place(path(f"M -50 {dy} Q 0 {dy + 14} 50 {dy}"), x, y, size), "#4b4a5c", 9 * size)
    c.fill(oval(x, y - 130 * size, 42 * size, 8 * size), "#d9a870")
