## Reads a finger's taps, swipes and holds, and a touchpad's scrolling.

const _HOLD_SECONDS := 0.6
## How far a finger moves in a swipe, as a share of the player's height.
const _SWIPE := 0.1
## A touchpad that sends nothing for this long has ended its stroke.
const _STROKE_GAP_SECONDS := 0.15

var _touched_at := Vector2.ZERO
## How long a finger has been down, or INF if none is.
var _touch_seconds := INF
var _seconds_since_scroll := INF


func pass_time(seconds: float) -> void:
	_touch_seconds += seconds
	_seconds_since_scroll += seconds


## True once for a finger that has stayed down. Lifting it then does nothing.
func take_hold() -> bool:
	var is_held := _touch_seconds > _HOLD_SECONDS and _touch_seconds != INF
	_touch_seconds = INF if is_held else _touch_seconds
	return is_held


## The action that a finger has finished, or "". `click` is the mouse that Godot makes of it.
func follow_finger(click: InputEventMouseButton, height: float) -> String:
	var moved := (click.position - _touched_at) / height
	var was_down := _touch_seconds != INF
	_touched_at = click.position
	_touch_seconds = 0.0 if click.pressed else INF
	if click.pressed or not was_down or click.canceled:
		return ""
	if moved.length() < _SWIPE:
		return "advance"
	if absf(moved.x) > absf(moved.y):
		return "rollback" if moved.x > 0 else "advance"
	return "backlog" if moved.y > 0 else "window"


## A touchpad's stroke is many small turns of the wheel or, on macOS, many pans. Return the first as
## a turn of the wheel and the rest as null. Any other mouse button comes back as it is.
func as_click(event: InputEvent) -> InputEventMouseButton:
	var click := event as InputEventMouseButton
	var pan := event as InputEventPanGesture
	if pan and pan.delta.y:
		click = InputEventMouseButton.new()
		click.pressed = true
		click.button_index = MOUSE_BUTTON_WHEEL_DOWN if pan.delta.y > 0 else MOUSE_BUTTON_WHEEL_UP
	elif not click or not click.pressed or click.factor <= 0 or click.factor >= 1:
		return click
	var is_first := _seconds_since_scroll > _STROKE_GAP_SECONDS
	_seconds_since_scroll = 0.0
	return click if is_first else null
