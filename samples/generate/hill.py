"""The hill with the cherry tree. Day and dusk share a seed, so they cross-fade cleanly."""

from random import Random

from .paint import Canvas, blossom, box, oval, path, place

# Each palette is (day, dusk).
SKY = ("#5aaee6 #a9dcf3 #fdf4e3", "#353670 #b8739f #ffcb8e")
CLOUD = ("#ffffff #eaf4fc70", "#c98bb0 #ffc5a3b0")
RIDGE = ("#a4c6e2 #d8ecec #8fc0be #c9e6cf", "#a077a6 #e5a3a0 #73659a #b88a9f")
GRASS = ("#a0cf98 #c3e283 #5ba56a #3f8a62", "#62648b #7d8676 #35495c #27364e")
BLOOM = ("#e58fb1 #f4abc4 #fbc8d8 #ffe6ec", "#86508a #ad6898 #d588a7 #f5b0b4")
EARTH = ("#6b4a4e #946a62 #f5e6bd", "#382a47 #664358 #b8928e")
LIMBS = (
    "M 1000 400 C 950 330 870 330 770 250",
    "M 1004 390 C 1060 320 1140 330 1220 240",
    "M 1000 370 C 960 290 920 250 900 150",
    "M 1005 350 C 1040 280 1090 250 1100 140",
)


def draw(*, dusk: bool) -> Canvas:
    c, rng = Canvas(), Random(1)
    sky, cloud, ridge, grass, earth = (p[dusk].split() for p in (SKY, CLOUD, RIDGE, GRASS, EARTH))
    c.fill(box(0, 0, 1280, 720), {0: sky[0], 220: sky[1], 400: sky[2]})
    for _ in range(70):
        x, y = rng.uniform(0, 1280), rng.uniform(0, 170)
        c.fill(oval(x, y, rng.uniform(0.6, 1.4)), "#fff4e8", dusk * (1 - y / 170))
    c.glow(290, 350, 380, "#fff0c2", 0.7 if dusk else 0.3)
    if dusk:
        c.fill(oval(290, 352, 40), "#fff3cf")
    for x, y, size in ((150, 200, 1.05), (520, 130, 0.7), (590, 295, 0.6), (30, 305, 0.45)):
        c.cloud(x, y, size, cloud[0], cloud[1])
    far = "M 0 365 C 90 300 140 335 230 372 C 350 410 420 305 500 325 C 640 385 700 380 800 350"
    c.fill(path(far + "Q 1100 310 1280 380 L 1280 600 0 600"), {320: ridge[0], 440: ridge[1]})
    near = "M 0 410 C 160 365 260 450 440 420 C 680 365 900 430 1280 400 L 1280 600 0 600"
    c.fill(path(near), {395: ridge[2], 490: ridge[3]})
    c.fill(
        path("M 0 470 C 200 440 400 500 760 460 L 760 720 0 720"), {460: grass[0], 640: grass[2]}
    )
    for x, y in ((96, 462), (134, 468), (180, 463), (232, 472), (275, 470)):
        c.fill(oval(x + 27, y - 7, 8, 14), grass[2], 0.6)
        c.fill(box(x, y - 10, 22, 15), "#8d7ba0" if dusk else "#fff8ea")
        c.fill(place(path("M -3 -9 L 3 -18 19 -18 25 -9"), x, y), "#57487a" if dusk else "#d8918a")
        c.fill(box(x + 8, y - 6, 5, 5), "#ffe19a" if dusk else ridge[2])
    hill = path("M 0 580 C 380 570 620 440 980 452 Q 1150 456 1280 490 L 1280 720 0 720")
    c.fill(hill, {450: grass[1], 720: grass[2]})
    trail = "M 330 720 C 420 610 700 610 720 545 Q 730 495 890 478 Q 765 505 775 550"
    c.fill(path(trail + "C 785 620 620 650 610 720"), earth[2], 0.9)
    c.fill(oval(1020, 512, 220, 26), grass[3], 0.45, blur=7)
    for _ in range(150):
        x, y = rng.uniform(0, 1280), rng.uniform(525, 720)
        if x > 810 or (x < 320 and y > 595):  # Keep off the trail.
            size = (y - 440) / 200
            for blade in ("M 0 0 Q -1 -9 -7 -14", "M 2 0 Q 3 -12 9 -18"):
                c.line(place(path(blade), x, y, size), grass[3], 2.5, 0, alpha=0.5)
            c.fill(blossom(x + 9, y - 9, 4 * size, x), BLOOM[dusk].split()[3])
    _tree(c, rng, BLOOM[dusk].split(), earth)
    return c


def _tree(c: Canvas, rng: Random, bloom: list[str], bark: list[str]) -> None:
    def bough(x: float, y: float, radius: float, tones: list[str]) -> None:
        # Each lighter tone sits further up and left, towards the sun.
        for step, tone in enumerate(tones):
            cx, cy, r = x - step * 7, y - step * 13, radius * (1 - 0.27 * step)
            c.fill(oval(cx, cy, r * 0.95, r * 0.6), tone)
            for px, py in oval(cx, cy, r, r * 0.62):
                px, py = px + rng.gauss(0, 6), py + rng.gauss(0, 6)
                c.fill(blossom(px, py, rng.uniform(5, 13), px), tone)

    for x, y in ((860, 255), (1150, 255), (1010, 225)):
        bough(x, y, 105, bloom[:1])
    for limb in LIMBS:
        c.line(path(limb), bark[0], 30, 15, 5)
    trunk = "M 940 514 C 995 490 972 420 982 370 Q 990 300 1000 190 Q 1014 300 1026 380"
    c.fill(path(trunk + "C 1030 440 1025 495 1076 516 Q 1005 526 940 514"), bark[0])
    c.line(path("M 968 512 C 1002 470 982 420 994 350"), bark[1], 1, 10, 0)
    for x, y in ((1000, 85), (880, 120), (1125, 115), (790, 190), (1215, 190), (1070, 180)):
        bough(x, y, 98, bloom[1:])
    for x, y in ((930, 200), (735, 275), (1245, 285), (1135, 245), (835, 250)):
        bough(x, y, 60, bloom[1:])
    petal = path("M -1 0 Q 0 -1.1 1 -0.3 L 0.7 0 1 0.3 Q 0 1.1 -1 0")
    for _ in range(70):
        px, py = rng.triangular(0, 1280, 900), rng.uniform(120, 620)
        c.fill(place(petal, px, py, rng.uniform(3, 7), px), rng.choice(bloom[2:]), 0.9)
