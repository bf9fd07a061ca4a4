## Moves the keyboard's and the gamepad's focus.

## Let the arrow keys and Tab go round these controls in their order, and nowhere else.
static func ring(controls: Array[Control]) -> void:
	for number in controls.size():
		var control := controls[number]
		var before := control.get_path_to(controls[number - 1])
		var after := control.get_path_to(controls[(number + 1) % controls.size()])
		control.focus_mode = Control.FOCUS_ALL
		control.focus_previous = before
		control.focus_neighbor_top = before
		control.focus_neighbor_left = before
		control.focus_next = after
		control.focus_neighbor_bottom = after
		control.focus_neighbor_right = after


## The mouse moves the focus too, so that only one button is ever lit.
static func follow_mouse(button: BaseButton) -> void:
	button.gui_input.connect(_take_under_mouse.bind(button))


## Focus the first control inside `root` that can be used. Return whether there is one.
static func enter(root: Control) -> bool:
	for control: Control in root.find_children("", "Control", true, false):
		if can_take(control) and not control.get("disabled"):
			control.grab_focus()
			return true
	return false


static func can_take(control: Control) -> bool:
	var mode := control.get_focus_mode_with_override()
	return mode == Control.FOCUS_ALL and control.is_visible_in_tree()


## Keep the focus out of all that is in `root`, or let it in again.
static func allow(root: Control, is_allowed: bool) -> void:
	root.focus_behavior_recursive = (
		Control.FOCUS_BEHAVIOR_INHERITED if is_allowed else Control.FOCUS_BEHAVIOR_DISABLED
	)


static func _take_under_mouse(event: InputEvent, button: BaseButton) -> void:
	var is_writing := button.get_viewport().gui_get_focus_owner() is LineEdit
	if event is InputEventMouseMotion and can_take(button) and not (is_writing or button.disabled):
		button.grab_focus()
