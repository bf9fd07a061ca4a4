extends VBoxContainer
## Shows the newest few messages in a corner, each for a while.

const Parts := preload("parts.gd")

const _MOST := 3
const _LONGEST := 300
const _NEWS_SECONDS := 2.0
const _PROBLEM_SECONDS := 6.0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	position = Vector2(8, 8)
	anchor_right = 0.55


func post(message: String) -> void:
	_add(message, "KagToast", _NEWS_SECONDS)


func post_problem(message: String, stays := false) -> void:
	_add(message, "KagProblem", 0.0 if stays else _PROBLEM_SECONDS)


func clear() -> void:
	get_children().map(Parts.free_now)


func _add(message: String, type: String, seconds: float) -> void:
	var label := Parts.label(message.left(_LONGEST), type, message.length() > 30)
	if label.autowrap_mode == TextServer.AUTOWRAP_OFF:
		label.size_flags_horizontal = SIZE_SHRINK_BEGIN
	label.accessibility_live = DisplayServer.LIVE_POLITE
	add_child(label)
	if get_child_count() > _MOST:
		Parts.free_now(get_child(0))
	if seconds and is_inside_tree():
		label.create_tween().tween_callback(Parts.discard.bind(label)).set_delay(seconds)
