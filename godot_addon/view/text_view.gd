extends Node2D
## Types runs of text into a rectangle, a page at a time.

const Attrs := preload("attrs.gd")
const Fonts := preload("fonts.gd")
const Kit := preload("kit.gd")
const TextLayout := preload("text_layout.gd")

const LINK_COLOR := Color("ffd98a")

var layout: TextLayout
## Whether links take a colour of their own, as nothing else may show that they can be picked.
var tints_links := false

var _kit: Kit
var _room := Vector2.ZERO
var _runs := []
var _text := ""
## The milliseconds of each character, or -1 for the reader's own speed.
var _delays := PackedFloat32Array()
var _first := 0
var _typed := 0
## How much had been typed when the reader last clicked on.
var _read := 0
var _saved_time := 0.0


func _init(kit: Kit) -> void:
	_kit = kit
	_lay_out()


## Text that was there before stays as it is, and the rest waits to be typed.
func show_runs(runs: Array, room: Vector2) -> void:
	if holds(runs) and room == _room:
		return
	if not _is_continued_by(runs):
		_runs = []
		_text = ""
		_delays.clear()
		_read = 0
		_first = 0
		_typed = 0
	for run: Dictionary in runs.slice(_runs.size()):
		var delays := PackedFloat32Array()
		delays.resize(TextLayout.length_of(run))
		delays.fill(Attrs.number(run, "speed", -1))
		_delays.append_array(delays)
		_text += "\ufffc" if "graph" in run else Attrs.text(run, "text")
		_runs.append(run)
	_room = room
	_lay_out()
	while has_more_pages() and not _text.substr(_read, maxi(layout.end - _read, 0)).strip_edges():
		turn_page()  # The reader has clicked past all that this page holds.


func holds(runs: Array) -> bool:
	return runs.size() == _runs.size() and _is_continued_by(runs)


## What has been typed of this page.
func shown_text() -> String:
	return _text.substr(_first, _typed - _first)


func is_typing() -> bool:
	return _typed < layout.end


func has_more_pages() -> bool:
	return layout.end < _text.length()


func type(milliseconds: float, own_delay: float) -> void:
	_saved_time = _saved_time + milliseconds if is_typing() else 0.0
	while is_typing():
		var delay := _delays[_typed] if _delays[_typed] >= 0 else own_delay
		if _saved_time < delay:
			break
		_saved_time -= delay
		_typed += 1
		queue_redraw()


func complete() -> void:
	_typed = layout.end
	queue_redraw()


func mark_read() -> void:
	_read = _typed


## Links that the page's end would part from their fellows go on to the next page too.
func turn_page() -> void:
	var next := maxi(layout.end, _first + 1)
	for glyph in layout.glyphs:
		if "link" in glyph.run:
			next = glyph.character if glyph.character > _first and _links_follow() else next
			break
	_first = next
	_typed = next
	_read = maxi(_read, next)
	_lay_out()


func _links_follow() -> bool:
	var start := 0
	for run: Dictionary in _runs:
		start += TextLayout.length_of(run)
		if start > layout.end and "link" in run:
			return true
	return false


func _is_continued_by(runs: Array) -> bool:
	var last := _runs.size() - 1
	return last < 0 or (last < runs.size() and is_same(runs[last], _runs[last]))


func _lay_out() -> void:
	layout = TextLayout.new(_kit, _runs, _first, _room)
	_typed = mini(_typed, layout.end)
	queue_redraw()


func _draw() -> void:
	for pass_name: String in ["mark", "shadow", "edge", "face"]:
		var run := {}
		var color := Color.TRANSPARENT
		for glyph in layout.glyphs:
			if not is_same(glyph.run, run):
				run = glyph.run
				color = _color(run, pass_name)
			if color.a > 0 and glyph.character < _typed:
				_draw_glyph(glyph, pass_name, color)


func _color(run: Dictionary, pass_name: String) -> Color:
	var style: Dictionary = run["style"]
	match pass_name:
		"mark":
			return Attrs.color(style, "mark")
		"face":
			var color := Attrs.color(style, "color", Color.WHITE)
			return LINK_COLOR if tints_links and "link" in run and color == Color.WHITE else color
	return Fonts.trim(style, pass_name)


func _draw_glyph(glyph: TextLayout.Glyph, pass_name: String, color: Color) -> void:
	var server := TextServerManager.get_primary_interface()
	var canvas := get_canvas_item()
	var weight := maxi(roundi(glyph.size / 16.0), 1)
	var origin := glyph.origin + Vector2.ONE * (weight if pass_name == "shadow" else 0)
	if pass_name == "mark":
		draw_rect(glyph.cell, color)
	elif glyph.picture:
		draw_texture(glyph.picture, glyph.origin - Vector2(0, glyph.picture.get_height() * 0.88))
	elif not glyph.font.is_valid():
		if glyph.index and pass_name == "face":
			server.draw_hex_code_box(canvas, glyph.size, origin, glyph.index, color)
	elif pass_name == "edge":
		server.font_draw_glyph_outline(
			glyph.font, canvas, glyph.size, weight * 3, origin, glyph.index, color
		)
	else:
		server.font_draw_glyph(glyph.font, canvas, glyph.size, origin, glyph.index, color)
	if pass_name == "face" and "ruby" in glyph.run:
		_draw_ruby(glyph, color)


func _draw_ruby(glyph: TextLayout.Glyph, color: Color) -> void:
	var style: Dictionary = glyph.run["style"]
	var reading := Attrs.text(glyph.run, "ruby")
	var font := _kit.fonts.font(style)
	var size := Fonts.size({"size": Attrs.number(style, "rubysize", glyph.size * 0.4)})
	var width := font.get_string_size(reading, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
	var place := Vector2(glyph.cell.get_center().x - width / 2, glyph.origin.y - glyph.size * 0.92)
	draw_string(font, place, reading, HORIZONTAL_ALIGNMENT_LEFT, -1, size, color)
