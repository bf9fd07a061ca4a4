"""Makes little fonts, whose every glyph is a box."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

OFL = "This Font Software is licensed under the SIL Open Font License, Version 1.1."


def typeface(family, text, terms=OFL, weight=400, flavor=None, is_variable=False):
    """A variable one starts thin, and its box is 300 units wider at weight 400."""
    names = {ord(character): f"u{ord(character):x}" for character in text}
    order = [".notdef", *names.values()]
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in [(100, 700), (500, 700), (500, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    labels = {"copyright": f"Copyright of {family}", "licenseDescription": terms}
    builder.setupNameTable({"familyName": family, "styleName": "Regular"} | labels)
    builder.setupOS2(usWeightClass=weight, fsType=0)
    builder.setupPost()
    if is_variable:
        builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
        moves = [(0, 0), (0, 0), (800, 0), (800, 0), *[(0, 0)] * 4]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, moves)] for name in order})
    builder.font.flavor = flavor
    data = io.BytesIO()
    builder.save(data)
    return data.getvalue()
