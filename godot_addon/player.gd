extends Control
## Plays a story that kagpy has exported, scaled to fit this control.
##
## Instance story/story.tscn, which is this scene with [member story_path] set.

## The story has ended, and its last text has been typed.
signal finished
## The story waits on a game command that has no handler. Answer with [method resolve].
signal command_requested(command: String, arguments: Dictionary)
## A button with a role, or a tag, asks for something such as "save" or "backlog".
signal menu_requested(menu: String)
## A primitive tag or a game command has run.
signal tag_ran(tag: String, attrs: Dictionary)
## Something went wrong. The details are its `code`, `message`, `file` and `line`.
signal problem(details: Dictionary)

const Interpreter := preload("runtime/interpreter.gd")
const Kit := preload("view/kit.gd")
const Notice := preload("ui/notice.gd")
const Screen := preload("view/screen.gd")
const Story := preload("runtime/story.gd")

const _BLANK_RESULTS := {"integer": 0, "boolean": false}

## The story.json to play. Its pictures and sounds are in the folder `assets` beside it.
@export_file("*.json") var story_path := ""
## Whether to play from the start on entering the scene.
@export var autoplay := true
## Whether the story is the whole game: it then names the window, and offers to replay or quit.
@export var standalone := false
## Whether problems appear on the screen. They are printed either way.
@export var shows_problems := true
## The seed of the story's random numbers. With 0, each run has its own.
@export var random_seed := 0

## The running story, or null before it is opened or if it cannot be.
var interpreter: Interpreter
## What draws it.
var screen: Screen

var _notice := Notice.new()
var _games: Array[Object] = []
var _opened_path := ""
var _is_playing := false
var _announced: Interpreter.Commands.Request


func _init() -> void:
	_notice.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(_notice, false, INTERNAL_MODE_BACK)
	resized.connect(_fit)


func _ready() -> void:
	_set_playing(_is_playing)
	if autoplay:
		# Deferred, so that the parent's `_ready` may add handlers and set variables first.
		_start_unless_playing.call_deferred()


func _process(delta: float) -> void:
	if not screen or not screen.visible:
		return
	if interpreter.state == Interpreter.State.TIME_WAIT and screen.is_reading():
		interpreter.clock.until += delta * 1000  # A pause begins when its text has been typed.
	interpreter.update(delta)
	_refresh(delta)
	if _is_playing and not screen.is_reading():
		if interpreter.state == Interpreter.State.END:
			_finish()
		elif interpreter.request != _announced:
			_announce(interpreter.request)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed or not _is_playing:
		return
	if click.button_index == MOUSE_BUTTON_LEFT:
		advance()
	elif click.button_index == MOUSE_BUTTON_RIGHT:
		_toggle_text()
	accept_event()


func _unhandled_input(event: InputEvent) -> void:
	var pad := event as InputEventJoypadButton
	var is_accept := event.is_action_pressed("ui_accept")
	if not (is_accept or (pad and pad.pressed and pad.button_index == JOY_BUTTON_A)):
		return
	var button := get_viewport().gui_get_focus_owner() as BaseButton
	if button and is_ancestor_of(button):
		# A button answers to `ui_accept` by itself, but that has no gamepad button at first.
		if not is_accept:
			button.button_pressed = not button.button_pressed
			button.pressed.emit()
	elif _is_playing and is_visible_in_tree():
		advance()
	else:
		return
	get_viewport().set_input_as_handled()


## Play from the start, or from a label. Variables and the stage stay as they are.
## [param file] is a path in the kagpy project, or in the first script's folder; "" is that script.
func play(file := "", label := "") -> void:
	if not _open():
		return
	var story := interpreter.world.story
	var first := str(story.start["entryRef"]).get_slice("*", 0)
	if label and not file:
		file = first
	elif file and not story.entry(Story.entry_id(file)):
		file = first.get_base_dir().path_join(file)
	_set_playing(true)
	screen.show()
	screen.prompt.clear()
	interpreter.start(file, label.trim_prefix("*"))
	_refresh()


## Clear the stage, stop its sound, and forget every variable but the `sf.` ones.
func stop() -> void:
	var kept: Dictionary = interpreter.world.memory.scope("sf") if interpreter else {}
	_close()
	if kept and _open():
		interpreter.world.memory.scope("sf").merge(kept)


## Do what a click does: finish the typing, turn a full page, or go on.
func advance() -> void:
	if not _is_playing or screen.prompt.visible:
		return
	if not screen.read_on():
		if interpreter.state == Interpreter.State.CHOICE_WAIT:
			screen.options.take_focus()
		interpreter.advance()
	_refresh()


func is_playing() -> bool:
	return _is_playing


## Send each game command that the story declares to the method `_name` of [param game].
## It gets the arguments, and returns an outcome's name, or true to [method resolve] later.
func add_handlers(game: Object) -> void:
	_games.append(game)
	if interpreter:
		interpreter.add_handlers(game)


## Answer the pending game command. A wrong answer is a problem, and leaves it pending.
func resolve(outcome: String, results := {}) -> bool:
	var mistake := interpreter.resolve(outcome, results) if screen else "no story is playing"
	if not mistake and screen:
		screen.prompt.clear()
	return _accepts(mistake, "bad-answer")


## Read a variable such as `f.coins`. One that is unset is null.
func get_variable(variable: String) -> Variant:
	return interpreter.variable(variable) if _open() else null


func set_variable(variable: String, value: Variant) -> bool:
	return _open() and _accepts(interpreter.set_variable(variable, value), "bad-variable")


## What has been typed so far in the current message window.
func shown_text() -> String:
	var window := screen.stage_view.window(interpreter.stage.window) if screen else null
	return window.text.shown_text() if window else ""


## A handler or a listener may have stopped the story meanwhile.
func _refresh(seconds := 0.0) -> void:
	if screen:
		screen.refresh(seconds)


func _start_unless_playing() -> void:
	if not _is_playing:
		play()


func _open() -> bool:
	if interpreter and _opened_path == story_path:
		return true
	_close()
	var story := Story.new()
	if not _accepts(story.open(story_path), "bad-story"):
		return false
	_opened_path = story_path
	interpreter = Interpreter.new(story, random_seed if random_seed else randi())
	for game: Variant in _games.filter(is_instance_valid):
		interpreter.add_handlers(game)
	var folder := story_path.get_base_dir().path_join("assets")
	var kit := Kit.new(story.settings, folder, get_theme_default_font(), interpreter.clock)
	kit.assets.failed.connect(_accepts.bind("bad-asset"))
	screen = Screen.new(kit, interpreter)
	screen.hide()
	screen.options.picked.connect(_on_picked)
	screen.options.filled.connect(interpreter.fill)
	screen.options.submitted.connect(advance)
	add_child(screen, false, INTERNAL_MODE_FRONT)
	interpreter.on_tag.connect(_on_tag)
	interpreter.on_problem.connect(_report)
	_name_window(story.settings)
	_fit()
	return true


func _close() -> void:
	_set_playing(false)
	_notice.clear()
	if screen:
		interpreter.state = Interpreter.State.END  # A handler may be stopping it from inside its loop.
		interpreter.request = null
		screen.hide()
		screen.queue_free()
	screen = null
	interpreter = null


func _set_playing(playing: bool) -> void:
	_is_playing = playing
	mouse_filter = MOUSE_FILTER_STOP if playing else MOUSE_FILTER_IGNORE


func _fit() -> void:
	if screen:
		var ratio := size / screen.size
		screen.scale = Vector2.ONE * maxf(minf(ratio.x, ratio.y), 0.001)
		screen.position = ((size - screen.size * screen.scale) / 2).round()


func _finish() -> void:
	_set_playing(false)
	if standalone:
		screen.prompt.ask("The End", ["Play again", "Quit"], _on_prompt_answered)
	finished.emit()


func _on_prompt_answered(answer: String) -> void:
	if answer == "Quit":
		get_tree().quit()
	elif answer != "Cancel":
		stop()
		play()


## With no handler and no listener, the reader picks the outcome, so that any export plays.
func _announce(request: Interpreter.Commands.Request) -> void:
	_announced = request
	if not request or _games.any(_handles.bind(request.name)):
		return
	if command_requested.has_connections():
		command_requested.emit(request.name, request.arguments)
		return
	var question := request.name
	for argument: String in request.arguments:
		question += "  %s=%s" % [argument, request.arguments[argument]]
	screen.prompt.ask(question, request.outcomes, _resolve_blank)


func _handles(game: Variant, command: String) -> bool:
	var commands := interpreter.world.story.commands
	return is_instance_valid(game) and command in Interpreter.Handlers.handlers_of(game, commands)


func _resolve_blank(outcome: String) -> void:
	var results := {}
	var kinds: Dictionary = _announced.results[outcome]
	for result: String in kinds:
		results[result] = _BLANK_RESULTS.get(kinds[result], "")
	resolve(outcome, results)


func _on_picked(option: Dictionary) -> void:
	if not _is_playing:
		return
	if option.get("role"):
		_open_menu(str(option["role"]))
	else:
		interpreter.press(option)


func _on_tag(tag: String, attrs: Dictionary) -> void:
	if tag == "config":
		_name_window(attrs)
		if "request" in attrs:
			_open_menu.call_deferred(str(attrs["request"]))
	tag_ran.emit(tag, attrs)


func _open_menu(menu: String) -> void:
	if menu == "window":
		_toggle_text()
	elif menu == "fullscreen" and standalone:
		var is_full := get_window().mode == Window.MODE_FULLSCREEN
		get_window().mode = Window.MODE_WINDOWED if is_full else Window.MODE_FULLSCREEN
	elif menu == "title" and standalone:
		screen.prompt.ask("Leave this playthrough?", ["Cancel", "Start over"], _on_prompt_answered)
	menu_requested.emit(menu)


func _toggle_text() -> void:
	screen.is_text_hidden = not screen.is_text_hidden


func _name_window(settings: Dictionary) -> void:
	if standalone and "title" in settings and is_inside_tree():
		get_window().title = str(settings["title"])


## Return whether there is no mistake, and report it if there is.
func _accepts(mistake: String, code: String) -> bool:
	if mistake:
		_report({"code": code, "message": mistake, "file": "", "line": 0})
	return not mistake


func _report(details: Dictionary) -> void:
	var place := "%s:%d: " % [details["file"], details["line"]] if details["file"] else ""
	var message := (place + str(details["message"])).replace("\n", " ").strip_escapes()
	print("kagpy: ", message)
	if shows_problems:
		_notice.post(message, not interpreter or interpreter.failed)
	problem.emit(details)
