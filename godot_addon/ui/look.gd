## The colours and boxes that the default theme and the story's own buttons are made of.

const INK := Color("141a2b")
const PAPER := Color("f3f1ea")
const MUTED := Color("a3adc8")
const ACCENT := Color("ffd98a")
const FONT_STATES := ["", "_hover", "_focus", "_pressed", "_hover_pressed", "_disabled"]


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


## The usual size of text on a story's screen of this size.
static func font_size(screen: Vector2) -> int:
	return clampi(int(screen.y / 26), 12, 200)


static func dress(button: Button, normal: StyleBox, lit: StyleBox, focus: StyleBox) -> void:
	for state: String in ["normal", "disabled"]:
		button.add_theme_stylebox_override(state, normal)
	for state: String in ["hover", "pressed", "hover_pressed"]:
		button.add_theme_stylebox_override(state, lit)
	button.add_theme_stylebox_override("focus", focus)
