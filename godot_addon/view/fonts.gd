## Turns a text style into a font, a size and colours. System fonts fill in what a font lacks.

const Attrs := preload("attrs.gd")

const _SLANT := Transform2D(Vector2(1, 0.2), Vector2(0, 1), Vector2.ZERO)
const _LARGEST := 400

static var _kana := RegEx.create_from_string(r"[\x{3041}-\x{30fa}]")
static var _han := RegEx.create_from_string(r"[\x{3000}-\x{9fff}\x{ff00}-\x{ffef}]")

var _base: Font
var _is_japanese := false
var _fonts := {}


func _init(base: Font) -> void:
	_base = base


static func size(style: Dictionary) -> int:
	return clampi(int(Attrs.number(style, "size", 24)), 1, _LARGEST)


## The colour of the `edge` or `shadow`, which is transparent if the style has none.
static func trim(style: Dictionary, kind: String) -> Color:
	if kind not in style:
		return Attrs.color(style, kind + "color")
	return Attrs.color(style, kind + "color", Color.BLACK) if style[kind] else Color.TRANSPARENT


func font(style: Dictionary) -> Font:
	var face := Attrs.text(style, "face")
	var pitch := int(Attrs.number(style, "pitch"))
	var key := [face, Attrs.flag(style, "bold"), Attrs.flag(style, "italic"), pitch]
	if key not in _fonts:
		var variation := FontVariation.new()
		variation.base_font = _installed(face)
		variation.variation_embolden = 0.45 if Attrs.flag(style, "bold") else 0.0
		variation.spacing_glyph = pitch
		if Attrs.flag(style, "italic"):
			variation.variation_transform = _SLANT
		_fonts[key] = variation
	return _fonts[key]


## Japanese and Chinese share characters but not their shapes, so a system font needs to be told.
func language(text: String) -> String:
	if not _han.search(text):
		return ""
	_is_japanese = _is_japanese or _kana.search(text) != null
	if _is_japanese:
		return "ja"
	return OS.get_locale() if OS.get_locale_language() in ["zh", "ja", "ko"] else "zh_CN"


## The first installed one of some faces that commas part.
func _installed(faces: String) -> Font:
	for written in faces.split(",", false):
		var face := written.strip_edges().lstrip("'\"").rstrip("'\"")
		if face in OS.get_system_fonts():
			var system := SystemFont.new()
			system.font_names = [face]
			return system
	return _base
