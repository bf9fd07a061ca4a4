"""Scripts of tags that are well formed, but whose values are at their extremes."""

from kagpy.compiler.tags import GROUPS, rows_of

_SET_UP = """[chara_new name=ann storage=ann.png][chara_show name=ann time=0 wait=false]
[image layer=0 page=fore storage=bob.png visible=true]
[keyframe name=ann][frame p=100% x=9][endkeyframe]"""
_FLOW = GROUPS["Flow, macros and variables"]
_FORMS = ("command", "option", "field", "text", "dialog")
_NUMBERS = (0, 1, -1, 5000, 100_000, 2**31 - 1, -(2**31), "9" * 400, "0.0000001", "&0/0", "&1e300")
_TEXTS = (
    *_NUMBERS, "ann", "ann", "ann", "", "../x", "[b]{0}%s", "(9999999999,-1e99,0)(0,0,0)",
    "&'x'.repeat(20000)", "&'\\n'.repeat(2000)", "&'\\u0301'.repeat(2000)",
)  # fmt: skip
_VALUES = {
    **dict.fromkeys(("integer", "auto", "speed", "real", "step"), _NUMBERS),
    **dict.fromkeys(("text", "html"), _TEXTS),
    **dict.fromkeys(("layer", "all_layers"), ("0", "0", "base", "message0", "9" * 9, "message999")),
    **dict.fromkeys(("picture", "layer_picture", "sprite"), ("../fgimage/ann.png", "bob.png")),
    "background": ("day.png",),
    "music": ("tune.wav",),
    "sound": ("bell.wav",),
    "flag": ("true", "false"),
    "color": ("0xff8800", "0xffffffffff", "-1"),
}


def _tag(row, random):
    written = [row.name]
    for parameter in row.parameters.values():
        kind = parameter.type.removesuffix("?")
        values = kind.split("|") if "|" in kind else _VALUES.get(kind)
        if values and (parameter.required or random.random() < 0.4):
            is_name = kind == "text" and parameter.name in ("name", "keyframe")
            written.append(f'{parameter.name}="{"ann" if is_name else random.choice(values)}"')
    return f"[{' '.join(written)}]"


def extreme_script(dialect, tags, random):
    """Each tag is followed by some text and a click."""
    rows = [row for row in rows_of(dialect).values() if row.form in _FORMS and row not in _FLOW]
    weights = [len(row.parameters) + 0.2 for row in rows]
    lines = [f"{_tag(row, random)}Some text.[l]" for row in random.choices(rows, weights, k=tags)]
    return "\n".join([_SET_UP, *lines])
