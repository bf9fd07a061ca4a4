extends "actor.gd"
## Draws one item of a layer: a picture, a character with its parts, or a caption.

const Attrs := preload("attrs.gd")
const Keyframes := preload("keyframes.gd")
const Kit := preload("kit.gd")
const Stage := preload("../runtime/stage.gd")
const TextView := preload("text_view.gd")

const _PLACEMENT := ["left", "top", "dx", "dy", "center", "slot", "width", "height"]
## These too may change in place. A change to any other is a new look, which fades in.
const _PLIANT := ["opacity", "animation", "filter", "shade"]
const _CLIP := ["clipleft", "cliptop", "clipwidth", "clipheight"]
## The filters that are given in percent, and what each is when it does nothing.
const _FILTERS := {
	"grayscale": 0,
	"sepia": 0,
	"invert": 0,
	"saturate": 100,
	"brightness": 100,
	"contrast": 100,
	"opacity": 100,
}
const _SHADE_MILLISECONDS := 150.0

var item: Dictionary
## The picture, then its parts.
var pictures: Array[Texture2D] = []
## Below 1 for a character who is not the one speaking.
var shade := 1.0:
	set(value):
		shade = value
		self_modulate = Color(value, value, value)
## Drawn over the picture, and under its parts, while the character speaks.
var mouth: Texture2D:
	set(value):
		if value != mouth:
			queue_redraw()
		mouth = value

var _kit: Kit
var _is_background: bool
var _source := Rect2()
var _caption: TextView
var _keyframes: Keyframes
var _filter := {}


func _init(kit: Kit, first: Dictionary, is_on_base: bool) -> void:
	super()
	_kit = kit
	item = first
	_is_background = is_on_base and not Stage.only(item, _CLIP + ["left", "top", "center"])
	if Attrs.text(item, "kind") == "text":
		_add_caption()
	else:
		texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
		_load_pictures()
	size = _size()
	place = _place()
	opacity = Attrs.alpha(item)
	shade = Attrs.number(item, "shade", 1)


func _process(_delta: float) -> void:
	set_process(_keyframes != null and _keyframes.is_endless)
	if is_processing():
		var time := _kit.time_since(_keyframes.animation.get("take"))
		_keyframes.pose_at_time(pose("kanim"), 0.0 if _kit.reduced_motion else time)
		settle()


## With `[chara_move anim=false]`, a new place is a new look too.
func looks_like(other: Dictionary) -> bool:
	var jumps := is_same(_kit.animator.cue.attrs.get("anim"), false)
	if jumps and Stage.only(item, _PLACEMENT) != Stage.only(other, _PLACEMENT):
		return false
	return Stage.without(item, _PLACEMENT + _PLIANT) == Stage.without(other, _PLACEMENT + _PLIANT)


func show_item(record: Dictionary) -> void:
	var animator := _kit.animator
	item = record
	animator.glide(self, "size", _size())
	animator.glide(self, "place", _place())
	animator.glide(self, "opacity", Attrs.alpha(item))
	var brief := Kit.Animator.Cue.new()
	brief.length = _SHADE_MILLISECONDS
	animator.with_cue(brief, animator.glide.bind(self, "shade", Attrs.number(item, "shade", 1)))
	_animate(Attrs.record(item, "animation"))
	var look := Attrs.record(item, "filter")
	_show_filter(look.merged({"grayscale": 100}) if Attrs.flag(item, "grayscale") else look)


func _animate(animation: Dictionary) -> void:
	if animation == (_keyframes.animation if _keyframes else {}):
		return
	_kit.animator.finish_track(self, "kanim")
	_keyframes = Keyframes.new(animation)
	if _keyframes.is_endless:
		_process(0)
	elif _kit.animator.cue.attrs.get("keyframe") and not _kit.reduced_motion:
		_kit.animator.run(self, "kanim", _pose_at)
	else:
		_pose_at(1)  # It was played on another view, or before a load.


func _pose_at(share: float) -> void:
	_keyframes.pose_at_share(pose("kanim"), share)
	settle()


func _show_filter(look: Dictionary) -> void:
	if look == _filter:
		return
	_filter = look
	for filter: String in _FILTERS:
		var amount := maxf(Attrs.number(look, filter, _FILTERS[filter]) / 100, 0)
		paint().set_shader_parameter(filter, amount if _FILTERS[filter] else minf(amount, 1))
	paint().set_shader_parameter("hue", deg_to_rad(Attrs.number(look, "hue")))
	# Glyphs lie side by side in one texture, so a blur would mix them up.
	var blur := Attrs.number(look, "blur") * _source.size.x / maxf(size.x, 1)
	paint().set_shader_parameter("blur", blur)


func _load_pictures() -> void:
	var parts := Attrs.records(item, "parts")
	var order := range(parts.size()).map(
		func(number: int) -> Array: return [Attrs.number(parts[number], "zindex"), number]
	)
	order.sort()
	for record: Dictionary in [item] + order.map(func(key: Array) -> Variant: return parts[key[1]]):
		var picture := _kit.picture(record)
		if picture:
			pictures.append(picture)
	if not pictures:
		return
	var whole := Rect2(Vector2.ZERO, pictures[0].get_size())
	var clipped := Attrs.point(item, "clipwidth", "clipheight", whole.size).max(Vector2.ZERO)
	if _is_background and not _kit.is_tyrano:
		var ratio := whole.size / _size()
		clipped = _size() * minf(ratio.x, ratio.y)
		_source = Rect2((whole.size - clipped) / 2, clipped)
	else:
		_source = whole.intersection(Rect2(Attrs.point(item, "clipleft", "cliptop"), clipped))


func _add_caption() -> void:
	_caption = TextView.new(_kit)
	_caption.is_vertical = Attrs.flag(item, "vertical")
	var width := Attrs.number(item, "width")
	var style := item.merged({"autoreturn": width > 0, "linespacing": 6})
	var room := Vector2(width, INF)
	if _caption.is_vertical:
		style["autoreturn"] = false
		room = Vector2(maxf(width, Attrs.number(item, "size", 24) + 6), 0)
	_caption.show_runs([{"text": Attrs.text(item, "text"), "style": style}], room)
	_caption.complete()
	add_child(_caption)


func _size() -> Vector2:
	if _caption:
		return Vector2(Attrs.number(item, "width"), 0).max(_caption.layout.cursor.end)
	return Attrs.size(item, _kit.screen if _is_background else _source.size)


func _place() -> Vector2:
	var standing := Vector2.ZERO
	if "center" in item or Attrs.text(item, "kind") == "character":
		var center := Attrs.number(item, "slot", Attrs.number(item, "center", 0.5)) * _kit.screen.x
		standing = Vector2(center - _size().x / 2, _kit.screen.y - _size().y).round()
	return Attrs.point(item, "left", "top", standing) + Attrs.point(item, "dx", "dy")


func _draw() -> void:
	if item.get("fill"):
		draw_rect(Rect2(Vector2.ZERO, size), Attrs.color(item, "fill"))
	var mirrored := Attrs.flag(item, "fliplr") != Attrs.flag(item, "reflect")
	var flip := Vector2(-1 if mirrored else 1, -1 if Attrs.flag(item, "flipud") else 1)
	var drawn: Array[Texture2D] = pictures.duplicate()
	if mouth and pictures:
		drawn.insert(1, mouth)
	for picture in drawn:
		var source := _source if picture == pictures[0] else Rect2(Vector2.ZERO, picture.get_size())
		draw_texture_rect_region(picture, Rect2(Vector2.ZERO, size * flip), source)
