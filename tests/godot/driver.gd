extends SceneTree
## Plays an export's main scene by input events, and prints what is on show after each step.
##
## The title screen and the quick menu are off, unless the first step is ["boot", properties].

const Hands := preload("hands.gd")
const Player := preload("res://addons/kagpy/player.gd")
const FRAMES_A_SECOND := 60

var _player: Player
var _events := []
var _hands := Hands.new(root)


func _initialize() -> void:
	_run()


func _run() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	_player = main.get_node("Story")
	_player.finished.connect(func() -> void: _events.append("finished"))
	_player.menu_requested.connect(_events.append)
	_player.problem.connect(func(details: Dictionary) -> void: _events.append(details["code"]))
	var steps: Array = JSON.parse_string(OS.get_cmdline_user_args()[0])
	var properties := {"title_screen": Player.TitleScreen.NEVER, "shows_quick_menu": false}
	if steps and steps[0][0] == "boot":
		properties = steps[0][1]
	for property: String in properties:
		_player.set(property, properties[property])
	root.add_child(main)
	await process_frame
	root.size = root.content_scale_size
	var sights := []
	for step: Array in steps:
		await callv("_step_" + step[0], step.slice(1))
		await _step_wait(3.0 / FRAMES_A_SECOND)
		sights.append(_sight())
	print("sights: ", JSON.stringify(sights))
	quit()


func _step_wait(seconds: float) -> void:
	for frame in roundi(seconds * FRAMES_A_SECOND):
		await process_frame


func _step_boot(_properties: Dictionary) -> void:
	await process_frame


func _step_click(x := 5.0, y := 5.0, button := MOUSE_BUTTON_LEFT) -> void:
	_hands.click(Vector2(x, y), button)


## Press the newest button whose caption, or name for a screen reader, holds this text.
func _step_press(text: String, device := "mouse") -> void:
	var found := _buttons().filter(
		func(button: BaseButton) -> bool: return text in _caption(button)
	)
	if found:
		await _hands.press(device, found[-1])
	else:
		push_error("no button says %s: %s" % [text, _buttons().map(_caption)])


## Put a finger down, and lift it some way off and some seconds later.
func _step_touch(across := 0.0, down := 0.0, seconds := 0.0) -> void:
	var place := _player.size / 4
	_hands.finger(place, true)
	await _step_wait(seconds)
	_hands.finger(place + Vector2(across, down), false)


func _step_drag(across: float, down: float) -> void:
	await _hands.drag(_player.size / 2, Vector2(across, down))


## Press a key and hold it until it repeats, or let it go.
func _step_hold(key: String, is_down: bool) -> void:
	for repeat in 10 if is_down else 1:
		var event := InputEventKey.new()
		event.keycode = OS.find_keycode_from_string(key)
		event.pressed = is_down
		event.echo = repeat > 0
		root.push_input(event, true)
		await process_frame


## Hammer on every device, but never quit. A menu must always leave something to press by key.
func _step_mash(count: int, random_seed: int) -> void:
	seed(random_seed)
	for turn in count:
		var buttons := _buttons()
		for button in buttons:
			button.disabled = button.disabled or _caption(button) == "Quit"
		if not _player.is_playing() and not root.gui_get_focus_owner():
			push_error("nothing has the focus among %s" % [buttons.map(_caption)])
		if buttons and randf() < 0.25:
			await _hands.press("mouse", buttons.pick_random())
		else:
			_hands.fumble()
		if randf() < 0.8:
			await process_frame


func _step_shot(path: String) -> void:
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)


## Call a method of a script in the game's folder with the player and the list of events.
func _step_run(path: String, method: String) -> void:
	await load(path).new().call(method, _player, _events)


## Click on the middle of a button, counting from 0.
func _step_pick(number: int) -> void:
	var middle := _buttons()[number].get_global_rect().get_center()
	_step_click(middle.x, middle.y)


func _step_key(key: String) -> void:
	_hands.key(OS.find_keycode_from_string(key))


func _step_write(text: String) -> void:
	for character in text:
		var event := InputEventKey.new()
		event.unicode = character.unicode_at(0)
		_hands.tap(event)


func _step_pad(button: JoyButton) -> void:
	_hands.pad(button)


func _step_call(method: String, arguments := []) -> void:
	_player.callv(method, arguments)


func _step_listen() -> void:
	_player.command_requested.connect(
		func(command: String, arguments: Dictionary) -> void: _events.append([command, arguments])
	)


func _step_handle() -> void:
	_player.add_handlers(self)


func _step_resize(width: float, height: float) -> void:
	_player.set_anchors_preset(Control.PRESET_TOP_LEFT)
	_player.size = Vector2(width, height)


func _give(attrs: Dictionary) -> String:
	_events.append("gave " + attrs["item"])
	if attrs["item"] == "notice":
		_player.stop()
	return "declined"


static func _caption(button: BaseButton) -> String:
	return button.text if button is Button and button.text else button.accessibility_name


func _buttons() -> Array[BaseButton]:
	var buttons: Array[BaseButton] = []
	for button: BaseButton in _player.find_children("", "BaseButton", true, false):
		if button.is_visible_in_tree():
			buttons.append(button)
	return buttons


func _sight() -> Dictionary:
	var labels := _player.find_children("", "Label", true, false).filter(
		func(label: Label) -> bool: return label.is_visible_in_tree()
	)
	var sight := {
		"text": _player.shown_text(),
		"events": _events.duplicate(),
		"labels": labels.map(func(label: Label) -> String: return label.text),
		"buttons": _buttons().map(_button_sight),
		"title": ProjectSettings.get_setting("application/config/name"),
	}
	return sight.merged(_stage_sight() if _player.screen else {})


func _button_sight(button: BaseButton) -> Dictionary:
	var box := _box(button.get_global_rect())
	var sight := {"text": button.get("text"), "box": box, "focus": button.has_focus()}
	return sight.merged({"caption": _caption(button), "on": button.button_pressed})


func _stage_sight() -> Dictionary:
	var view := _player.screen.stage_view
	var window := view.window(_player.interpreter.stage.window)
	var sight := {"pictures": [], "captions": [], "sounds": {}}
	sight["mark"] = window.mark.kind if window and window.mark.is_visible_in_tree() else ""
	sight["glyphs"] = window.text.layout.glyphs.map(_glyph_box) if window else []
	sight["vars"] = _player.interpreter.world.memory.scope("f").duplicate()
	for item: Node2D in view.find_children("", "Node2D", true, false):
		if item is Player.Playthrough.Screen.StageView.LayerView.ItemView:
			_add_item(sight, item)
	for channel: String in _player.screen.sound.players:
		var sound: AudioStreamPlayer = _player.screen.sound.players[channel]
		var volume := snappedf(sound.volume_linear, 0.01)
		sight["sounds"][channel] = {"playing": sound.playing, "volume": volume}
	return sight


func _add_item(sight: Dictionary, view: Node2D) -> void:
	var alpha: float = view.modulate.a * view.get_parent().get_parent().modulate.a
	if alpha > 0 and view.get_child_count():
		sight["captions"].append(view.get_child(0).shown_text())
	elif alpha > 0 and (view.pictures or view.item.get("fill")):
		var box := _box(view.global_transform * Rect2(Vector2.ZERO, view.size))
		var file: String = view.item["storage"].get_file()
		sight["pictures"].append({"file": file, "box": box, "alpha": snappedf(alpha, 0.01)})


func _glyph_box(glyph: RefCounted) -> Array:
	return _box(glyph.cell)


func _box(rect: Rect2) -> Array:
	return [rect.position.x, rect.position.y, rect.size.x, rect.size.y].map(roundi)
