extends "layer_view.gd"
## Draws a message window: its frame, text, name plate and click mark, and then its items.

const ClickMark := preload("click_mark.gd")
const Fonts := preload("fonts.gd")
const TextView := preload("text_view.gd")

var text: TextView
var mark := ClickMark.new()
var name_plate := Label.new()

var _frame: Texture2D
var _size := Vector2.ZERO
var _panel := StyleBoxFlat.new()
var _speaker := {}


func _init(kit: Kit) -> void:
	super(kit)
	text = TextView.new(kit)
	text.tints_links = kit.has_name_plate
	name_plate.hide()
	mark.hide()
	_body = Node2D.new()
	_body.draw.connect(_draw_frame)
	for part: Node in [text, mark, name_plate]:
		_body.add_child(part)
	add_child(_body)
	move_child(_body, 0)


func show_layer(record: Dictionary, captions := {}) -> void:
	if record != layer:
		_shape(record)
	super(record, captions)


func show_runs(runs: Array) -> void:
	text.show_runs(runs, (_size - text.position - Attrs.point(layer, "marginr", "marginb")).maxf(1))


## `speaker` has the name's `text`, and perhaps its `color`. Empty, it hides the plate.
func show_speaker(speaker: Dictionary) -> void:
	if speaker == _speaker:
		return
	_speaker = speaker
	var font: Dictionary = layer.get("font", {})
	var size := Fonts.size(font)
	var plate: StyleBoxFlat = _panel.duplicate()
	plate.bg_color = Color(_panel.bg_color.lightened(0.12), 0.96)
	plate.set_content_margin_all(size * 0.12)
	plate.content_margin_left = size * 0.7
	plate.content_margin_right = size * 0.7
	var color := Attrs.color(speaker, "color", Attrs.color(font, "color", Color.WHITE))
	name_plate.add_theme_stylebox_override("normal", plate)
	name_plate.add_theme_color_override("font_color", color)
	name_plate.add_theme_font_override("font", _kit.fonts.font(font))
	name_plate.add_theme_font_size_override("font_size", maxi(int(size * 0.9), 1))
	name_plate.text = Attrs.text(speaker, "text")
	name_plate.visible = name_plate.text != ""
	name_plate.reset_size()
	var top := maxf(-size * 1.1, -Attrs.number(layer, "top"))
	name_plate.position = Vector2(maxf(text.position.x - size * 0.7, 0), top)


func show_mark(kind: String, config: Dictionary) -> void:
	var font: Dictionary = layer.get("font", {})
	var size := Fonts.size(font)
	var picture := _kit.picture(config, "glyph_" + kind) if kind else null
	mark.show_mark(kind, size, Attrs.color(font, "color", Color.WHITE), picture)
	var place := text.position + text.layout.cursor.position
	if Attrs.flag(config, "glyph_fix"):
		place = Attrs.point(config, "glyph_left", "glyph_top")
	place += Vector2(size * 0.6, maxf(text.layout.cursor.size.y, size) * 0.55)
	mark.position = place.min(_size.maxf(size) - Vector2.ONE * size * 0.4)


## The window's rectangle on the screen.
func frame_rect() -> Rect2:
	return Rect2(_body.position, _size)


## Where on the screen the text begins.
func text_origin() -> Vector2:
	return _body.position + text.position


func _shape(record: Dictionary) -> void:
	_frame = _kit.picture(record, "frame")
	_size = Attrs.point(record, "width", "height", _kit.screen).max(Vector2.ZERO)
	_size = _frame.get_size() if _frame else _size
	text.position = Attrs.point(record, "marginl", "margint")
	text.position += Vector2.ONE * Attrs.number(record, "padding")
	var color := Attrs.color(record, "color", Color.BLACK)
	_panel.bg_color = Color(color, Attrs.alpha(record, "frame_opacity", 128))
	_panel.border_color = Attrs.color(record, "border_color", color)
	_panel.set_border_width_all(maxi(int(Attrs.number(record, "border_size")), 0))
	_panel.set_corner_radius_all(maxi(int(Attrs.number(record, "radius")), 0))
	_speaker = {"outdated": true}
	_body.queue_redraw()


func _draw_frame() -> void:
	if _frame:
		_body.draw_texture(_frame, Vector2.ZERO)
	else:
		_body.draw_style_box(_panel, Rect2(Vector2.ZERO, _size))
