## The default theme, and the laying of the author's themes over it. docs/godot.md lists its types.

const Look := preload("look.gd")

const _GLASS := Color(1, 1, 1, 0.06)
const _LIT := Color(1, 1, 1, 0.13)
const _DISC := (
	'<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 20 20">'
	+ '<circle cx="10" cy="10" r="%d" fill="#%s"/></svg>'
)

var _theme := Theme.new()
var _em: float


func _init(em: float) -> void:
	_em = em
	_theme.default_font_size = roundi(em)
	_add_labels()
	_add_buttons()
	_add_panels()
	_add_ranges()


## A theme on an inner node would hide the author's, so theirs are merged in, the nearest last.
func under_those_of(control: Control) -> Theme:
	var themes := []
	var node: Node = control
	while node is Control or node is Window:
		themes.push_front(node.get("theme"))
		node = node.get_parent()
	for theme: Theme in [ThemeDB.get_project_theme()] + themes:
		if theme:
			_theme.merge_with(theme)
	return _theme


func _add_labels() -> void:
	_theme.set_color("font_color", "Label", Look.PAPER)
	_label("KagTitle", 3.3, Look.PAPER)
	_theme.set_constant("line_spacing", "KagTitle", roundi(-_em * 0.7))
	_label("KagHeading", 1.7, Look.PAPER)
	_label("KagSpeaker", 0.85, Look.ACCENT)
	_label("KagNote", 0.72, Look.MUTED)
	for plate: Array in [["KagToast", Look.INK.lightened(0.12)], ["KagProblem", Color("5a1f26")]]:
		_label(plate[0], 0.75, Color.WHITE)
		_theme.set_stylebox("normal", plate[0], _box(Color(plate[1], 0.96), Vector2(0.8, 0.35)))


func _add_buttons() -> void:
	var solid := _box(Color(Look.INK, 0.9), Vector2(1.4, 0.36), Color(1, 1, 1, 0.2))
	_button("Button", 0, solid, Look.INK.lightened(0.15))
	_theme.set_type_variation("KagChoice", "Button")
	_button("KagTitleButton", 1.25, _box(Color.TRANSPARENT, Vector2(0.9, 0.3)), _LIT)
	_button("KagTab", 1, _box(Color.TRANSPARENT, Vector2(0.8, 0.4)), _LIT)
	_button("KagSwitch", 0.85, _box(_GLASS, Vector2(0.6, 0.25)), _LIT)
	_button("KagQuickButton", 0.72, _box(Color.TRANSPARENT, Vector2(0.55, 0.35)), _LIT)
	_button("KagCard", 1, _box(_GLASS, Vector2.ZERO), _LIT)
	_button("KagRow", 1, _box(Color.TRANSPARENT, Vector2.ZERO), _GLASS)
	for type: String in ["KagTab", "KagSwitch", "KagQuickButton"]:
		for state: String in ["pressed", "hover_pressed"]:
			var style: StyleBoxFlat = _theme.get_stylebox(state, type)
			style.bg_color = Color(Look.ACCENT, 0.2)
			_theme.set_color("font_%s_color" % state, type, Look.ACCENT)


func _add_panels() -> void:
	var page := Look.box(Color(Look.INK.darkened(0.25), 0.985), 0)
	var dialog := _box(Look.INK.lightened(0.05), Vector2(1.6, 1.3), _LIT)
	dialog.shadow_color = Color(0, 0, 0, 0.35)
	dialog.shadow_size = roundi(_em)
	_panel("KagMenu", Look.padded(page, _em * 1.4, _em * 1.2))
	_panel("KagDialog", dialog)
	_panel("KagShade", Look.padded(Look.box(Color(0, 0, 0, 0.55), 0), _em, _em))
	_panel("KagQuickMenu", _box(Color(Look.INK, 0.72), Vector2(0.12, 0.12)))
	_panel("KagInset", _box(Color.TRANSPARENT, Vector2(0.5, 0.5)))
	_theme.set_stylebox("panel", "TooltipPanel", _box(Look.INK, Vector2(0.5, 0.2)))
	_theme.set_color("sky", "KagBackdrop", Color("0d1230"))
	_theme.set_color("horizon", "KagBackdrop", Color("6a4c86"))
	_theme.set_color("glow", "KagBackdrop", Color("ffc58f"))
	_theme.set_constant("separation", "BoxContainer", roundi(_em * 0.3))
	for type: String in ["GridContainer", "FlowContainer"]:
		for side: String in ["h", "v"]:
			_theme.set_constant(side + "_separation", type, roundi(_em * 0.4))


func _add_ranges() -> void:
	var rail := Vector2(0, 0.12)
	_theme.set_stylebox("slider", "HSlider", _box(_LIT, rail))
	_theme.set_stylebox("grabber_area", "HSlider", _box(Color(Look.ACCENT, 0.55), rail))
	_theme.set_stylebox("grabber_area_highlight", "HSlider", _box(Look.ACCENT, rail))
	_theme.set_icon("grabber", "HSlider", _disc(7, Look.PAPER))
	_theme.set_icon("grabber_highlight", "HSlider", _disc(10, Look.ACCENT))
	var bar := Vector2(0.2, 0.5)
	_theme.set_stylebox("scroll", "VScrollBar", _box(_GLASS, bar))
	for state: String in ["grabber", "grabber_highlight", "grabber_pressed"]:
		_theme.set_stylebox(state, "VScrollBar", _box(Color(Look.MUTED, 0.6), bar))
	_theme.set_constant("scrollbar_h_separation", "ScrollContainer", roundi(_em * 0.5))


func _label(type: String, size: float, color: Color) -> void:
	_theme.set_type_variation(type, "Label")
	_theme.set_font_size("font_size", type, roundi(_em * size))
	_theme.set_color("font_color", type, color)


func _button(type: String, size: float, normal: StyleBoxFlat, lit: Color) -> void:
	if type != "Button":
		_theme.set_type_variation(type, "Button")
		_theme.set_font_size("font_size", type, roundi(_em * size))
	for state: String in ["normal", "disabled", "hover", "pressed", "hover_pressed"]:
		var style: StyleBoxFlat = normal.duplicate()
		style.bg_color = normal.bg_color if state in ["normal", "disabled"] else lit
		_theme.set_stylebox(state, type, style)
	_theme.set_stylebox("focus", type, _box(Color(Look.ACCENT, 0.07), Vector2.ZERO, Look.ACCENT))
	for state: String in Look.FONT_STATES:
		var alpha := 0.35 if state == "_disabled" else 1.0
		_theme.set_color("font%s_color" % state, type, Color(Look.PAPER, alpha))


func _panel(type: String, style: StyleBox) -> void:
	_theme.set_type_variation(type, "PanelContainer")
	_theme.set_stylebox("panel", type, style)


## The padding is in ems.
func _box(color: Color, padding: Vector2, border := Color.TRANSPARENT) -> StyleBoxFlat:
	return Look.padded(Look.box(color, _em * 0.4, border), padding.x * _em, padding.y * _em)


func _disc(radius: int, color: Color) -> Texture2D:
	return DPITexture.create_from_string(
		_DISC % [_em * 1.1, _em * 1.1, radius, color.to_html(false)]
	)
