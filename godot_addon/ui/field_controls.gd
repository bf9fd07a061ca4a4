## Makes the control for a text box or a tick box.

const Attrs := preload("../view/attrs.gd")
const Fonts := preload("../view/fonts.gd")
const Kit := preload("../view/kit.gd")
const Look := preload("look.gd")


## `filled` is called with each new value, and `submitted` when Enter is pressed.
static func make(kit: Kit, field: Dictionary, filled: Callable, submitted: Callable) -> Control:
	var size := Fonts.size(field.merged({"size": int(Look.font_size(kit.screen) * 0.85)}))
	var paper := Color(Attrs.color(field, "bgcolor", Color.WHITE), Attrs.alpha(field))
	var ink := Attrs.color(field, "color", Color.BLACK)
	var plain := Look.padded(Look.box(paper, 4, Color(Look.INK, 0.5)), size * 0.3, 0)
	var focus := Look.box(Color.TRANSPARENT, 4, Look.ACCENT)
	if Attrs.text(field, "type") == "boolean":
		var tick := Button.new()
		Look.dress(tick, plain, plain, focus)
		tick.toggle_mode = true
		tick.button_pressed = Attrs.flag(field, "value")
		tick.custom_minimum_size = Vector2.ONE * size * 1.3
		tick.toggled.connect(filled)
		tick.draw.connect(_draw_tick.bind(tick, ink))
		tick.gui_input.connect(_submit_on_enter.bind(tick, submitted))
		return tick
	var edit := LineEdit.new()
	edit.add_theme_stylebox_override("normal", plain)
	edit.add_theme_stylebox_override("focus", focus)
	edit.add_theme_font_size_override("font_size", size)
	edit.add_theme_color_override("font_color", ink)
	edit.add_theme_color_override("caret_color", ink)
	edit.add_theme_color_override("font_placeholder_color", Color(ink, 0.5))
	edit.max_length = maxi(int(Attrs.number(field, "maxchars")), 0)
	edit.placeholder_text = Attrs.text(field, "placeholder")
	edit.text = Attrs.text(field, "value")
	edit.caret_column = edit.text.length()
	edit.custom_minimum_size = Attrs.point(field, "width", "height", Vector2(size * 10, 0))
	edit.keep_editing_on_text_submit = true
	edit.text_changed.connect(filled)
	edit.text_submitted.connect(submitted.unbind(1))
	return edit


## Space ticks the box, so Enter is free to go on.
static func _submit_on_enter(event: InputEvent, box: Button, submitted: Callable) -> void:
	if event.is_action_pressed("ui_text_submit"):
		box.accept_event()
		submitted.call()


static func _draw_tick(box: Button, ink: Color) -> void:
	if box.button_pressed:
		var points := [Vector2(0.22, 0.52), Vector2(0.43, 0.73), Vector2(0.8, 0.28)]
		var scaled := points.map(func(point: Vector2) -> Vector2: return point * box.size)
		box.draw_polyline(scaled, ink, box.size.y / 10, true)
