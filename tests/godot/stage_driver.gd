extends SceneTree
## Plays an export on the stage's views alone, on a clock of its own, and reports after each step.
##
## The plan is a list of `[step, arguments...]`. With a screen, each step also leaves a picture.

const Glyph := preload("res://addons/kagpy/view/glyph.gd")
const Interpreter := preload("res://addons/kagpy/runtime/interpreter.gd")
const ItemView := preload("res://addons/kagpy/view/item_view.gd")
const Kit := preload("res://addons/kagpy/view/kit.gd")
const Sound := preload("res://addons/kagpy/view/sound.gd")
const StageView := preload("res://addons/kagpy/view/stage_view.gd")
const Story := preload("res://addons/kagpy/runtime/story.gd")

const _FRAME := 20.0

var _interpreter: Interpreter
var _kit: Kit
var _view: StageView
var _sound: Sound
var _host := Control.new()
var _faults := []
var _kept := {}


func _initialize() -> void:
	_run()


func _run() -> void:
	await process_frame
	_open()
	var sights := []
	for step: Array in JSON.parse_string(FileAccess.get_file_as_string("res://plan.json")):
		await callv("_step_" + step[0], step.slice(1))
		_tick(0)
		await process_frame
		await process_frame
		if DisplayServer.get_name() != "headless":
			await RenderingServer.frame_post_draw
			root.get_texture().get_image().save_png("res://sight%d.png" % sights.size())
		sights.append(_sight())
	print("sights: ", JSON.stringify(sights))
	_host.free()
	quit()


func _open() -> void:
	var story := Story.new()
	story.open("res://story/story.json")
	_interpreter = Interpreter.new(story, 1)
	var clock := _interpreter.clock
	_kit = Kit.new(story.settings, "res://story/assets", _host, clock)
	_kit.faulted.connect(func(message: String, _code: String) -> void: _faults.append(message))
	_kit.assets.failed.connect(_faults.append)
	_view = StageView.new(_kit, _interpreter.stage, story.settings, Control.new())
	_sound = Sound.new(_kit.assets, _interpreter.stage, clock)
	_host.theme = Theme.new()
	_host.add_child(_view)
	_host.add_child(_sound)
	root.add_child(_host)
	_interpreter.on_tag.connect(_view.on_tag)
	_interpreter.on_tag.connect(_sound.on_tag)
	_interpreter.on_problem.connect(func(found: Dictionary) -> void: _faults.append(found["code"]))
	_interpreter.start()
	_tick(0)


func _tick(milliseconds: float) -> void:
	_interpreter.update(milliseconds / 1000)
	_view.refresh()
	for window in _view.open_windows():
		window.text.type(milliseconds, 0)


func _step_wait(milliseconds: float) -> void:
	for frame in roundi(milliseconds / _FRAME):
		_tick(_FRAME)


## As `wait`, but each frame is drawn.
func _step_watch(milliseconds: float) -> void:
	for frame in roundi(milliseconds / _FRAME):
		_tick(_FRAME)
		await process_frame


func _step_click() -> void:
	_interpreter.advance()


func _step_choose(option: int) -> void:
	_interpreter.choose(option)


func _step_mark() -> void:
	_view.window(_interpreter.stage.window).show_mark("page", _interpreter.stage.config)


func _step_finish() -> void:
	_view.finish_effects()


func _step_set(setting: String, value: Variant) -> void:
	_kit.set(setting, value)
	_view.restyle()


## Dress the window in a nine-patch picture with margins of 60, and colour its text.
func _step_theme(picture: String, color: String) -> void:
	var skin := StyleBoxTexture.new()
	skin.texture = _kit.assets.picture(picture)
	skin.set_texture_margin_all(4)
	skin.set_content_margin_all(60)
	_host.theme.set_stylebox("panel", "KagWindow", skin)
	_host.theme.set_color("font_color", "KagWindow", Color(color))
	await process_frame
	_view.restyle()


## Keep the window above whoever speaks.
func _step_bubble() -> void:
	_view.place_window = func(_given: Rect2) -> Rect2:
		var speaker := _view.character_rect(_interpreter.stage.speaker_id)
		return Rect2(speaker.position - Vector2(0, 200), Vector2(300, 200))


## Keep a copy of what is on the stage, as a save does.
func _step_keep() -> void:
	for part: String in ["layers", "texts", "audio", "screen"]:
		_kept[part] = _interpreter.stage.get(part).duplicate(true)


func _step_restore() -> void:
	for part: String in _kept:
		_interpreter.stage.set(part, _kept[part].duplicate(true))
	_interpreter.clock.effects.clear()
	_view.reset()
	_sound.reset()


func _sight() -> Dictionary:
	var window := _view.window(_interpreter.stage.window)
	var video := _view.video.player
	var sight := {
		"text": window.text.shown_text(),
		"window": _box(window.frame_rect()),
		"mark": _box(Rect2(window.frame_rect().position + window.mark.position, Vector2.ZERO)),
		"glyphs": [],
		"readings": [],
		"items": {},
		"sounds": {},
		"video":
		{"box": _box(video.get_rect()), "front": _view.video.is_in_front()} if video else {},
		"screen": _interpreter.stage.screen.duplicate(true),
		"plugins": _view.plugins.instances.keys(),
		"faults": _faults.duplicate(),
		"notes": get_meta("notes", []).duplicate(),
	}
	for line: Array in window.text.layout.lines:
		for glyph: Glyph in line:
			var origin := glyph.origin + window.text_origin()
			var seen := {"character": glyph.character, "origin": [origin.x, origin.y]}
			seen["cell"] = _box(glyph.cell)
			sight["glyphs" if glyph in window.text.layout.glyphs else "readings"].append(seen)
	for item: Node in _view.find_children("", "Node2D", true, false):
		if item is ItemView:
			_add_item(sight["items"], item)
	for channel: String in _sound.players:
		sight["sounds"][channel] = _sound_sight(_sound.players[channel])
	return sight


func _add_item(items: Dictionary, item: ItemView) -> void:
	var alpha: float = item.modulate.a * item.get_parent().get_parent().modulate.a
	var box := _box(item.global_transform * Rect2(Vector2.ZERO, item.size))
	var picture := str(item.item.get("storage", "")).get_file().get_basename()
	items[picture] = {"box": box, "alpha": snappedf(alpha, 0.01)}


func _sound_sight(player: AudioStreamPlayer) -> Dictionary:
	var bus := AudioServer.get_bus_index(player.bus)
	var is_panned := AudioServer.get_bus_effect_count(bus) > 0
	return {
		"player": player.get_instance_id() % 1_000_000_007,
		"bus": AudioServer.get_bus_send(bus) if is_panned else player.bus,
		"pan": snappedf(AudioServer.get_bus_effect(bus, 0).get("pan"), 0.01) if is_panned else 0.0,
	}


func _box(rect: Rect2) -> Array:
	return [rect.position.x, rect.position.y, rect.size.x, rect.size.y].map(roundi)
