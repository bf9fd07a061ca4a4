"""Text and message windows."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, AS_TYRANO, KAG3, KAGPY, TYRANO, Row

_FONT = "size:integer? face color:color? bold:flag? italic:flag?"
_KAG3_FONT = (
    f"{_FONT} shadow:flag? edge:flag? shadowcolor:color? edgecolor:color? rubysize:integer?"
    " shake:flag? ~rubyoffset ~antialiased"
)
_TYRANO_FONT = (
    f"{_FONT} edge>edgecolor:color shadow>shadowcolor:color"
    " ~effect ~effect_speed ~edge_method ~gradient"
)
_SPACING = "linespacing:integer? pitch:integer? linesize:integer?"
_BOX = (
    "left top width height frame color opacity>frame_opacity marginl margint marginr marginb"
    " vertical visible"
)
_PLAIN_STYLE = dict.fromkeys(("align", "linespacing", "pitch", "linesize", "autoreturn"), "default")

# fmt: off
ROWS = [
    Row("l", ALL, "Wait for a click.", form="wait", fixed={"kind": "line"}),
    Row("p", AS_TYRANO, "Wait for a click, then clear the window.", form="wait",
        fixed={"clear": "page"}),
    Row("p", (KAG3,), "Wait for a click, with the page mark.", form="wait"),
    Row("oporig", (KAG3,), "KAGeXpress's name for the built-in `[p]`.", form="wait"),
    Row("erafterpage", (KAG3,), "Have `[p]` clear the window, as in KAGEX.",
        "mode>erafterpage:flag=true", "config"),
    Row("r", ALL, "Start a new line.", "eol", form="text", fixed={"text": "\n"}),
    Row("ch", AS_KAG3, "Print text that is given as an attribute.", "text!", form="text"),
    Row("hch", AS_KAG3, "Print a short horizontal run in vertical text.", "text! ~expand",
        form="text", lacks="in a column, its characters stand one under another"),
    Row("cm", ALL, "Clear every message window, and remove options that are not fixed."),
    Row("er", ALL, "Clear the current message window."),
    Row("ct", ALL, "Clear every message window, and write to `message0` again.",
        body="[cm][current layer=message0]"),
    Row("chara_ptext", ALL, "Name the speaker, as a line `#name:face` does.", "name face",
        form="speaker"),
    Row("tone", (KAGPY,), "Reword every later line for which `exp`, `speaker` and `locale` hold.",
        "name! exp speaker locale prefix suffix find replace", form="tone"),
    Row("cleartone", (KAGPY,), "End a `[tone]`, or with no `name` all of them.", "name"),
    Row("current", ALL, "Choose the message window that receives text.",
        "layer=message page=fore withback"),
    Row("position", AS_KAG3, "Place and shape a message window, and clear it.",
        f"layer page {_BOX} radius ~framekey ~draggable", fixed={"clear": True}),
    Row("position", (TYRANO,), "Place and shape a message window.",
        f"layer=message0 page=fore {_BOX} radius border_color border_size ~margin ~gradient"
        " ~next"),
    Row("font", AS_KAG3, "Change the look of the text that follows.", _KAG3_FONT),
    Row("font", (TYRANO,), "Change the look of the text that follows.", _TYRANO_FONT),
    Row("deffont", AS_KAG3, "Set the font that a window goes back to.", _KAG3_FONT),
    Row("deffont", (TYRANO,), "Set the font that a window goes back to.", _TYRANO_FONT),
    Row("resetfont", ALL, "Go back to the window's own font."),
    Row("style", AS_KAG3, "Change alignment and spacing.",
        f"align:left|top|center|right|bottom|default {_SPACING} autoreturn:flag?", "font"),
    Row("defstyle", AS_KAG3, "Set the spacing that a window goes back to.", _SPACING, "deffont"),
    Row("resetstyle", AS_KAG3, "Go back to the window's own spacing.", "", "font", _PLAIN_STYLE),
    Row("indent", AS_KAG3, "Start later lines at this column.", "", "font", {"indent": True}),
    Row("endindent", AS_KAG3, "End `[indent]`.", "", "font", {"indent": "default"}),
    Row("mark", AS_TYRANO, "Highlight the text that follows.",
        "color>mark=0xffff00 font_color>color ~size", "font"),
    Row("endmark", AS_TYRANO, "End `[mark]`.", "", "font", {"mark": "default", "color": "default"}),
    Row("ruby", ALL, "Put a reading over the next character, or the next `length` of them.",
        "text! length ~x ~y ~scale ~spacing ~reverse"),
    Row("locate", ALL, "Move the text cursor, which is also where the next button goes.", "x y"),
    Row("graph", ALL, "Print a picture in the line.", "storage!:picture alt ~key ~char"),
    Row("delay", ALL, "Set the milliseconds that each character takes.", "speed!>delay:speed",
        "config"),
    Row("resetdelay", AS_TYRANO, "Type at the player's own speed.", "", "config", {"delay": -1}),
    Row("configdelay", (TYRANO,), "Set the player's own typing speed.",
        "speed>user_delay:integer", "config"),
    Row("nowait", ALL, "Print at once, with no typing.", "", "config", {"nowait": True}),
    Row("endnowait", ALL, "End `[nowait]`.", "", "config", {"nowait": False}),
    Row("autowc", AS_KAG3, "Pause for `time` characters after each of the characters `ch`.",
        "enabled>autowc ch>autowc_characters time>autowc_times:text", "config"),
    Row("glyph", (KAGPY, KAG3), "Choose and place the marks that ask for a click.",
        "line>glyph_line:picture page>glyph_page:picture fix>glyph_fix left>glyph_left"
        " top>glyph_top ~linekey ~pagekey", "config"),
    Row("glyph", (TYRANO,), "Place the mark that asks for a click.",
        "fix>glyph_fix left>glyph_left top>glyph_top ~line ~folder ~width ~height ~marginl"
        " ~marginb ~anim ~time ~figure ~color ~name ~html ~keyframe ~easing ~count ~delay"
        " ~direction ~mode ~koma_anim ~koma_count ~koma_width ~koma_anim_time ~layer", "config"),
    Row("hidemessage", (KAG3,), "Hide the message windows until a click.", form="wait",
        fixed={"kind": "hidden"}),
]
# fmt: on
