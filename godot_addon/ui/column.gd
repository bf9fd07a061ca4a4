extends ScrollContainer
## Stacks controls in the middle of its rectangle, and scrolls if they are too many.

var _rows := VBoxContainer.new()
var _screen: Vector2


func _init(screen: Vector2) -> void:
	_screen = screen
	size = screen
	visible = false
	follow_focus = true
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	mouse_filter = MOUSE_FILTER_PASS
	_rows.alignment = BoxContainer.ALIGNMENT_CENTER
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
		row.hide()
		row.queue_free()
	hide()


## Keep clear of a message window, if that leaves room above it.
func stay_above(top: float) -> void:
	size = Vector2(_screen.x, minf(top, _screen.y) if top > _screen.y * 0.4 else _screen.y)
