## The look of the controls that a story brings no art for.

const INK := Color("141a2b")
const ACCENT := Color("ffd98a")


static func box(color: Color, radius: float, border := Color.TRANSPARENT) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = color
	style.border_color = border
	style.set_border_width_all(2 if border.a > 0 else 0)
	style.set_corner_radius_all(int(radius))
	return style


static func padded(style: StyleBox, across: float, down: float) -> StyleBox:
	style.content_margin_left = across
	style.content_margin_right = across
	style.content_margin_top = down
	style.content_margin_bottom = down
	return style


## The usual size of text on a screen of this size.
static func font_size(screen: Vector2) -> int:
	return clampi(int(screen.y / 26), 12, 200)


static func dress(button: Button, normal: StyleBox, lit: StyleBox, focus: StyleBox) -> void:
	for state: String in ["normal", "disabled"]:
		button.add_theme_stylebox_override(state, normal)
	for state: String in ["hover", "pressed", "hover_pressed"]:
		button.add_theme_stylebox_override(state, lit)
	button.add_theme_stylebox_override("focus", focus)


static func text_button(text: String, size: int, color := INK, ink := Color.TRANSPARENT) -> Button:
	var button := Button.new()
	var radius := size * 0.4
	var normal := box(Color(color, 0.9), radius, Color(1, 1, 1, 0.2))
	var lit := box(color.lightened(0.15), radius)
	dress(
		button,
		padded(normal, size * 1.5, size * 0.33),
		padded(lit, size * 1.5, size * 0.33),
		box(Color(ACCENT, 0.08), radius, ACCENT)
	)
	if ink.a == 0:
		ink = INK if color.get_luminance() > 0.65 else Color.WHITE
	for state: String in ["", "_hover", "_focus", "_pressed", "_hover_pressed", "_disabled"]:
		button.add_theme_color_override("font%s_color" % state, ink)
	button.add_theme_font_size_override("font_size", size)
	button.text = text
	return button


static func label(size: int, color := INK) -> Label:
	var plate := Label.new()
	var style := padded(box(Color(color, 0.94), size * 0.4), size * 0.7, size * 0.35)
	plate.add_theme_stylebox_override("normal", style)
	plate.add_theme_color_override("font_color", Color.WHITE)
	plate.add_theme_font_size_override("font_size", size)
	plate.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	return plate


## Let the arrow keys and Tab go round these controls in their order, and nowhere else.
static func ring_focus(controls: Array[Control]) -> void:
	for number in controls.size():
		var control := controls[number]
		var before := control.get_path_to(controls[number - 1])
		var after := control.get_path_to(controls[(number + 1) % controls.size()])
		control.focus_mode = Control.FOCUS_ALL
		control.focus_previous = before
		control.focus_neighbor_top = before
		control.focus_neighbor_left = before
		control.focus_next = after
		control.focus_neighbor_bottom = after
		control.focus_neighbor_right = after


## The mouse moves the focus too, so that only one button is ever lit.
static func follow_mouse(button: BaseButton) -> void:
	button.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	button.gui_input.connect(_focus_under_mouse.bind(button))


static func _focus_under_mouse(event: InputEvent, button: BaseButton) -> void:
	var is_writing := button.get_viewport().gui_get_focus_owner() is LineEdit
	if (
		event is InputEventMouseMotion
		and button.focus_mode != Control.FOCUS_NONE
		and not is_writing
	):
		button.grab_focus()
