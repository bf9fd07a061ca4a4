## What all the views of one story share.

const Animator := preload("animator.gd")
const Assets := preload("assets.gd")
const Attrs := preload("attrs.gd")
const Fonts := preload("fonts.gd")

var assets: Assets
var fonts: Fonts
var animator: Animator
## The story's screen size, in which every view measures.
var screen: Vector2
## Whether the speaker stands on a plate on the window, and not in a caption.
var has_name_plate: bool


func _init(settings: Dictionary, asset_folder: String, font: Font, clock: Animator.Clock) -> void:
	assets = Assets.new(asset_folder)
	fonts = Fonts.new(font)
	animator = Animator.new(clock)
	screen = Attrs.point(settings, "width", "height", Vector2(1280, 720)).max(Vector2.ONE)
	has_name_plate = Attrs.text(settings, "speaker") != "item"


## The picture that a field of a record names, or null.
func picture(record: Dictionary, field := "storage") -> Texture2D:
	return assets.picture(Attrs.text(record, field))
