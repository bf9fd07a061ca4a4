extends VBoxContainer
## Shows the newest few messages in a corner, each for a while.

const Parts := preload("parts.gd")

const _MOST := 3
const _LONGEST := 300


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	position = Vector2(8, 8)
	anchor_right = 0.55


## `type` is of the theme. With no `seconds`, the message stays.
func post(message: String, type: String, seconds: float) -> void:
	var label := Parts.label(message.left(_LONGEST), type, message.length() > 30)
	if label.autowrap_mode == TextServer.AUTOWRAP_OFF:
		label.size_flags_horizontal = SIZE_SHRINK_BEGIN
	label.accessibility_live = DisplayServer.LIVE_POLITE
	add_child(label)
	if get_child_count() > _MOST:
		Parts.free_now(get_child(0))
	if seconds and is_inside_tree():
		label.create_tween().tween_callback(Parts.discard.bind(label)).set_delay(seconds)


func clear() -> void:
	for label in get_children():
		Parts.free_now(label)
