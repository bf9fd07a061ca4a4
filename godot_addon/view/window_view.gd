extends "layer_view.gd"
## Draws a message window: its frame, text, name plate and click mark, and then its items.

const ClickMark := preload("click_mark.gd")
const Fonts := preload("fonts.gd")
const TextView := preload("text_view.gd")

var text: TextView
var mark := ClickMark.new()
var name_plate := Label.new()

var _frame: Texture2D
var _panel := StyleBoxFlat.new()
var _skin: StyleBox
## The size that the story gives it, and the size that it has.
var _given_size := Vector2.ZERO
var _size := Vector2.ZERO
## From the text's bottom right to the window's.
var _far_margins := Vector2.ZERO
var _speaker := {}


func _init(kit: Kit) -> void:
	super(kit)
	text = TextView.new(kit, true)
	name_plate.hide()
	mark.hide()
	_body = Node2D.new()
	_body.draw.connect(_draw_frame)
	_body.use_parent_material = true
	for part: CanvasItem in [text, mark, name_plate]:
		part.use_parent_material = true
		_body.add_child(part)
	add_child(_body)
	move_child(_body, 0)


func show_layer(record: Dictionary, mood := {}) -> void:
	if record != layer:
		_shape(record)
	super(record, mood)


func restyle() -> void:
	_shape(layer)
	text.lay_out()


## Stand somewhere other than `given_rect`, or there again. It still moves with its layer.
func stand_at(rect: Rect2) -> void:
	var shift := rect.position - Attrs.point(layer, "left", "top")
	if shift != place or rect.size != _size:
		place = shift
		_size = rect.size
		_body.queue_redraw()


func show_runs(runs: Array, autowc := {}) -> void:
	var room := _size - text.position - _far_margins
	var on_screen := _kit.screen.y - (place + given_rect().position + text.position).y
	if on_screen > 0:
		room.y = minf(room.y, on_screen)  # Text below the screen's edge could not be read.
	text.show_runs(runs, room.maxf(1), autowc)


## `speaker` has the name's `text`, and perhaps its `color`. Empty, it hides the plate.
func show_speaker(speaker: Dictionary) -> void:
	if speaker == _speaker:
		return
	_speaker = speaker
	var font := Attrs.record(layer, "font")
	var font_size := Fonts.size(font, _kit.text_scale)
	var color := _kit.theme_color(&"name_color", Attrs.color(speaker, "color", _text_color()))
	name_plate.add_theme_stylebox_override("normal", _plate_style(font_size))
	name_plate.add_theme_color_override("font_color", color)
	name_plate.add_theme_font_override("font", _kit.fonts.font(font))
	name_plate.add_theme_font_size_override("font_size", maxi(int(font_size * 0.9), 1))
	name_plate.text = Attrs.text(speaker, "text")
	name_plate.language = _kit.fonts.language(name_plate.text)
	name_plate.visible = name_plate.text != ""
	name_plate.reset_size()
	var top := minf(text.position.y - font_size * 0.45, font_size * 0.4) - name_plate.size.y
	top = maxf(top, -frame_rect().position.y)
	name_plate.position = Vector2(maxf(text.position.x - font_size * 0.7, 0), top)


func show_mark(kind: String, config: Dictionary) -> void:
	if not kind:
		mark.show_mark("", 0, Color.WHITE, null)
		return
	var font_size := Fonts.size(Attrs.record(layer, "font"), _kit.text_scale)
	var picture := _kit.picture(config, "glyph_" + kind)
	picture = picture if picture else _kit.theme_icon(kind + "_mark")
	var glyphs := text.layout.glyphs
	var color := glyphs[-1].ink.colors[-1] if glyphs else _text_color()
	mark.show_mark(kind, font_size, color, picture)
	mark.is_still = _kit.reduced_motion
	mark.is_vertical = text.is_vertical
	var along := Vector2.DOWN if text.is_vertical else Vector2.RIGHT
	var cursor := text.layout.cursor
	var across := Vector2.ZERO if cursor.size else along.orthogonal() * font_size * -0.55
	var spot := text.position + cursor.get_center() + across + along * font_size * 0.6
	mark.position = spot.min(_size.maxf(font_size) - Vector2.ONE * font_size * 0.4)
	if Attrs.flag(config, "glyph_fix"):
		var side: int = picture.get_height() if picture else font_size
		mark.position = Attrs.point(config, "glyph_left", "glyph_top") + Vector2.ONE * side / 2
		mark.position -= frame_rect().position if _kit.is_tyrano else Vector2.ZERO


## The rectangle that the story gives the window.
func given_rect() -> Rect2:
	return Rect2(Attrs.point(layer, "left", "top"), _given_size)


## The window's rectangle on the screen.
func frame_rect() -> Rect2:
	return Rect2(place + _body.position, _size)


## Where on the screen the text begins.
func text_origin() -> Vector2:
	return place + _body.position + text.position


func _text_color() -> Color:
	var color := Attrs.color(Attrs.record(layer, "font"), "color", Color.WHITE)
	return _kit.theme_color(&"font_color", color) if color == Color.WHITE else color


func _plate_style(font_size: int) -> StyleBox:
	var skin := _kit.theme_style(&"name_plate")
	if skin:
		return skin
	var plate: StyleBoxFlat = _panel.duplicate()
	plate.bg_color = Color(_panel.bg_color.lightened(0.12), 0.96)
	plate.set_content_margin_all(font_size * 0.12)
	plate.content_margin_left = font_size * 0.7
	plate.content_margin_right = font_size * 0.7
	return plate


func _shape(record: Dictionary) -> void:
	_frame = _kit.picture(record, "frame")
	_given_size = Attrs.point(record, "width", "height", _kit.screen).max(Vector2.ZERO)
	_given_size = _frame.get_size() if _frame and not _kit.is_tyrano else _given_size
	_size = _given_size
	var color := Attrs.color(record, "color", Color.BLACK)
	_panel.bg_color = Color(color, Attrs.alpha(record, "frame_opacity", 128))
	_panel.border_color = Attrs.color(record, "border_color", color)
	_panel.set_border_width_all(maxi(int(Attrs.number(record, "border_size")), 0))
	_panel.set_corner_radius_all(maxi(int(Attrs.number(record, "radius")), 0))
	_skin = _kit.window_skin if _kit.window_skin else _kit.theme_style(&"panel")
	if _frame or not _skin or _panel.bg_color.a == 0:
		_skin = _panel
	var near := Attrs.point(record, "marginl", "margint")
	near += Vector2.ONE * Attrs.number(record, "padding")
	text.position = near.max(_skin.get_offset())
	_far_margins = Attrs.point(record, "marginr", "marginb")
	if _kit.is_tyrano and not Attrs.flag(record, "vertical"):
		_far_margins.y = 0  # There, text flows on into the margin.
	_far_margins = _far_margins.max(_skin.get_minimum_size() - _skin.get_offset())
	if text.is_vertical != Attrs.flag(record, "vertical"):
		text.is_vertical = not text.is_vertical
		text.lay_out()
	_speaker = {"outdated": true}
	_body.queue_redraw()


func _draw_frame() -> void:
	if _frame:
		var shown := Rect2(Vector2.ZERO, _size.min(_frame.get_size()))
		_body.draw_texture_rect_region(_frame, shown, shown)
	else:
		_body.draw_style_box(_skin, Rect2(Vector2.ZERO, _size))
