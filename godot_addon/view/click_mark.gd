extends Node2D
## The mark that asks for a click: an arrow along the line, or for a page towards the next lines.

const _ARROW: Array[Vector2] = [Vector2(-0.2, -0.26), Vector2(0.24, 0), Vector2(-0.2, 0.26)]

## "line", "page", or "" for no mark.
var kind := ""
var is_still := false
var is_vertical := false

var _size := 0.0
var _color := Color.WHITE
var _picture: Texture2D
var _age := 0.0


func show_mark(new_kind: String, size: float, color: Color, picture: Texture2D) -> void:
	kind = new_kind
	visible = kind != ""
	_size = size
	_color = color
	_picture = picture


func _process(delta: float) -> void:
	_age = _age + delta if visible and not is_still else 0.0
	if visible:
		queue_redraw()


func _draw() -> void:
	if _picture:
		# A KAG3 mark is a strip of square frames.
		var frame := Vector2.ONE * _picture.get_height()
		var count := maxi(int(_picture.get_width() / frame.x), 1)
		var source := Rect2(Vector2(int(_age * 10) % count * frame.x, 0), frame)
		draw_texture_rect_region(_picture, Rect2(-frame / 2, frame), source)
		return
	var turn := PI / 2 * (int(kind == "page") + int(is_vertical))
	draw_set_transform(Vector2(sin(_age * 5) * 0.08, 0).rotated(turn) * _size, turn)
	var points := PackedVector2Array(_ARROW.map(func(at: Vector2) -> Vector2: return at * _size))
	draw_primitive(points, [_color], [])
	draw_polyline(points + points.slice(0, 1), _color, 1, true)
