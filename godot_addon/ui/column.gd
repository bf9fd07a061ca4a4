extends ScrollContainer
## Stacks controls in the middle of its rectangle, and scrolls if they are too many.

const Parts := preload("parts.gd")

var _rows := VBoxContainer.new()
var _screen: Vector2


func _init(screen: Vector2) -> void:
	_screen = screen
	size = screen
	visible = false
	follow_focus = true
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	mouse_filter = MOUSE_FILTER_PASS
	_rows.size_flags_horizontal = SIZE_EXPAND | SIZE_SHRINK_CENTER
	_rows.size_flags_vertical = SIZE_EXPAND_FILL
	_rows.custom_minimum_size.x = screen.x * 0.55
	_rows.add_theme_constant_override("separation", int(screen.y / 50))
	add_child(_rows)


func add_row(control: Control) -> void:
	if control.custom_minimum_size.x > 0:
		control.size_flags_horizontal = SIZE_SHRINK_CENTER
	elif control is Button:
		control.set("autowrap_mode", TextServer.AUTOWRAP_WORD_SMART)
	_rows.add_child(control)
	show()


func clear() -> void:
	for row: Control in _rows.get_children():
		Parts.discard(row)
	hide()


## Rest just above a message window, clear of the characters' faces, if there is room there.
func stay_above(top: float) -> void:
	var rests := top > _screen.y * 0.4 and top < _screen.y
	_rows.alignment = BoxContainer.ALIGNMENT_END if rests else BoxContainer.ALIGNMENT_CENTER
	size = Vector2(_screen.x, top - _screen.y / 40 if rests else _screen.y)
