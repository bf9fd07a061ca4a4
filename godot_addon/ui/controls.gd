extends Node
## Turns the mouse, keys, gamepad and fingers into actions.

const Actions := preload("actions.gd")
const Playthrough := preload("playthrough.gd")
const Shell := preload("shell.gd")

## Each action's keys, gamepad buttons and mouse buttons, unless the game's input map has its own
## action of that name after `kag_`.
const _SHORTCUTS := {
	"advance": [[KEY_PAGEDOWN], [JOY_BUTTON_A], [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_WHEEL_DOWN]],
	"window": [[KEY_H], [JOY_BUTTON_Y], [MOUSE_BUTTON_RIGHT]],
	"menu": [[KEY_ESCAPE], [JOY_BUTTON_START], [MOUSE_BUTTON_MIDDLE]],
	"rollback": [[KEY_PAGEUP], [JOY_BUTTON_LEFT_SHOULDER], [MOUSE_BUTTON_WHEEL_UP]],
	"skip": [[KEY_S], [JOY_BUTTON_RIGHT_SHOULDER], []],
	"auto": [[KEY_A], [JOY_BUTTON_BACK], []],
	"backlog": [[KEY_L], [JOY_BUTTON_X], []],
	"fixed_buttons": [[KEY_UP], [JOY_BUTTON_DPAD_UP], []],
	"quicksave": [[KEY_F5], [], []],
	"quickload": [[KEY_F9], [], []],
	"fullscreen": [[KEY_F11], [], []],
}
const _CLOSE := [[KEY_ESCAPE], [JOY_BUTTON_B, JOY_BUTTON_START], [MOUSE_BUTTON_RIGHT]]
const _TAB_TURNS := {JOY_BUTTON_LEFT_SHOULDER: -1, JOY_BUTTON_RIGHT_SHOULDER: 1}
## What `[stop_keyconfig]` leaves, so that the game can still be finished.
const _VITAL := ["advance", "menu", "fixed_buttons", "fullscreen"]
const _HOLD_SECONDS := 0.6
## How far a finger moves in a swipe, as a share of the player's height.
const _SWIPE := 0.1

var _playthrough: Playthrough
var _shell: Shell
var _actions: Actions
var _touched_at := Vector2.ZERO
## How long a finger has been down, or INF if none is.
var _touch_seconds := INF


func _init(playthrough: Playthrough, shell: Shell, actions: Actions) -> void:
	_playthrough = playthrough
	_shell = shell
	_actions = actions


func _process(delta: float) -> void:
	_touch_seconds += delta
	if _touch_seconds > _HOLD_SECONDS and _touch_seconds != INF and _actions.has_menus:
		_touch_seconds = INF
		_actions.perform("menu")


## A menu's controls would swallow some of these.
func _input(event: InputEvent) -> void:
	if not _shell.is_blocking() or not _shell.is_visible_in_tree() or not _is_fresh(event):
		return
	var pad := event as InputEventJoypadButton
	if _is_one_of(event, _CLOSE) or event.is_action("ui_cancel"):
		if not _actions.perform("close"):
			_shell.back_out()
	elif pad and pad.button_index in _TAB_TURNS:
		_actions.perform("turn_tab", {"by": _TAB_TURNS[pad.button_index]})
	else:
		return
	get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse or not _shell.is_visible_in_tree():
		return
	if _press_focused(event) or _hold_to_skip(event) or _take_shortcut(event):
		get_viewport().set_input_as_handled()


## The mouse, and the mouse that Godot makes of a finger, where no button has taken it.
func on_gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not _playthrough.is_listening():
		return
	if click.device == InputEvent.DEVICE_ID_EMULATION:
		_follow_finger(click)
	else:
		_take_shortcut(click)
	get_viewport().set_input_as_handled()


func _follow_finger(click: InputEventMouseButton) -> void:
	var moved := (click.position - _touched_at) / _shell.size.y
	var was_down := _touch_seconds != INF
	_touched_at = click.position
	_touch_seconds = 0.0 if click.pressed else INF
	if click.pressed or not was_down or click.canceled:
		return
	if moved.length() < _SWIPE or not _actions.has_menus:
		_actions.perform("advance")
	elif absf(moved.x) > absf(moved.y):
		_actions.perform("rollback" if moved.x > 0 else "advance")
	else:
		_actions.perform("backlog" if moved.y > 0 else "window")


func _take_shortcut(event: InputEvent) -> bool:
	if not _playthrough.is_listening() or not _is_fresh(event):
		return false
	var config := _playthrough.session.stage.config
	var action := "advance" if event.is_action("ui_accept") else _shortcut_of(event)
	var is_click := event is InputEventMouseButton
	# With no menus, the keys are the game's.
	if not _actions.has_menus and action != "advance" and not (action == "window" and is_click):
		return false
	if action == "window" and is_click and not config.get("right_click", true):
		return false
	return (config.get("keys", true) or action in _VITAL) and _actions.perform(action)


func _hold_to_skip(event: InputEvent) -> bool:
	var key := event as InputEventKey
	if not key or key.keycode != KEY_CTRL or key.echo or not _actions.has_menus:
		return false
	var is_on := key.pressed and _playthrough.is_listening()
	return _actions.perform("skip", {"on": is_on}) and is_on


## Buttons answer to `ui_accept` by themselves, but that has no gamepad button at first.
func _press_focused(event: InputEvent) -> bool:
	var is_pad := _is_one_of(event, [[], [JOY_BUTTON_A], []])
	var focused := get_viewport().gui_get_focus_owner()
	if not (is_pad or event.is_action("ui_accept")) or not _is_fresh(event):
		return false
	if not focused or not get_parent().is_ancestor_of(focused):
		return false
	var button := focused as BaseButton
	if focused is LineEdit and is_pad:
		_shell.offer_letters(focused)
	elif button and not button.disabled and not event.is_action("ui_accept"):
		button.button_pressed = not button.button_pressed or button.button_group != null
		button.pressed.emit()
	return true


static func _shortcut_of(event: InputEvent) -> String:
	for action: String in _SHORTCUTS:
		var own := "kag_" + action
		if InputMap.has_action(own):
			var is_left_click := _is_one_of(event, [[], [], [MOUSE_BUTTON_LEFT]])
			if event.is_action(own) or (action == "advance" and is_left_click):
				return action
		elif _is_one_of(event, _SHORTCUTS[action]):
			return action
	return ""


static func _is_one_of(event: InputEvent, buttons: Array) -> bool:
	var key := event as InputEventKey
	if key:
		return key.get_keycode_with_modifiers() in buttons[0]
	if event is InputEventJoypadButton:
		return event.get("button_index") in buttons[1]
	return event is InputEventMouseButton and event.get("button_index") in buttons[2]


## One press is one action: a key that is held repeats nothing.
static func _is_fresh(event: InputEvent) -> bool:
	return event.is_pressed() and not event.is_echo()
