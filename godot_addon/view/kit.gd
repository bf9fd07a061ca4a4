## What all the views of one story share.

## Something that the story asked for has failed, and the game goes on without it.
signal faulted(message: String, code: String)

const Animator := preload("animator.gd")
const Assets := preload("assets.gd")
const Attrs := preload("attrs.gd")
const BundledFonts := preload("bundled_fonts.gd")
const Fonts := preload("fonts.gd")

## The type under which a Theme dresses message windows.
const THEME_TYPE := &"KagWindow"

var assets: Assets
var fonts: Fonts
var animator: Animator
## The story's screen size, in which every view measures.
var screen: Vector2
## The node at the screen's corner.
var canvas: CanvasItem
## Whether the speaker stands on a plate on the window, and not in a caption.
var has_name_plate: bool
## TyranoScript stretches a background to the screen, and does not size a window by its frame.
var is_tyrano: bool

# After changing one of the rest, call the stage view's `restyle`.
## The control whose Theme dresses the windows.
var host: Control
## In place of the theme's `panel`.
var window_skin: StyleBox
var text_scale := 1.0
## Whether a window that is full waits for a click. If not, its text runs on below it.
var pages_text := true
var reduced_motion := false:
	set(value):
		reduced_motion = value
		animator.is_calm = value

var _font: Font
var _bundled: BundledFonts
var _first_seen := {}


func _init(settings: Dictionary, asset_folder: String, font: Font, clock: Animator.Clock) -> void:
	assets = Assets.new(asset_folder)
	animator = Animator.new(clock)
	screen = Attrs.point(settings, "width", "height", Vector2(1280, 720)).max(Vector2.ONE)
	is_tyrano = Attrs.text(settings, "speaker") == "item"
	has_name_plate = not is_tyrano
	_font = font
	_bundled = BundledFonts.new(asset_folder.get_base_dir())
	restyle()


func restyle() -> void:
	fonts = Fonts.new(host.get_theme_font(&"font", THEME_TYPE) if host else _font, _bundled)


func report(message: String, code: String) -> void:
	faulted.emit(message, code)


## The picture that a field of a record names, or null.
func picture(record: Dictionary, field := "storage") -> Texture2D:
	return assets.picture(Attrs.text(record, field))


## The story's milliseconds since this was first asked of a `take`, so that any view can go on.
func time_since(take: Variant) -> float:
	_first_seen[take] = minf(_first_seen.get(take, INF), animator.clock.now)
	return animator.clock.now - _first_seen[take]


func theme_color(name: StringName, omitted: Color) -> Color:
	var is_set := host and host.has_theme_color(name, THEME_TYPE)
	return host.get_theme_color(name, THEME_TYPE) if is_set else omitted


func theme_style(name: StringName) -> StyleBox:
	var is_set := host and host.has_theme_stylebox(name, THEME_TYPE)
	return host.get_theme_stylebox(name, THEME_TYPE) if is_set else null


func theme_icon(name: StringName) -> Texture2D:
	var is_set := host and host.has_theme_icon(name, THEME_TYPE)
	return host.get_theme_icon(name, THEME_TYPE) if is_set else null
