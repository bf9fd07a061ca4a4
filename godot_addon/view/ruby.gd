## The reading of one run. A long one spaces its base out, so that no two readings touch.

const Attrs := preload("attrs.gd")
const Glyph := preload("glyph.gd")
const Ink := preload("ink.gd")
const Kit := preload("kit.gd")

## How long the reading is, and by how much it is longer than its base.
var length: float
var spread: int

var _kit: Kit
var _style: Dictionary
var _ink: Ink
var _is_vertical: bool
var _reading: TextLine
var _server := TextServerManager.get_primary_interface()


func _init(kit: Kit, run: Dictionary, ink: Ink, is_vertical: bool) -> void:
	_kit = kit
	_style = run["style"]
	_ink = ink
	_is_vertical = is_vertical
	_reading = _shaped(Attrs.text(run, "ruby"), ink.ruby_size)
	length = _server.shaped_text_get_width(_reading.get_rid())
	var base := _shaped(Attrs.text(run, "text"), ink.size)
	spread = maxi(ceili(length - _server.shaped_text_get_width(base.get_rid())), 0)


func base_font() -> Font:
	return _kit.fonts.font(_style.merged({"pitch": Attrs.number(_style, "pitch") + spread}, true))


## `middle` is on the baseline, halfway along the base. The reading goes above, or to the right.
func glyphs(middle: Vector2) -> Array[Glyph]:
	var made: Array[Glyph] = []
	var along := Vector2.DOWN if _is_vertical else Vector2.RIGHT
	var lift := Vector2((_ink.size + _ink.ruby_size) / 2.0 + 1, 0)
	if not _is_vertical:
		lift = Vector2(0, -_ink.size * 0.88 - _ink.ruby_size * 0.15)
	var pen := middle + lift.round() - along * length / 2
	for shaped in _server.shaped_text_get_glyphs(_reading.get_rid()):
		made.append(Glyph.new(shaped, pen))
		pen += along * shaped["advance"]
	return made


func _shaped(text: String, size: int) -> TextLine:
	var line := TextLine.new()
	line.orientation = int(_is_vertical) as TextServer.Orientation
	line.add_string(text, _ink.font, size, _kit.fonts.language(text))
	return line
