extends Node
## An autoload that reads a packed game from its title to an ending, and prints what it has seen.
##
## Its arguments are the options to pick, counted from 1. A release runtime starts no other script.

const Player := preload("res://addons/kagpy/player.gd")
const TextView := preload("res://addons/kagpy/view/text_view.gd")
const _MOST_FRAMES := 20_000
const _FRAMES_A_PRESS := 12

var _player: Player
var _picks := Array(OS.get_cmdline_user_args())
var _has_finished := false
var _seen := {"texts": [], "problems": [], "undrawn": [], "drawn": 0}


func _ready() -> void:
	await get_tree().process_frame
	get_window().size = get_window().content_scale_size
	_player = get_tree().current_scene.get_node("Story")
	_player.finished.connect(func() -> void: _has_finished = true)
	_player.problem.connect(_seen["problems"].append)
	for frame in _MOST_FRAMES:
		await get_tree().process_frame
		if _has_finished:
			break
		if frame % _FRAMES_A_PRESS == 0:
			_look()
			_act()
	_report()


func _look() -> void:
	var frame := _player.get_frame()
	if frame.get("is_waiting") and [frame["text"]] != _seen["texts"].slice(-1):
		_seen["texts"].append(frame["text"])
	for node in _player.find_children("*", "", true, false):
		if node is TextView and node.layout:
			for glyph: RefCounted in node.layout.glyphs:
				_count(glyph.font.is_valid(), frame.get("text", ""))
		elif node is Label or node is Button or node is LineEdit:
			for character: String in node.text.replace("\n", ""):
				_count(node.get_theme_font("font").has_char(ord(character)), node.text)


func _count(is_drawn: bool, text: String) -> void:
	if is_drawn:
		_seen["drawn"] += 1
	elif text not in _seen["undrawn"]:
		_seen["undrawn"].append(text)


func _act() -> void:
	if _player.is_playing() and _player.get_frame()["choices"]:
		_player.choose(int(_picks.pop_front()) - 1)
		return
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = KEY_ENTER
		event.pressed = is_pressed
		get_viewport().push_input(event, true)


func _report() -> void:
	_seen["has_finished"] = _has_finished
	_seen["is_debug"] = OS.is_debug_build()
	_seen["system_fonts"] = OS.get_system_fonts()
	print("seen: ", JSON.stringify(_seen))
	# As when the reader closes the window.
	get_tree().root.propagate_notification(NOTIFICATION_WM_CLOSE_REQUEST)
	get_tree().root.close_requested.emit()
	if get_tree().auto_accept_quit:
		get_tree().quit()
