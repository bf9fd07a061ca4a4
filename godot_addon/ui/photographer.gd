## Gives each save a picture of the story, with no menu over it.

const Saves := preload("saves.gd")
const Screen := preload("screen.gd")
const Session := preload("../runtime/session.gd")

var _screen: Screen
var _session: Session
var _saves: Saves
## The screen as it was before a menu covered it, or at `[locksnapshot]`.
var _snapshot: Image
var _is_covered := false
var _frames_at_rest := 0


func _init(screen: Screen, session: Session, saves: Saves) -> void:
	_screen = screen
	_session = session
	_saves = saves
	session.on_tag.connect(_on_tag)


## Call it before a menu is drawn, and when the last one has gone.
func cover(is_covered: bool) -> void:
	if is_covered and not _is_covered and _screen.visible:
		_snapshot = _picture()
	_is_covered = is_covered
	_frames_at_rest = 0


## A save may be made before its line is drawn, and so its picture waits for that.
func update() -> void:
	var is_moving := _screen.is_typing() or _screen.is_skipping
	_frames_at_rest = _frames_at_rest + 1 if _saves.unpictured and not is_moving else 0
	if _is_covered or _frames_at_rest > 2:
		shoot()


## Give their picture to the saves that have none yet.
func shoot() -> void:
	if _saves.unpictured:
		_saves.keep_picture(_picture())


func _on_tag(tag: String, attrs: Dictionary) -> void:
	if tag == "config" and attrs.get("snapshot_locked"):
		_snapshot = _capture()


func _picture() -> Image:
	return _snapshot if _is_covered or _session.stage.config.get("snapshot_locked") else _capture()


## Null if Godot has no screen.
func _capture() -> Image:
	# When the game ends, the screen has left the tree before the last save is made.
	var holder: Control = _screen.get_parent()
	if DisplayServer.get_name() == "headless" or not holder.is_inside_tree():
		return null
	var viewport := holder.get_viewport()
	var image := viewport.get_texture().get_image()
	if viewport.use_hdr_2d:
		image.convert(Image.FORMAT_RGB8)
		image.linear_to_srgb()
	var to_pixels := viewport.get_stretch_transform() * holder.get_global_transform_with_canvas()
	var region := Rect2i(to_pixels * _screen.get_rect())
	region = region.intersection(Rect2i(Vector2i.ZERO, image.get_size()))
	return image.get_region(region) if region.has_area() else null
