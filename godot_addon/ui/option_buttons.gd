## Makes the button for each kind of option.

const Attrs := preload("../view/attrs.gd")
const Fonts := preload("../view/fonts.gd")
const Kit := preload("../view/kit.gd")
const Look := preload("look.gd")

## Tyrano's names for a text button's colour, where they are not to be taken as they are.
const _COLORS := {
	"black": "23252b",
	"gray": "6b6f76",
	"white": "f2f2f2",
	"orange": "d9731a",
	"red": "b8262d",
	"blue": "1673a8",
	"rosy": "c04f70",
	"green": "4f8423",
	"pink": "f7a8ca",
}


## A button with a size but no place. `caption` stands in for a picture that is missing.
static func make(kit: Kit, option: Dictionary, caption: String) -> BaseButton:
	if Attrs.text(option, "kind") == "area":
		return _area(option)
	var pictures := _pictures(kit, option)
	if pictures[0] and not Attrs.text(option, "text"):
		return _picture_button(option, pictures)
	return _text_button(kit, option, caption, pictures)


## The button over one line of a link, which lights up in the link's `color`.
static func link_line(link: Dictionary) -> Button:
	var light := Attrs.color(link, "color", Look.ACCENT)
	var lit := Look.box(Color(light, 0.14), 6)
	var focus := Look.box(Color(light, 0.1), 6, Color(light, 0.8))
	for style: StyleBoxFlat in [lit, focus]:
		style.expand_margin_left = 8
		style.expand_margin_right = 8
	return _wordless(StyleBoxEmpty.new(), lit, focus)


## It may cover the whole picture, so the focus only outlines it.
static func _area(option: Dictionary) -> Button:
	var color := Attrs.color(option, "color")
	var fill := Look.box(Color(color, color.a * Attrs.alpha(option, "opacity", 140)), 0)
	var area := _wordless(fill, fill, _outline())
	area.custom_minimum_size = Attrs.point(option, "width", "height").max(Vector2.ONE)
	return area


static func _outline() -> StyleBox:
	return Look.box(Color.TRANSPARENT, 6, Color(Look.ACCENT, 0.8))


static func _wordless(normal: StyleBox, lit: StyleBox, focus: StyleBox) -> Button:
	var button := Button.new()
	Look.dress(button, normal, lit, focus)
	button.add_theme_font_size_override("font_size", 1)
	return button


## The pictures at rest, when pressed, and under the mouse. A KAG3 `strip` holds the three in a row.
static func _pictures(kit: Kit, option: Dictionary) -> Array[Texture2D]:
	var pictures: Array[Texture2D] = []
	var strip := kit.picture(option, "strip")
	for field: String in ["graphic", "clickimg", "enterimg"]:
		var picture := kit.picture(option, field)
		if strip and not picture:
			var frame := AtlasTexture.new()
			var size := Vector2(floorf(strip.get_width() / 3.0), strip.get_height())
			frame.atlas = strip
			frame.region = Rect2(Vector2(size.x * pictures.size(), 0), size)
			picture = frame
		pictures.append(picture)
	return pictures


static func _picture_button(option: Dictionary, pictures: Array[Texture2D]) -> TextureButton:
	var button := TextureButton.new()
	button.texture_normal = pictures[0]
	button.texture_pressed = pictures[1]
	button.texture_hover = pictures[2]
	button.ignore_texture_size = true
	button.stretch_mode = TextureButton.STRETCH_SCALE
	button.custom_minimum_size = Attrs.size(option, pictures[0].get_size())
	if pictures[2]:
		button.focus_entered.connect(button.set_texture_normal.bind(pictures[2]))
		button.focus_exited.connect(button.set_texture_normal.bind(pictures[0]))
	else:
		button.draw.connect(_outline_if_focused.bind(button, _outline()))
	return button


static func _outline_if_focused(button: BaseButton, outline: StyleBox) -> void:
	if button.has_focus():
		button.draw_style_box(outline, Rect2(Vector2.ZERO, button.size))


## The theme dresses it, but for what the script says itself.
static func _text_button(
	kit: Kit, option: Dictionary, caption: String, pictures: Array[Texture2D]
) -> Button:
	var button := Button.new()
	var size := int(
		Fonts.size(option.merged({"size": Look.font_size(kit.screen)})) * kit.text_scale
	)
	button.text = caption
	button.theme_type_variation = "KagChoice"
	if Attrs.has_number(option, "size"):
		button.add_theme_font_size_override("font_size", size)
	if "face" in option or "bold" in option:
		button.add_theme_font_override("font", kit.fonts.font(option))
	var natural := pictures[0].get_size() if pictures[0] else Vector2.ZERO
	button.custom_minimum_size = Attrs.point(option, "width", "height", natural).max(Vector2.ZERO)
	var is_narrow := button.custom_minimum_size.x > 0
	if is_narrow:
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var ink := Attrs.color(option, "font_color")
	var named := Attrs.text(option, "color")
	if pictures[0]:
		var lit := _skin(pictures[2] if pictures[2] else pictures[0])
		Look.dress(button, _skin(pictures[0]), lit, _outline())
	elif named or is_narrow:
		var color := Attrs.color({"color": _COLORS.get(named, named)}, "color", Look.INK)
		_paint(button, color, Vector2(0.2 if is_narrow else 1.5, 0.33) * size)
		ink = Look.INK if ink.a == 0 and color.get_luminance() > 0.65 else ink
	for state: String in Look.FONT_STATES if ink.a > 0 else []:
		button.add_theme_color_override("font%s_color" % state, ink)
	return button


static func _paint(button: Button, color: Color, padding: Vector2) -> void:
	var radius := padding.y * 1.2
	Look.dress(
		button,
		Look.padded(Look.box(Color(color, 0.9), radius, Color(1, 1, 1, 0.2)), padding.x, padding.y),
		Look.padded(Look.box(color.lightened(0.15), radius), padding.x, padding.y),
		Look.box(Color(Look.ACCENT, 0.08), radius, Look.ACCENT)
	)


static func _skin(picture: Texture2D) -> StyleBoxTexture:
	var skin := StyleBoxTexture.new()
	skin.texture = picture
	return skin
