extends VBoxContainer
## Shows the newest few problems in a corner, each for a while.

const Look := preload("look.gd")

const SECONDS := 6.0
const _MOST := 3
const _LONGEST := 300


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	position = Vector2(8, 8)
	anchor_right = 0.7


func post(message: String, stays: bool) -> void:
	var height := get_parent_area_size().y if is_inside_tree() else 0.0
	var label := Look.label(maxi(int(height / 52), 10), Color("5a1f26"))
	label.text = message.left(_LONGEST)
	add_child(label)
	if get_child_count() > _MOST:
		get_child(0).free()
	if not stays and is_inside_tree():
		label.create_tween().tween_callback(label.queue_free).set_delay(SECONDS)


func clear() -> void:
	for label in get_children():
		label.free()
