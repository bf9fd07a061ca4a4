## The reading of one run. A long one spaces its base out, so that no two readings touch.

const Attrs := preload("attrs.gd")
const Glyph := preload("glyph.gd")
const Ink := preload("ink.gd")
const Kit := preload("kit.gd")

## How much wider each character of the base is set.
var spread: int

var _kit: Kit
var _style: Dictionary
var _ink: Ink
var _is_vertical: bool
var _reading: TextLine
## The reading's glyphs that have no place yet, and how far past the pen the next one begins.
var _waiting: Array[Dictionary]
var _ahead: float
## What is left of the base: its characters, and their length.
var _characters: int
var _room: float
var _server := TextServerManager.get_primary_interface()


## `skipped` characters of the base, and their share of the reading, were on the page before.
func _init(kit: Kit, run: Dictionary, ink: Ink, is_vertical: bool, skipped: int) -> void:
	_kit = kit
	_style = run["style"]
	_ink = ink
	_is_vertical = is_vertical
	_reading = _shaped(Attrs.text(run, "ruby"), ink.ruby_size)
	_waiting = _server.shaped_text_get_glyphs(_reading.get_rid())
	var length := _server.shaped_text_get_width(_reading.get_rid())
	var base := _shaped(Attrs.text(run, "text"), ink.size)
	_room = _server.shaped_text_get_width(base.get_rid())
	_characters = maxi(Attrs.text(run, "text").length(), 1)
	spread = maxi(ceili((length - _room) / _characters), 0)
	_room = maxf(_room + spread * _characters, length)
	_ahead = (_room - length) / 2
	if skipped:
		take_glyphs(Vector2.ZERO, _room * skipped / _characters, skipped)


func base_font() -> Font:
	return _kit.fonts.font(_style.merged({"pitch": Attrs.number(_style, "pitch") + spread}, true))


## How far the pen moves for a glyph of the base. Godot spaces out no glyph that ends a line.
func widened(advance: float, characters: int) -> float:
	return maxf(advance, _room) if characters >= _characters else advance


## The part of the reading that stands above the base's next glyph, or to its right. So a base may
## break across lines. `pen` is on the baseline, and a ligature is several `characters`.
func take_glyphs(pen: Vector2, advance: float, characters: int) -> Array[Glyph]:
	var made: Array[Glyph] = []
	var along := Vector2.DOWN if _is_vertical else Vector2.RIGHT
	var lift := Vector2((_ink.size + _ink.ruby_size) / 2.0 + 1, 0)
	if not _is_vertical:
		lift = Vector2(0, -_ink.size * Ink.ASCENT - _ink.ruby_size * 0.15)
	_characters -= characters
	while _waiting and (_ahead + _waiting[0]["advance"] / 2 <= advance or _characters <= 0):
		made.append(Glyph.new(_waiting[0], pen + lift.round() + along * _ahead))
		_ahead += _waiting.pop_front()["advance"]
	_ahead -= advance
	_room -= advance
	return made


func _shaped(text: String, size: int) -> TextLine:
	var line := TextLine.new()
	line.orientation = int(_is_vertical) as TextServer.Orientation
	line.add_string(text, _ink.font, size, _kit.fonts.language(text))
	return line
