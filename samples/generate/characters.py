"""Hana and Mira. Moods change only the face, so a sprite can be swapped in place."""

from typing import Literal

import numpy as np

from .paint import Canvas, Paint, Shape, blossom, oval, path, place

Mood = Literal["calm", "smile", "worried"]
WIDTH, HEIGHT = 440, 640
INK = "#46293a"
_SKINS = {"hana": "#ffe7d6", "mira": "#efbf9a"}


def _pair(shape: Shape) -> tuple[Shape, Shape]:
    return shape, shape * np.array([-1, 1]) + np.array([WIDTH, 0])


def _whole(left_half: str) -> Shape:
    left, right = _pair(path(left_half))
    return np.vstack([left, right[::-1]])


def _part(c: Canvas, shape: Shape, paint: Paint) -> None:
    """Fill with a faint contour, which separates the figure from any background."""
    c.fill(shape, paint)
    c.line(np.vstack([shape, shape[:1]]), INK, 1.5, alpha=0.45)


def _neck(c: Canvas, skin: str, shade: str) -> None:
    neck = _whole("M 220 230 L 198 230 Q 203 275 195 290 L 165 305 220 390")
    _part(c, neck, skin)
    c.fill(oval(220, 250, 44, 33), shade, clip=neck)


def _face(c: Canvas, mood: Mood, skin: str, shade: str, iris: str, fringe: Shape) -> None:
    for ear in _pair(oval(141, 192, 10, 16)):
        _part(c, ear, shade)
    face = _whole("M 220 80 Q 135 80 140 170 C 141 210 152 229 177 247 Q 206 266 220 266")
    _part(c, face, skin)
    c.fill(place(fringe, 0, 7), shade, 0.8, clip=face)
    for cheek in _pair(oval(170, 216, 17, 9)):
        c.fill(cheek, "#f57f86", 0.55 if mood == "smile" else 0.35, blur=4)
    if mood == "smile":
        for lid in _pair(path("M 162 194 C 170 177 191 177 200 193")):
            c.line(lid, INK, 2, 5.5, 2)
    else:
        whites = _pair(path("M 161 187 C 168 169 194 167 201 188 C 199 209 166 209 161 187"))
        for white, x in zip(whites, (183, 257), strict=True):
            c.fill(white, "#fffdfa")
            c.fill(oval(x, 189, 13, 16), {174: INK, 200: iris}, clip=white)
            c.fill(oval(x, 188, 6, 8), INK)
            c.fill(oval(x, 199, 7, 3), "#fff2cf", 0.4)
            c.fill(oval(x - 5, 182, 4.2), "#ffffff")
            c.fill(oval(x + 6, 193, 1.8), "#ffffff")
        for lash in ("M 158 190 C 166 168 193 166 202 186", "M 154 179 Q 160 183 168 179"):
            for side in _pair(path(lash)):
                c.line(side, INK, 1, 5, 1.5)
    brow = "M 163 162 Q 186 161 199 149" if mood == "worried" else "M 163 159 Q 180 149 198 156"
    for side in _pair(path(brow)):
        c.line(side, "#70434a", 1, 3.4, 2)
    c.line(path("M 221 207 Q 224 213 219 215"), "#c9846f", 0.5, 2.4, 1)
    if mood == "smile":
        mouth = path("M 204 228 Q 220 232 236 228 C 233 252 207 252 204 228")
        c.fill(mouth, "#a2414f")
        c.fill(oval(220, 247, 11, 8), "#f29193", clip=mouth)
        c.fill(oval(220, 228, 15, 6), "#ffffff", clip=mouth)
    else:
        lips = "M 210 238 Q 220 231 230 238" if mood == "worried" else "M 207 231 Q 220 241 233 231"
        c.line(path(lips), "#a2494f", 1.2, 3, 1.2)


def mouth(name: str, opening: float) -> Canvas:
    """Laid over any mood: skin hides its mouth, and one that is `opening` pixels high is drawn."""
    c, lips = Canvas(WIDTH, HEIGHT), oval(220, 231 + opening / 2, 8 + opening / 5, opening / 2)
    c.fill(oval(220, 237, 25, 16), _SKINS[name])
    c.fill(lips, "#a2414f")
    c.fill(oval(220, 233 + opening, 9, opening / 2.5), "#f29193", clip=lips)
    return c


def hana(mood: Mood) -> Canvas:
    c, skin, shade = Canvas(WIDTH, HEIGHT), _SKINS["hana"], "#f3c0b0"
    back = "M 220 42 C 135 40 108 105 112 185 C 114 260 88 310 104 365 Q 115 402 160 405 L 220 400"
    _part(c, _whole(back), {60: "#8c574b", 380: "#5b3843"})
    # The sleeves go first and turn inwards: her hands are clasped behind her back.
    sleeve = "M 160 308 C 122 312 118 350 111 395 Q 96 460 103 490 Q 118 545 160 590 L 190 480"
    for side in _pair(path(sleeve)):
        _part(c, side, {310: "#f4b1bd", 580: "#d3849f"})
    _neck(c, skin, shade)
    _part(c, _whole("M 220 510 L 160 510 Q 125 580 110 645 L 220 645"), "#505d8e")
    for pleat in ("M 172 530 Q 156 590 148 645", "M 204 530 Q 199 590 196 645"):
        for side in _pair(path(pleat)):
            c.line(side, "#3d4673", 1, 5)
    _part(c, _whole("M 220 335 L 192 295 165 310 165 520 220 524"), "#fffaf2")
    cardigan = "M 186 297 L 146 312 C 136 350 143 400 154 440 Q 163 480 144 548 Q 180 564 220 562"
    for side in _pair(path(cardigan + "L 220 440 Q 192 380 186 297")):
        _part(c, side, {310: "#fac4cb", 560: "#eda4b6"})
    for y in (458, 495, 532):
        _part(c, oval(227, y, 4.5), "#fff6e6")
    for outline, colour in (
        ("M 197 284 L 220 330 190 346 Q 175 322 178 299", "#ffffff"),
        ("M 219 340 Q 203 365 196 394 L 207 389 214 398", "#be4760"),
        ("M 220 340 Q 190 316 186 334 Q 180 372 220 342", "#dc5d72"),
    ):
        for side in _pair(path(outline)):
            _part(c, side, colour)
    _part(c, oval(220, 341, 7, 8), "#be4760")
    fringe = path(
        "M 220 48 C 140 48 116 115 125 190 Q 127 255 156 292 Q 140 230 149 172 Q 152 142 166 122"
        "Q 164 138 170 149 Q 188 138 198 112 Q 196 145 213 165 Q 230 144 235 112"
        "Q 244 140 266 150 Q 272 136 270 120 Q 288 142 291 172 Q 300 230 284 292"
        "Q 313 255 315 190 C 324 115 300 48 220 48"
    )
    _face(c, mood, skin, shade, "#c7834c", fringe)
    c.fill(fringe, {48: "#8c574b", 100: "#a26a55", 290: "#7d4d47"})
    c.line(path("M 148 112 C 175 76 250 72 288 108"), "#dba582", 0, 11, 0, alpha=0.6, blur=2)
    for strand in ("M 212 60 Q 198 84 198 114", "M 226 60 Q 237 86 235 114"):
        c.line(path(strand), "#74463f", 0, 2)
    for x, y, radius in ((290, 112, 20), (304, 139, 13)):
        _part(c, blossom(x, y, radius, x), "#ffdbe4")
        c.fill(blossom(x, y, radius * 0.35, x), "#e9819f")
    return c


def mira(mood: Mood) -> Canvas:
    c, skin, shade = Canvas(WIDTH, HEIGHT), _SKINS["mira"], "#d69a7c"
    back = "M 220 50 C 140 48 114 110 120 175 C 104 215 130 235 132 255 Q 150 292 220 280"
    _part(c, _whole(back), {60: "#8a4036", 280: "#5c2c33"})
    for outline, colour in (
        ("M 56 450 Q 66 490 142 540 L 160 514 Q 120 478 100 445", skin),
        ("M 158 308 C 112 306 100 350 78 390 Q 58 418 56 444 L 108 464 160 392", "#fbf0dc"),
        ("M 54 432 Q 80 450 115 450 L 108 473 Q 74 474 48 454", "#e8d5bb"),
    ):
        for side in _pair(path(outline)):
            _part(c, side, colour)
    _neck(c, skin, shade)
    _part(c, _whole("M 220 510 L 152 510 Q 122 575 114 645 L 220 645"), "#8c5048")
    _part(c, _whole("M 220 356 L 190 292 160 310 160 520 220 520"), "#fbf0dc")
    vest = "M 180 296 L 138 310 Q 152 350 141 392 Q 162 460 154 520 L 220 520 220 430"
    for side in _pair(path(vest + "Q 184 380 180 296")):
        _part(c, side, {300: "#3d8a8c", 520: "#255b6b"})
    for side in _pair(path("M 179 300 Q 183 382 219 431")):
        c.line(side, "#e9bb62", 3)
    for side in _pair(path("M 196 282 Q 198 320 220 356 L 198 336 184 342 Q 170 316 178 296")):
        _part(c, side, "#fffaf0")
    c.line(path("M 201 296 Q 220 346 239 296"), "#8a5a38", 1.6)
    _part(c, _whole("M 220 508 L 153 502 146 530 220 538"), "#53373a")
    for x, y, radius in ((220, 326, 7), (220, 450, 5), (220, 480, 5), (220, 523, 14)):
        _part(c, oval(x, y, radius), "#efc464")
    _part(c, path("M 250 530 L 278 528 272 546 C 312 602 222 610 257 547"), "#cf9d62")
    c.line(path("M 253 547 Q 264 551 276 546"), "#53373a", 4)
    hand = "M 124 512 Q 142 500 160 506 L 181 521 Q 186 528 178 528 Q 185 538 175 538"
    for side in _pair(path(hand + "Q 178 548 166 546 Q 140 548 116 522")):
        c.fill(side, skin)
    fringe = path(
        "M 220 56 C 140 56 118 120 128 190 Q 130 228 150 252 Q 140 205 150 160"
        "Q 156 148 168 139 L 166 147 Q 222 138 248 104 Q 262 140 288 160"
        "Q 298 205 292 240 Q 312 215 313 180 C 320 115 300 56 220 56"
    )
    for i in range(7, -1, -1):  # The braid is laid from its tip up, so each plait overlaps.
        lean = 0 if i == 7 else (-1) ** i
        plait = place(oval(0, 0, 25, 14), 293 + 6 * lean, 256 + i * 17, 1 - i * 0.05, -0.8 * lean)
        if i == 7:
            _part(c, path("M 290 378 Q 270 410 296 436 Q 316 405 297 378"), "#9b4a39")
        _part(c, plait, "#efc464" if i == 7 else "#9b4a39")
    _face(c, mood, skin, shade, "#49ad98", fringe)
    c.fill(fringe, {60: "#8a4036", 115: "#ad583e", 250: "#8a4036"})
    c.line(path("M 150 136 Q 205 128 236 98"), "#dd8d5f", 0, 6, 0, alpha=0.7)
    for hoop in _pair(oval(139, 220, 8, 11)):
        c.line(hoop, "#f5cd6b", 3)
    for turn in (0, -0.7):
        _part(c, place(path("M 0 0 Q -40 -6 -58 32 Q -18 38 0 0"), 128, 128, 1, turn), "#d59a42")
    scarf = _whole("M 220 58 C 165 58 128 85 120 128 L 126 144 C 145 102 180 86 220 86")
    _part(c, scarf, "#ebb654")
    return c
