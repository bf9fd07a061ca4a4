extends Node
## Turns the mouse, keys, gamepad and fingers into actions.

const Actions := preload("actions.gd")
const Gestures := preload("gestures.gd")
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

var _playthrough: Playthrough
var _shell: Shell
var _actions: Actions
var _gestures := Gestures.new()
var _is_holding_skip := false
## Whether another window has the focus. Godot still passes on what gamepads do.
var _is_away := false


func _init(playthrough: Playthrough, shell: Shell, actions: Actions) -> void:
	_playthrough = playthrough
	_shell = shell
	_actions = actions


func _process(delta: float) -> void:
	_gestures.pass_time(delta)
	if _actions.has_menus and _gestures.take_hold():
		_actions.perform("menu")


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_WM_WINDOW_FOCUS_IN:
			_is_away = false
		NOTIFICATION_WM_WINDOW_FOCUS_OUT:
			_is_away = true
			_hold_skip(false)  # The key will come up in that other window.
		NOTIFICATION_WM_GO_BACK_REQUEST when _actions.is_standalone:
			_go_back.call_deferred()  # The tree is locked while a notification goes through it.


## A menu's controls would swallow some of these.
func _input(event: InputEvent) -> void:
	if _is_meant_for_another(event):
		if _actions.is_standalone:
			get_viewport().set_input_as_handled()
		return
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
	if event is InputEventMouse or _is_meant_for_another(event) or not _shell.is_visible_in_tree():
		return
	if _press_focused(event) or _follow_ctrl(event) or _take_shortcut(event):
		get_viewport().set_input_as_handled()


## The mouse, and the mouse that Godot makes of a finger, where no button has taken it.
func on_gui_input(event: InputEvent) -> void:
	var click := _gestures.as_click(event)
	if not click or not _playthrough.is_listening():
		return
	if click.device == InputEvent.DEVICE_ID_EMULATION:
		var action := _gestures.follow_finger(click, _shell.size.y)
		_actions.perform("advance" if action and not _actions.has_menus else action)
	else:
		_take_shortcut(click)
	get_viewport().set_input_as_handled()


## Android's Back button closes what is open, and otherwise opens the menu or leaves the title.
func _go_back() -> void:
	if _shell.page or _shell.is_up(Shell.Level.DIALOG):
		_actions.perform("close")
	elif not _actions.perform("quit" if _shell.is_blocking() else "menu"):
		get_tree().quit()  # No story could be opened.


func _is_meant_for_another(event: InputEvent) -> bool:
	return _is_away and (event is InputEventJoypadButton or event is InputEventJoypadMotion)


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


func _follow_ctrl(event: InputEvent) -> bool:
	var key := event as InputEventKey
	if not key or key.keycode != KEY_CTRL or key.echo or not _actions.has_menus:
		return false
	_hold_skip(key.pressed and _playthrough.is_listening())
	return _is_holding_skip


func _hold_skip(is_on: bool) -> void:
	if is_on != _is_holding_skip:
		_is_holding_skip = _actions.perform("skip", {"on": is_on}) and is_on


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
