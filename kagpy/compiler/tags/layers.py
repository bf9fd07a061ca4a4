"""Layers and effects."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, AS_TYRANO, KAG3, KAGPY, TYRANO, Row

_IMAGE = (
    "page=fore left top opacity index pos>center:position grayscale flipud fliplr clipleft cliptop"
    " clipwidth clipheight"
)
_KAG3_IMAGE = (
    f"storage!:layer_picture layer!=base visible {_IMAGE} ~key ~mode ~rgamma ~ggamma ~bgamma"
    " ~rfloor ~gfloor ~bfloor ~rceil ~gceil ~bceil ~mcolor ~mopacity ~mapimage ~mapaction"
)
_BACKGROUND = "storage!:background wait=true ~cross ~position"
_SIDES = ("left", "right", "up", "down")
_ENTRANCES = [
    *(f"{kind}in{side}" for kind in ("fade", "zoom", "bounce") for side in ("", *_SIDES)),
    *(f"slidein{side}" for side in _SIDES),
    *("rotatein", "rollin", "puffin", "flipinx", "flipiny"),
]
_METHODS = "|".join(["crossfade", "universal", "scroll", "wipe", *_ENTRANCES])
_EXITS = _METHODS.replace("in", "out")
_WIPE = "rule:picture vague from:left|top|right|bottom stay:nostay|stayfore|stayback"
_CURVES = ("sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce")
EASINGS = "|".join([
    "linear", "swing", "ease",
    *(f"ease{end}{curve}" for curve in ("", *_CURVES) for end in ("in", "out", "inout")),
])  # fmt: skip
PORTED_EFFECTS = {"entrance": _METHODS, "exit": _EXITS, "pace": f"{EASINGS}|jswing"}
"""In a port, these types take any name. Those that are not listed play as the nearest that is."""
_ON_BASE = {"layer": "base", "page": "fore"}
_CAPTION = "x>left y>top page=fore size face color bold italic vertical"
_TYRANO_CAPTION = (
    f"{_CAPTION} text:html name edge>edgecolor:color shadow>shadowcolor:color width"
    " align:left|center|right ~gradient ~edge_method"
)
_TWEEN = "left:step top:step width:step height:step opacity:step"
_FILTERS = " ".join(
    f"{name}:real"
    for name in ("grayscale", "sepia", "saturate", "hue", "invert", "opacity", "brightness",
                 "contrast", "blur")
)  # fmt: skip
_FRAME = (
    "p! x:real y:real rotate:real scale:real scaleX:real scaleY:real opacity:real ~z ~rotateX"
    " ~rotateY ~rotateZ ~scaleZ ~skew ~skewX ~skewY ~perspective"
)
_NO_TRACKS = "animation tracks (.asd) are not played"
_NO_MAPS = "the regions of a clickable map are not offered as options"


def _waits_for(name: str, dialects: tuple[str, ...], effect: str, what: str, skip: str) -> Row:
    notation = f"canskip={skip}"
    return Row(name, dialects, f"Wait for {what}.", notation, "wait_effect", {"effect": effect})


def _named_effects(dialect: str, methods: str, exits: str, easings: str) -> list[Row]:
    only = (dialect,)
    # fmt: off
    return [
        Row("anim", only, "Start moving the items of one name, or of one layer.",
            f"name layer {_TWEEN} color time=2000 effect:{easings} wait"),
        Row("kanim", only, "Play a keyframe list on the items of one name, or of one layer.",
            f"name layer keyframe! time=2000 easing:{easings} count:text delay wait"
            " direction:normal|reverse|alternate mode:forwards|none|backwards|both"),
        Row("mask", only, "Cover the screen.",
            f"time=1000 effect:{methods}=fadeIn color=0x000000 graphic folder {_WIPE}",
            fixed={"wait": True}),
        Row("mask_off", only, "Uncover the screen.",
            f"time=1000 effect:{exits}=fadeOut {_WIPE}", fixed={"wait": True}),
        Row("camera", only, "Move, zoom or turn the view of every picture layer, or of one.",
            f"x y zoom:real rotate:real time=1000 wait=true layer:all_layers ease_type:{easings}"
            " ~from_x ~from_y ~from_zoom ~from_rotate"),
        Row("reset_camera", only, "Put the view back.",
            f"time=1000 wait=true layer:all_layers ease_type:{easings}", "camera",
            {"x": 0, "y": 0, "zoom": 1, "rotate": 0}),
    ]
    # fmt: on


# fmt: off
ROWS = [
    Row("image", (KAGPY,), "Show a picture on a layer, in place of what it held.",
        f"storage!:layer_picture layer=base visible=true {_IMAGE} name time wait=true"
        f" method:{_METHODS} {_WIPE}", fixed={"replace": True}),
    Row("image", (KAG3,), "Replace a layer's picture. A hidden layer stays hidden.", _KAG3_IMAGE,
        fixed={"replace": True}),
    Row("img", (KAG3,), "The same as `[image]`.", _KAG3_IMAGE, "image", {"replace": True}),
    Row("image", (TYRANO,), "Add a picture to a layer, or set the background.",
        "storage:layer_picture layer=base page=fore folder visible left top x>left y>top width"
        " height pos>center:position name time wait=true depth:front|back zindex reflect"
        " ~animimg"),
    Row("bg", (KAGPY,), "Change the background.",
        f"{_BACKGROUND} time=500 method:{_METHODS} {_WIPE}", "image", _ON_BASE),
    Row("bg", (TYRANO,), "Change the background.",
        f"{_BACKGROUND} time=3000 method:entrance=crossfade", "image", _ON_BASE),
    Row("bg2", (TYRANO,), "Change the background, at a given place and size.",
        f"{_BACKGROUND} time=3000 method:entrance=crossfade name left top width height",
        "image", _ON_BASE),
    Row("pimage", AS_KAG3, "Stamp part of a picture onto a layer.",
        "storage!:layer_picture layer!=base page=fore dx!>left dy!>top sx>clipleft sy>cliptop"
        " sw>clipwidth sh>clipheight opacity ~key ~mode"),
    Row("ptext", (KAG3,), "Stamp text onto a layer.",
        f"layer!=base text! {_CAPTION} edge:flag shadow:flag edgecolor shadowcolor ~angle"),
    Row("ptext", AS_TYRANO, "Put a caption on a layer. `overwrite` updates the one of that name.",
        f"layer!=0 {_TYRANO_CAPTION} overwrite time zindex=9999"),
    Row("mtext", AS_TYRANO, "Show a caption for a time.",
        f"layer=0 {_TYRANO_CAPTION} time=2000 fadeout:flag=true ~wait ~in_effect ~in_delay"
        " ~in_delay_scale ~in_sync ~in_shuffle ~in_reverse ~out_effect ~out_delay ~out_scale_delay"
        " ~out_sync ~out_shuffle ~out_reverse",
        body="[ptext * layer=%layer|0 name=%name|mtext time=400][wait time=%time|2000]"
        "[free layer=%layer|0 name=%name|mtext time=400 cond=\"mp.fadeout != 'false'\"]"),
    Row("freeimage", AS_KAG3, "Empty a layer, and hide it.", "layer!=0 page=fore time wait=true",
        fixed={"hide": True}),
    Row("freeimage", (TYRANO,), "Empty a layer.", "layer!=0 page=fore time wait=true"),
    Row("freelayer", (TYRANO,), "Empty a layer.", "layer!=0 page=fore time wait=true", "freeimage"),
    Row("free", AS_TYRANO, "Remove the pictures and captions of one name from a layer.",
        "layer!=0 name! page=fore time wait=true"),
    Row("clearlayers", (KAG3,), "Empty every picture layer of a page, as in KAGEX.",
        "page=fore ~keep"),
    Row("layopt", ALL, "Show, hide, move or fade a whole layer.",
        "layer!=message page=fore visible left top opacity index ~autohide"),
    Row("laycount", AS_KAG3, "Drop the layers and message windows past these counts.",
        "layers messages"),
    Row("backlay", ALL, "Copy the fore page to the back page: one layer, or all.", "layer"),
    Row("forelay", AS_KAG3, "Copy the back page to the fore page: one layer, or all.", "layer",
        "trans"),
    Row("copylay", AS_KAG3, "Copy one layer onto another.",
        "srclayer! destlayer! srcpage=fore destpage=fore"),
    Row("trans", (KAGPY,), "Start blending the back page into view.",
        f"time! layer=base children=true method:{_METHODS} {_WIPE}"),
    Row("trans", (KAG3,), "Start blending the back page into view.",
        f"time! layer=base children=true method:entrance=universal {_WIPE}"),
    Row("trans", (TYRANO,), "Start blending one layer's back page into view.",
        "layer=base time! method:entrance=fadeIn ~children"),
    _waits_for("wt", ALL, "trans", "`[trans]`", "true"),
    Row("stoptrans", AS_KAG3, "Finish `[trans]` at once.", "", "stop_effect", {"effect": "trans"}),
    Row("move", AS_KAG3, "Start moving a layer along a `path` of `(x,y,opacity)` points.",
        "layer!=0 path! time! page=fore delay accel spline"),
    Row("framemove", (KAG3,), "Start moving a layer along a path that is timed in frames.",
        "layer!=0 path!>frames page=fore fps:integer=30 ox:integer oy:integer", "layopt",
        lacks="the layer does not move"),
    _waits_for("wm", AS_KAG3, "move", "`[move]`", "true"),
    Row("stopmove", AS_KAG3, "Finish `[move]` at once.", "", "stop_effect", {"effect": "move"}),
    Row("quake", AS_KAG3, "Start shaking the screen.", "time! hmax=10 vmax=10 wait ~timemode"),
    Row("quake", (TYRANO,), "Shake the screen.",
        "time! count=5 hmax=0 vmax=10 wait=true ~timemode"),
    Row("quake2", (TYRANO,), "Shake the screen.", "time=1000 hmax=0 vmax=200 wait=true ~copybase",
        "quake"),
    _waits_for("wq", ALL, "quake", "`[quake]`", "false"),
    Row("stopquake", AS_KAG3, "Stop shaking.", "", "stop_effect", {"effect": "quake"}),
    *_named_effects(KAGPY, _METHODS, _EXITS, EASINGS),
    *_named_effects(TYRANO, "entrance", "exit", "pace"),
    _waits_for("wa", AS_TYRANO, "anim", "`[anim]` and `[kanim]`", "false"),
    Row("stopanim", AS_TYRANO, "Finish `[anim]` at once.", "~name", "stop_effect",
        {"effect": "anim"}),
    Row("keyframe", AS_TYRANO, "Begin a named list of `[frame]`s.", "name!"),
    Row("frame", AS_TYRANO, "Add a pose, at the percentage `p`, to the keyframe list.", _FRAME),
    Row("endkeyframe", AS_TYRANO, "End the keyframe list.", "", "config", {"keyframe": ""}),
    Row("stop_kanim", AS_TYRANO, "End `[kanim]`.", "name layer", "kanim"),
    Row("filter", AS_TYRANO, "Tint or blur items, a layer, or every picture layer.",
        f"name layer:all_layers page {_FILTERS}"),
    Row("free_filter", AS_TYRANO, "End `[filter]`.", "name layer:all_layers page", "filter"),
    _waits_for("wait_camera", AS_TYRANO, "camera", "`[camera]`", "false"),
    Row("animstart", (KAG3,), "Start an animation track of a layer.",
        "layer!=0 seg!>track:integer target!>track_label:text page=fore", "layopt",
        lacks=_NO_TRACKS),
    Row("animstop", (KAG3,), "Stop an animation track.", "layer!=0 seg!>track:integer page=fore",
        "layopt", {"track_label": ""}, lacks=_NO_TRACKS),
    Row("wa", (KAG3,), "Wait for an animation track.", "~layer ~seg ~page", "wait_effect",
        {"effect": "anim"}, lacks=_NO_TRACKS),
    Row("mapimage", (KAG3,), "Give a layer the regions of a clickable map.",
        "layer!=base storage!>map_regions:picture page=fore", "layopt", lacks=_NO_MAPS),
    Row("mapaction", (KAG3,), "Say what a clickable map's regions do.",
        "layer!=base storage!>map_actions page=fore", "layopt", lacks=_NO_MAPS),
]
# fmt: on
