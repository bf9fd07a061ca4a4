## A text style, worked out into what setting and drawing a glyph need.

const Attrs := preload("attrs.gd")
const Fonts := preload("fonts.gd")
const Kit := preload("kit.gd")

const LINK_COLOR := Color("ffd98a")
## How far down a line its baseline is, as a share of its height.
const ASCENT := 0.88
const _RUBY_SHARE := 0.45

var font: Font
var size: int
var ruby_size: int
## The space between lines, and the height of a line with it.
var spacing: float
var height: float
## The share of a line's spare length that goes before it.
var alignment: float
var shakes: bool
## What each pass draws with, in the order of drawing: the mark, shadow, edge and face.
var colors: Array[Color]


## The reader's text size and the theme apply in windows, and not to captions.
func _init(kit: Kit, run: Dictionary, is_in_window: bool) -> void:
	var style: Dictionary = run["style"]
	var zoom := kit.text_scale if is_in_window else 1.0
	font = kit.fonts.font(style)
	size = Fonts.size(style, zoom)
	var ruby := Attrs.number(style, "rubysize", Fonts.size(style) * _RUBY_SHARE)
	ruby_size = Fonts.size({"size": ruby}, zoom)
	spacing = Attrs.number(style, "linespacing") * zoom
	var line_size := Attrs.number(style, "linesize") * zoom
	height = maxf((line_size if line_size > 0 else float(size)) + spacing, 1)
	alignment = {"center": 0.5, "right": 1.0, "bottom": 1.0}.get(Attrs.text(style, "align"), 0.0)
	shakes = Attrs.flag(style, "shake") and not kit.reduced_motion
	var face := Attrs.color(style, "color", Color.WHITE)
	if is_in_window and face == Color.WHITE:
		face = kit.theme_color(&"font_color", face)
		if "link" in run and not kit.is_tyrano:
			face = kit.theme_color(&"link_color", LINK_COLOR)
	var trims := [Fonts.trim(style, "shadow"), Fonts.trim(style, "edge")]
	colors = [Attrs.color(style, "mark"), trims[0], trims[1], face]
