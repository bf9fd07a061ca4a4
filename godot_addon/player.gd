extends Control
## Plays a story that kagpy has exported, scaled to fit this control.
##
## Instance story/story.tscn, which is this scene with [member story_path] set. Any number of them
## may play at once, and none needs an autoload.

## The story has ended, and its last text has been typed; or it has been [signal cancelled].
signal finished
## A game command has failed, and the reader has given up on it. The story has been stopped.
signal cancelled
## A line or a choice has been added to the backlog. docs/saves.md lists an entry's keys.
signal entry_added(entry: Dictionary)
## The story waits on a game command that has no handler. Answer with [method resolve].
signal command_requested(command: String, arguments: Dictionary)
## A button with a role, or a tag, asks for an action such as "save" or "backlog".
signal menu_requested(menu: String)
## A primitive tag or a game command has run.
signal tag_ran(tag: String, attrs: Dictionary)
## Something went wrong. The details are its `code`, `message`, `file` and `line`.
signal problem(details: Dictionary)

enum TitleScreen { UNLESS_PORTED, ALWAYS, NEVER }

const Conductor := preload("ui/conductor.gd")
const Parts := preload("ui/parts.gd")
const Playthrough := preload("ui/playthrough.gd")

## The story.json to play. Its pictures and sounds are in the folder `assets` beside it.
@export_file("*.json") var story_path := ""
## Whether to begin on entering the scene.
@export var autoplay := true
## Whether the story is the whole game: it then has menus and a title, and may quit.
@export var standalone := false
## Whether a story inside another game has the save, load, backlog and settings screens too.
@export var has_menus := false
## Where saves and settings are kept. With "", a player that has menus uses `user://kagpy`, and any
## other writes nothing. Give each story its own.
@export var save_folder := ""
## Whether problems that the story survives appear on the screen. They are printed either way.
## A release build shows none of the script's.
@export var shows_problems := true
## The seed of the story's random numbers. With 0, each run has its own.
@export var random_seed := 0

@export_group("Look")
## When a standalone game opens on a title screen. A ported game brings its own.
@export var title_screen := TitleScreen.UNLESS_PORTED
## The picture behind the title screen.
@export var title_picture: Texture2D
## Whether a player that has menus shows a row of small buttons over the story.
@export var shows_quick_menu := true
## Scenes of your own in place of "title", "save", "load", "backlog" or "settings".
@export var menu_scenes: Dictionary[String, PackedScene] = {}
## A `.9.png` for the message window.
@export var window_skin: Texture2D:
	set(value):
		window_skin = value
		_restyle()
## A node that shows the text and choices in the player's place. Its method `show_frame` is given
## [method get_frame] in every frame. It may be changed in the middle of a line.
@export var view: Node:
	set(value):
		view = value
		_restyle()

## Called in every frame with [method get_frame] and its `window_rect`. It returns the message
## window's top left as a Vector2, or a Rect2, in the story's pixels.
var place_window := Callable():
	set(value):
		place_window = value
		_restyle()
## The running story, or null before it is opened or if it cannot be.
var interpreter: Playthrough.Session:
	get:
		return _playthrough.session
## What draws it.
var screen: Playthrough.Screen:
	get:
		return _playthrough.screen
## The reader's settings, with `value(name)` and `change(name, to)`.
var settings: Playthrough.Settings:
	get:
		return _playthrough.settings
## The slots, with `get_all_save_info()` and `picture(slot)`; null if there is no folder for them.
var saves: Playthrough.Saves:
	get:
		return _playthrough.saves
## Its `voice` is the Callable that reads aloud.
var speech: Conductor.Speech:
	get:
		return _conductor.speech

var _conductor := Conductor.new()
var _playthrough := _conductor.playthrough


func _init() -> void:
	add_child(_conductor, false, INTERNAL_MODE_FRONT)
	theme_changed.connect(_restyle)
	gui_input.connect(_conductor.controls.on_gui_input)
	_playthrough.opened.connect(_on_opened)
	_conductor.shell.context.player = self
	_conductor.ended.connect(finished.emit)
	_conductor.requested.connect(menu_requested.emit)
	_conductor.reported.connect(problem.emit)
	_conductor.desk.asked.connect(command_requested.emit)
	_conductor.desk.cancelled.connect(_on_cancelled)


func _ready() -> void:
	if autoplay:
		# Deferred, so that the parent's `_ready` may add handlers and set variables first.
		_begin.call_deferred()


func _process(delta: float) -> void:
	_conductor.shows_quick_menu = shows_quick_menu
	_conductor.update(delta, command_requested.has_connections())
	if is_instance_valid(view):
		if is_playing():
			view.call("show_frame", get_frame())
	elif _conductor.presentation.has_own_view:
		view = null  # It has been freed.


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		Parts.free_now(_conductor)


## While nothing plays, or a game command is pending, clicks pass through to the game.
func _has_point(point: Vector2) -> bool:
	return _playthrough.is_listening() and Rect2(Vector2.ZERO, size).has_point(point)


## Play from the start, or from a place such as "shop", "town.ks*shop" or "town.ks". Variables and
## the stage stay as they are.
func start(place := "") -> void:
	var is_label := "*" not in place and place.get_extension().to_lower() != "ks"
	var parts := (("*" if is_label else "") + place + "*").split("*")
	if _open():
		_conductor.shell.close_all()
		_playthrough.start(parts[0], parts[1])


## Clear the stage, stop its sound, and forget every variable but the `sf.` ones.
func stop() -> void:
	_conductor.shell.close_all()
	_playthrough.reset()


func is_playing() -> bool:
	return _playthrough.is_playing


## Do what a click does: finish the typing, turn a full page, or go on.
func advance() -> void:
	_playthrough.advance()


## Pick one of a frame's `choices`, counting from 0.
func choose(index: int) -> bool:
	return _open() and _playthrough.accepts(interpreter.choose(index), "bad-answer")


## Go back by some lines and choices. Return false if they are out of reach.
func rollback(steps := 1) -> bool:
	return is_playing() and interpreter.rollback(steps)


## Do what a menu's button does, such as "save", "auto" or "new_game". Return whether it could.
func perform(action: String, details := {}) -> bool:
	return _open() and _conductor.actions.perform(action, details)


## The present line: `speaker`, `speaker_id`, `speaker_rect`, `text`, `shown_text`, `is_typing`,
## `is_waiting` and `choices`. It is empty if no story is open.
func get_frame() -> Dictionary:
	return _conductor.presentation.frame()


## What has been typed so far in the current message window.
func shown_text() -> String:
	return screen.shown_text() if screen else ""


## Read a variable such as `f.coins`. One that is unset is null.
func get_variable(variable: String) -> Variant:
	return interpreter.variable(variable) if _open() else null


## A copy of every `f.` variable by its full name, for a game that keeps them in its own saves.
func get_variables() -> Dictionary:
	var values := {}
	var scope: Dictionary = interpreter.world.memory.scope("f") if _open() else {}
	for key: String in scope:
		values["f." + key] = scope[key]
	return values.duplicate(true)


func set_variable(variable: String, value: Variant) -> bool:
	return (
		_open() and _playthrough.accepts(interpreter.set_variable(variable, value), "bad-variable")
	)


## Send each game command that the story declares to the method `_name` of [param game]. It gets
## the arguments, may `await`, and returns an outcome's name; or a Dictionary of the `outcome` and
## its results; or true, to [method resolve] later.
func add_handlers(game: Object) -> void:
	_conductor.desk.add_handlers(game)


## Answer the pending game command. A wrong answer is a problem, and leaves it pending.
func resolve(outcome: String, results := {}) -> bool:
	return _playthrough.accepts(_conductor.desk.resolve(outcome, results), "bad-answer")


## Say that the pending game command could not be done. The reader may retry it, or cancel.
func fail(reason: String) -> void:
	_conductor.desk.fail(reason)


## Save into a slot of [member save_folder]: a number from 0 to 99, or a short name.
func save_game(slot: Variant) -> bool:
	return _open() and _playthrough.use_slot("save_game", slot)


## If the slot cannot be loaded, [signal problem] says why and nothing changes.
func load_game(slot: Variant) -> bool:
	return _open() and _playthrough.use_slot("load_game", slot)


## Open [member story_path] afresh, and play on from what `interpreter.save()` gave.
## Return why not, or "".
func resume(save: PackedByteArray) -> String:
	_playthrough.close()
	return interpreter.load_save(save) if _open() else "the story cannot be opened"


func _begin() -> void:
	if not is_playing() and _open():
		if _conductor.actions.has_title:
			_conductor.shell.show_title()
		else:
			start()


func _open() -> bool:
	var actions := _conductor.actions
	actions.is_standalone = standalone
	actions.has_menus = standalone or has_menus
	_conductor.shows_problems = shows_problems
	_conductor.shell.scenes = menu_scenes
	_conductor.shell.context.title_picture = title_picture
	var folder := save_folder if save_folder or not actions.has_menus else "user://kagpy"
	var is_open := _playthrough.open(story_path, random_seed, folder)
	var is_ported: bool = _playthrough.story_setting("own_title", false)
	var wants_title := [not is_ported, true, false]
	actions.has_title = standalone and wants_title[title_screen]
	return is_open


func _restyle() -> void:
	_conductor.presentation.skin = window_skin
	_conductor.presentation.has_own_view = is_instance_valid(view)
	_conductor.presentation.place_window = place_window
	_conductor.restyle()


func _on_opened() -> void:
	interpreter.on_tag.connect(tag_ran.emit)
	interpreter.backlog.on_entry.connect(entry_added.emit)


func _on_cancelled() -> void:
	if standalone:
		_conductor.actions.start_over()
	else:
		stop()
	cancelled.emit()
	finished.emit()
