## Turns a text style into a font, a size and colours. System fonts fill in what a font lacks.

const Attrs := preload("attrs.gd")
const BundledFonts := preload("bundled_fonts.gd")

const _SLANT := Transform2D(Vector2(1, 0.2), Vector2(0, 1), Vector2.ZERO)
const _LARGEST := 400

var _kana := RegEx.create_from_string(r"[\x{3041}-\x{30fa}]")
var _han := RegEx.create_from_string(r"[\x{3000}-\x{9fff}\x{ff00}-\x{ffef}]")
var _base: Font
var _bundled: BundledFonts
var _is_japanese := false
var _fonts := {}


func _init(base: Font, bundled: BundledFonts) -> void:
	_base = base
	_bundled = bundled


static func size(style: Dictionary, zoom := 1.0) -> int:
	return clampi(int(Attrs.number(style, "size", 24) * zoom), 1, _LARGEST)


## The colour of the `edge` or `shadow`, which is transparent if the style has none.
static func trim(style: Dictionary, kind: String) -> Color:
	if kind not in style:
		return Attrs.color(style, kind + "color")
	return Attrs.color(style, kind + "color", Color.BLACK) if style[kind] else Color.TRANSPARENT


func font(style: Dictionary) -> Font:
	var face := Attrs.text(style, "face")
	var key := [face, Attrs.flag(style, "bold"), Attrs.flag(style, "italic"), style.get("pitch")]
	if key not in _fonts:
		# A variation does not reach the fallbacks of its font, so each gets its own.
		var chain := _chain(face).map(_varied.bind(style))
		var first: FontVariation = chain.pop_front()
		first.fallbacks = Array(chain, TYPE_OBJECT, &"Font", null)
		_fonts[key] = first
	return _fonts[key]


## Japanese and Chinese share characters but not their shapes, so a system font needs to be told.
## Unless Japanese is marked strict, a small kana or a long vowel may begin a line.
func language(text: String) -> String:
	if not _han.search(text):
		return ""
	_is_japanese = _is_japanese or _kana.search(text) != null
	if _is_japanese:
		return "ja@lb=strict"
	return OS.get_locale() if OS.get_locale_language() in ["zh", "ko"] else "zh_CN"


## The fonts to try in turn, from the first of some faces that is bundled or installed.
func _chain(faces: String) -> Array:
	for written in faces.split(",", false):
		var face := written.strip_edges().lstrip("'\"").rstrip("'\"")
		if _bundled.has_face(face):
			return Array(_bundled.chain(_base, face))
		if face in OS.get_system_fonts():
			var system := SystemFont.new()
			system.font_names = [face]
			return [system] + _bundled.chain(_base)
	return Array(_bundled.chain(_base))


static func _varied(base: Font, style: Dictionary) -> FontVariation:
	var variation := FontVariation.new()
	variation.base_font = base
	variation.variation_embolden = 0.45 if Attrs.flag(style, "bold") else 0.0
	variation.spacing_glyph = int(Attrs.number(style, "pitch"))
	if Attrs.flag(style, "italic"):
		variation.variation_transform = _SLANT
	return variation
