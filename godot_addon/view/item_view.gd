extends Node2D
## Draws one item of a layer: a picture, a character with its parts, or a caption.

const Attrs := preload("attrs.gd")
const Kit := preload("kit.gd")
const Stage := preload("../runtime/stage.gd")
const TextView := preload("text_view.gd")

## The fields that may glide. A change to any other is a new look, which fades in.
const _PLACEMENT := ["left", "top", "dx", "dy", "center", "width", "height", "opacity"]
const _CLIP := ["clipleft", "cliptop", "clipwidth", "clipheight"]

var item: Dictionary
## Views are drawn in the order of these.
var rank := []
## The picture, then its parts.
var pictures: Array[Texture2D] = []
var size := Vector2.ZERO:
	set(value):
		size = value
		queue_redraw()

var _kit: Kit
var _is_background: bool
var _source := Rect2()


func _init(kit: Kit, first: Dictionary, is_on_base: bool) -> void:
	_kit = kit
	item = first
	_is_background = is_on_base and not Stage.only(item, _CLIP + ["left", "top", "center"])
	if Attrs.text(item, "kind") == "text":
		_add_caption()
	else:
		texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
		_load_pictures()
	size = _size()
	position = _position()
	modulate.a = 0


func looks_like(other: Dictionary) -> bool:
	return Stage.without(item, _PLACEMENT) == Stage.without(other, _PLACEMENT)


func place(record: Dictionary) -> void:
	item = record
	_kit.animator.glide(self, "size", _size())
	_kit.animator.glide(self, "position", _position())
	_kit.animator.glide(self, "modulate:a", Attrs.alpha(item))


func _load_pictures() -> void:
	var parts: Array = item.get("parts", [])
	var order := range(parts.size()).map(
		func(number: int) -> Array: return [Attrs.number(parts[number], "zindex"), number]
	)
	order.sort()
	for record: Dictionary in [item] + order.map(func(key: Array) -> Variant: return parts[key[1]]):
		var picture := _kit.picture(record)
		if picture:
			pictures.append(picture)
	if pictures:
		var whole := Rect2(Vector2.ZERO, pictures[0].get_size())
		var clipped := Attrs.point(item, "clipwidth", "clipheight", whole.size).max(Vector2.ZERO)
		_source = whole.intersection(Rect2(Attrs.point(item, "clipleft", "cliptop"), clipped))


func _add_caption() -> void:
	var caption := TextView.new(_kit)
	var width := Attrs.number(item, "width")
	var style := item.merged({"autoreturn": width > 0, "linespacing": 6})
	caption.show_runs([{"text": Attrs.text(item, "text"), "style": style}], Vector2(width, INF))
	caption.complete()
	add_child(caption)


func _size() -> Vector2:
	return Attrs.size(item, _kit.screen if _is_background else _source.size)


func _position() -> Vector2:
	var standing := Vector2.ZERO
	if "center" in item or Attrs.text(item, "kind") == "character":
		var center := _kit.screen.x * Attrs.number(item, "center", 0.5)
		standing = Vector2(center - _size().x / 2, _kit.screen.y - _size().y).round()
	return Attrs.point(item, "left", "top", standing) + Attrs.point(item, "dx", "dy")


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Attrs.color(item, "fill"))
	var mirrored := Attrs.flag(item, "fliplr") != Attrs.flag(item, "reflect")
	var flip := Vector2(-1 if mirrored else 1, -1 if Attrs.flag(item, "flipud") else 1)
	for picture in pictures:
		var source := _source if picture == pictures[0] else Rect2(Vector2.ZERO, picture.get_size())
		draw_texture_rect_region(picture, Rect2(Vector2.ZERO, size * flip), source)
