"""The harbour at golden hour."""

from random import Random

from .paint import Canvas, box, oval, path, place


def draw() -> Canvas:
    c, rng = Canvas(), Random(2)
    c.fill(box(0, 0, 1280, 380), {0: "#6c93b8", 170: "#e5b9a8", 290: "#ffd097", 370: "#ffe3a6"})
    c.glow(400, 310, 430, "#fff3c4", 0.9)
    c.fill(oval(400, 310, 42), "#fffbe4")
    for x, y, size in ((140, 140, 0.95), (720, 120, 0.7), (840, 260, 0.55), (1230, 190, 0.75)):
        c.cloud(x, y, size, "#ffe6cc", "#f5b49c60")
    c.fill(path("M 0 320 Q 70 300 140 340 Q 220 340 300 372 L 0 372"), "#cfa39f", 0.8)
    c.fill(path("M 640 372 Q 780 320 880 335 Q 1100 250 1280 290 L 1280 372"), "#c99e9f", 0.8)
    c.fill(box(0, 370, 1280, 350), {370: "#f5c99c", 440: "#86a8ab", 620: "#326a82"})
    for _ in range(420):
        depth = rng.random() ** 1.6
        sunlit = rng.random() < 0.4
        mid = rng.gauss(400, 22 + 65 * depth) if sunlit else rng.uniform(0, 1280)
        ripple = oval(mid, 373 + depth * 260, rng.uniform(8, 20 + 40 * depth), 0.5 + depth * 1.4)
        c.fill(ripple, "#fff0bd" if sunlit else "#d8e0d0", 0.7 if sunlit else 0.22)
    _headland(c)
    _boat(c, 590, 392, 0.26, "#96788a")
    _boat(c, 800, 455, 0.6, "#3e5a75")
    _boat(c, 200, 500, 1.15, "#8c4a48")
    for x, y, size in ((540, 180, 1), (590, 205, 0.7), (500, 215, 0.55), (930, 120, 0.8)):
        for wing in ("M 0 0 Q -8 -12 -21 -6", "M 0 0 Q 9 -14 22 -10"):
            c.line(place(path(wing), x, y, size), "#6e607c", 3 * size, 0.4)
    c.fill(box(0, 610, 1280, 110), {610: "#c28e66", 720: "#6b4a48"})
    for x in range(-200, 1500, 70):
        c.line(path(f"M {x} 610 L {640 + (x - 640) * 1.45} 720"), "#54393f", 2, 3, alpha=0.5)
    c.fill(box(0, 606, 1280, 6), "#f2c48b")
    for x in (40, 950, 1210):
        c.fill(box(x - 17, 535, 34, 90), {535: "#84594c", 625: "#54393f"})
        c.fill(oval(x, 625, 17, 5), "#54393f")
        c.fill(oval(x, 535, 17, 6), "#ecbc88")
        for y in (556, 563):
            c.line(path(f"M {x - 18} {y} Q {x} {y + 8} {x + 18} {y}"), "#dcb684", 5)
    c.line(path("M 966 560 Q 1080 625 1194 560"), "#dcb684", 5)
    return c


def _headland(c: Canvas) -> None:
    c.fill(oval(1130, 432, 220, 22), "#435a75", 0.4, blur=6)
    rock = path("M 890 424 L 925 398 952 394 985 352 Q 1130 322 1280 338 L 1280 432")
    c.fill(rock, {335: "#a97f79", 430: "#5b5873"})
    c.fill(path("M 890 424 L 925 398 952 394 985 352 1030 346 995 385 975 410"), "#e6ae86", 0.6)
    c.fill(path("M 980 357 Q 1050 312 1280 322 L 1280 356 Q 1110 342 980 357"), "#8b9672")
    c.fill(box(1115, 300, 95, 42), "#f6dcc0")
    c.fill(path("M 1105 303 L 1122 274 1200 274 1219 303"), "#ad5a55")
    for x in (1138, 1176):
        c.fill(box(x, 312, 13, 16), "#e9a052")
    tower = path("M 1040 343 L 1056 160 1096 160 1112 343")
    c.fill(tower, "#fff1da")
    for y in (190, 262):
        c.fill(box(1030, y, 90, 36), "#d6695a", clip=tower)
    c.fill(box(1083, 160, 40, 190), "#655283", 0.28, clip=tower)
    c.fill(path("M 1067 343 L 1067 322 Q 1075 308 1083 322 L 1083 343"), "#5b4a62")
    c.fill(box(1058, 126, 36, 30), "#5b4a62")
    for x in (1061, 1077):
        c.fill(box(x, 129, 14, 24), "#ffeaa6")
    c.fill(box(1046, 154, 60, 8), "#5b4a62")
    c.fill(path("M 1049 128 Q 1070 114 1076 98 Q 1082 114 1103 128"), "#ad5a55")
    c.glow(1076, 141, 85, "#fff0b0", 0.7)


def _boat(c: Canvas, x: float, y: float, size: float, hull: str) -> None:
    canvas = {y - 240 * size: "#fff6e0", y - 40 * size: "#f5c9a0"}
    c.fill(oval(x, y + 4 * size, 98 * size, 12 * size), "#2e4f68", 0.35, blur=3 * size)
    c.fill(place(path("M -4 -240 Q -85 -150 -98 -52 L -4 -48"), x, y, size), canvas)
    for outline, colour in (
        ("M 6 -222 Q 78 -140 108 -46 Q 55 -60 12 -48 Q 28 -130 6 -222", "#e8957a"),
        ("M -2 -262 L 2 -262 3 -24 -3 -24", "#5e4650"),
        ("M -104 -52 L 0 -48 0 -44 -104 -48", "#5e4650"),
        ("M 2 -262 Q 18 -262 36 -252 Q 16 -252 2 -247", "#d6695a"),
        ("M -108 -36 Q 0 -18 122 -44 Q 104 -6 74 4 L -80 4 Q -102 -8 -108 -36", hull),
        ("M -108 -36 Q 0 -18 122 -44 L 118 -36 Q 0 -11 -106 -29", "#fbe2bc"),
    ):
        c.fill(place(path(outline), x, y, size), colour)
