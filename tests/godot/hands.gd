## Sends the events that a mouse, a keyboard, a gamepad and a finger would.

const _KEYS := [KEY_LEFT, KEY_UP, KEY_RIGHT, KEY_DOWN]
const _DPAD := [
	JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_DPAD_DOWN
]
const _SHORTCUTS := [KEY_ESCAPE, KEY_TAB, KEY_DELETE, KEY_S, KEY_A, KEY_L, KEY_H, KEY_F5, KEY_F9]
const _DRAG_STEPS := 10
const _MOST_MOVES := 40

var _root: Window


func _init(root: Window) -> void:
	_root = root


func click(place: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = place
	_root.push_input(motion, true)
	var event := InputEventMouseButton.new()
	event.position = place
	event.button_index = button
	tap(event)


func key(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	tap(event)


func pad(button: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	tap(event)


## This goes through `Input`, which is what makes a mouse of a finger.
func finger(place: Vector2, is_down: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.position = _root.get_final_transform() * place
	event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func drag(from: Vector2, by: Vector2) -> void:
	Input.emulate_touch_from_mouse = true  # Lists follow a finger only if there is a touch screen.
	finger(from, true)
	for step in _DRAG_STEPS:
		var event := InputEventScreenDrag.new()
		event.relative = by / _DRAG_STEPS
		event.position = from + event.relative * (step + 1)
		Input.parse_input_event(event)
		await _root.get_tree().process_frame
	finger(from + by, false)


## Do one thing at random.
func fumble() -> void:
	match randi() % 4:
		0:
			key((_KEYS + _SHORTCUTS).pick_random())
		1:
			pad(randi_range(JOY_BUTTON_A, JOY_BUTTON_DPAD_RIGHT) as JoyButton)
		2:
			click(
				Vector2(5, 5),
				randi_range(MOUSE_BUTTON_LEFT, MOUSE_BUTTON_WHEEL_DOWN) as MouseButton
			)
		3:
			key(KEY_ENTER)


func tap(event: InputEvent) -> void:
	for is_pressed: bool in [true, false]:
		var copy: InputEvent = event.duplicate()
		copy.set("pressed", is_pressed)
		_root.push_input(copy, true)


## Press a button with one kind of device alone.
func press(device: String, button: Control) -> void:
	var middle := button.get_global_rect().get_center()
	match device:
		"mouse":
			click(middle)
		"touch":
			finger(middle, true)
			finger(middle, false)
		"keyboard":
			await _move_focus(button, key, _KEYS)
			key(KEY_ENTER)
		"gamepad":
			await _move_focus(button, pad, _DPAD)
			pad(JOY_BUTTON_A)


func _move_focus(target: Control, send: Callable, buttons: Array) -> void:
	for move in _MOST_MOVES:
		var side := _first_move(_root.gui_get_focus_owner(), target)
		if side < 0:
			break
		send.call(buttons[side])
		await _root.get_tree().process_frame
	if not target.has_focus():
		push_error("the focus cannot reach " + str(target.get("text")))


## The side by which the shortest way leaves, or -1. A slider keeps left and right for itself.
static func _first_move(from: Control, target: Control) -> int:
	var first_moves := {from: -1}
	var waiting := [from] if from else []
	for control: Control in waiting:
		for side: int in [SIDE_TOP, SIDE_BOTTOM] if control is Slider else range(4):
			var next := control.find_valid_focus_neighbor(side)
			if next and next not in first_moves:
				first_moves[next] = side if control == from else first_moves[control]
				waiting.append(next)
	return first_moves.get(target, -1)
