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
## TyranoScript stretches a background to the screen, names the speaker in a caption and not on a
## plate, and measures a window neither by its frame nor from its corner.
var is_tyrano: bool

# After changing one of the rest, call the stage view's `restyle`.
## In place of the theme's `panel`.
var window_skin: StyleBox
var text_scale := 1.0
## Whether a window that is full waits for a click. If not, its text runs on below it.
var pages_text := true
var reduced_motion := false:
	set(value):
		reduced_motion = value
		animator.is_calm = value

var _host: Control
var _bundled: BundledFonts
var _first_seen := {}


## The Theme of `host` dresses the windows.
func _init(
	settings: Dictionary, asset_folder: String, host: Control, clock: Animator.Clock
) -> void:
	assets = Assets.new(asset_folder)
	animator = Animator.new(clock)
	screen = Attrs.point(settings, "width", "height", Vector2(1280, 720)).max(Vector2.ONE)
	is_tyrano = Attrs.text(settings, "speaker") == "item"
	_host = host
	_bundled = BundledFonts.new(asset_folder.get_base_dir())
	restyle()


func restyle() -> void:
	fonts = Fonts.new(_host.get_theme_font(&"font", THEME_TYPE), _bundled)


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
	var is_set := _host.has_theme_color(name, THEME_TYPE)
	return _host.get_theme_color(name, THEME_TYPE) if is_set else omitted


func theme_style(name: StringName) -> StyleBox:
	var is_set := _host.has_theme_stylebox(name, THEME_TYPE)
	return _host.get_theme_stylebox(name, THEME_TYPE) if is_set else null


func theme_icon(name: StringName) -> Texture2D:
	var is_set := _host.has_theme_icon(name, THEME_TYPE)
	return _host.get_theme_icon(name, THEME_TYPE) if is_set else null
