extends Node2D
## Draws a stretch of one line, so that typing a character redraws no other line.

enum Pass { MARK, SHADOW, EDGE, FACE }

const Glyph := preload("glyph.gd")

const _SHAKE_MILLISECONDS := 55

var glyphs: Array[Glyph] = []
## Around them all, typed or not.
var bounds := Rect2()

var _server := TextServerManager.get_primary_interface()
var _passes := {}
var _first := 1 << 62
var _end := 0
var _typed := 0
var _shakes := false
var _age := 0.0


func _init(set_glyphs: Array) -> void:
	use_parent_material = true
	glyphs.assign(set_glyphs)
	var ink: Glyph.Ink = null
	for glyph in glyphs:
		_first = mini(_first, glyph.character)
		_end = maxi(_end, glyph.character + 1)
		if glyph.cell.has_area():
			bounds = bounds.merge(glyph.cell) if bounds.has_area() else glyph.cell
		if glyph.ink != ink:
			ink = glyph.ink
			_shakes = _shakes or ink.shakes
			for each: Pass in Pass.values():
				if ink.colors[each].a > 0:
					_passes[each] = true
	_passes.sort()


func _ready() -> void:
	set_process(_shakes)


func _process(delta: float) -> void:
	_age += delta * 1000
	queue_redraw()


func show_up_to(character: int) -> void:
	var typed := mini(character, _end) if character > _first else 0
	if typed != _typed:
		_typed = typed
		queue_redraw()


func _draw() -> void:
	# The viewport sharpens glyphs for the window's scale, but not for the player's own.
	var zoom := maxf(snappedf(get_global_transform().get_scale().x, 0.25), 0.5)
	var sharpness := get_viewport().get_oversampling() * minf(zoom, 4)
	for each: Pass in _passes:
		for glyph in glyphs:
			if glyph.character < _typed and glyph.ink.colors[each].a > 0:
				_draw_glyph(glyph, each, sharpness)


func _draw_glyph(glyph: Glyph, each: Pass, sharpness: float) -> void:
	var color := glyph.ink.colors[each]
	var weight := maxi(roundi(glyph.size / 16.0), 1)
	var origin := glyph.origin + Vector2.ONE * (weight if each == Pass.SHADOW else 0)
	if glyph.ink.shakes:
		var angle := hash([glyph.character, int(_age / _SHAKE_MILLISECONDS)]) % 360
		origin += Vector2.from_angle(angle) * glyph.size * 0.05
	if each == Pass.MARK:
		draw_rect(glyph.cell, color)
	elif glyph.picture:
		draw_texture(glyph.picture, glyph.cell.get_center() - glyph.picture.get_size() / 2)
	elif not glyph.font.is_valid():
		if glyph.index and each == Pass.FACE:
			_server.draw_hex_code_box(get_canvas_item(), glyph.size, origin, glyph.index, color)
	elif each == Pass.EDGE:
		_server.font_draw_glyph_outline(
			glyph.font,
			get_canvas_item(),
			glyph.size,
			weight * 3,
			origin,
			glyph.index,
			color,
			sharpness
		)
	else:
		_server.font_draw_glyph(
			glyph.font, get_canvas_item(), glyph.size, origin, glyph.index, color, sharpness
		)
