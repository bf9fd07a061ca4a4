extends Control
## Wires the player's parts together, and gives each its turn in a frame.

signal ended
## A `role=` button or a tag has asked for an action.
signal requested(action: String)
signal reported(details: Dictionary)

const Actions := preload("actions.gd")
const CommandDesk := preload("command_desk.gd")
const Controls := preload("controls.gd")
const Language := preload("language.gd")
const Playthrough := preload("playthrough.gd")
const Presentation := preload("presentation.gd")
const Session := preload("../runtime/session.gd")
const Shell := preload("shell.gd")
const Speech := preload("speech.gd")

var playthrough := Playthrough.new()
var shell := Shell.new(playthrough)
var actions := Actions.new(playthrough, shell)
var controls := Controls.new(playthrough, shell, actions)
var desk := CommandDesk.new(playthrough, shell)
var presentation := Presentation.new(playthrough)
var speech := Speech.new()
var shows_problems := true
var shows_quick_menu := true

## What tags have asked for. They run inside the story's loop, so it is done once the story waits.
var _requests: Array[Dictionary] = []
## The messages of the script's problems that have been on the screen.
var _shown_problems := {}


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	mouse_filter = MOUSE_FILTER_IGNORE
	for part: Control in [self, playthrough, shell]:
		part.set_anchors_preset(PRESET_FULL_RECT)
	for part: Node in [playthrough, shell, controls]:
		add_child(part)
	playthrough.opened.connect(_on_opened)
	playthrough.restored.connect(shell.close_all)
	playthrough.reported.connect(_report)
	playthrough.settings.changed.connect(_on_setting)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and playthrough.session:
		var follows: bool = not playthrough.settings.value("language")
		if follows and playthrough.session.world.locale != TranslationServer.get_locale():
			_change_language.call_deferred()


func _enter_tree() -> void:
	get_viewport().gui_focus_changed.connect(_on_focus)
	if playthrough.session:
		_take_window()


func _exit_tree() -> void:
	get_viewport().gui_focus_changed.disconnect(_on_focus)


func update(seconds: float, is_heard: bool) -> void:
	if playthrough.screen and playthrough.screen.visible:
		playthrough.update(seconds)
	_serve_requests()
	desk.update(is_heard)
	shell.refresh_quick_menu(_wants_quick_menu())
	if playthrough.is_playing and playthrough.session.state == Session.State.END:
		if not playthrough.screen.is_reading() and not shell.is_blocking():
			_end()


func restyle() -> void:
	presentation.restyle()
	shell.restyle()


func _end() -> void:
	playthrough.is_playing = false
	if actions.is_standalone:
		actions.show_the_end()
	ended.emit()


func _wants_quick_menu() -> bool:
	if not (shows_quick_menu and actions.has_menus and playthrough.is_listening()):
		return false
	var screen := playthrough.screen
	if screen.is_text_hidden or screen.stage_view.video.is_in_front():
		return false
	return true if playthrough.session.stage.config.get("menu_button", true) else false


func _serve_requests() -> void:
	while _requests and not shell.is_blocking():
		var details: Dictionary = _requests.pop_front()
		_request(str(details["request"]), details)


func _request(action: String, details: Dictionary) -> void:
	actions.perform(action, details)
	requested.emit(action)


func _on_opened() -> void:
	_requests = []
	_shown_problems = {}
	shell.notice.clear()
	playthrough.screen.options.picked.connect(_on_picked)
	playthrough.session.on_tag.connect(_on_tag)
	playthrough.session.backlog.on_entry.connect(_on_entry)
	_take_window()
	speech.locale = Language.shown(playthrough.session)
	presentation.set_speeds()
	restyle()


func _on_picked(option: Dictionary) -> void:
	if not playthrough.is_playing:
		return
	var role := str(option["role"]) if option.get("role") else ""
	if role:
		# Tyrano's games use `sleepgame` for their settings screen.
		_request("settings" if role == "sleepgame" else role, {})
	else:
		playthrough.session.press(option)
		playthrough.refresh()


func _on_tag(tag: String, attrs: Dictionary) -> void:
	if tag == "config":
		_name_window()
		if "request" in attrs or "notice" in attrs:
			_requests.append(attrs.merged({"request": "notice"}))
			_serve_requests.call_deferred()


func _on_entry(entry: Dictionary) -> void:
	if playthrough.pace and playthrough.pace.skip == "off":
		speech.say_entry(entry)


## A choice's first option takes the focus by itself, and must not cut the line short.
func _on_focus(control: Control) -> void:
	var options := playthrough.screen.options if playthrough.screen else null
	if is_ancestor_of(control) and not (options and options.is_giving_focus):
		speech.say_control(control)


func _on_setting(setting: String) -> void:
	var value: Variant = playthrough.settings.value(setting)
	if setting == "speech":
		speech.is_on = value
	elif setting == "fullscreen":
		_set_fullscreen(value)
	elif setting == "language":
		_change_language()
	elif setting.ends_with("_volume") and Playthrough.Settings.kind_of(setting) == setting:
		presentation.set_volume(setting)
	elif setting in ["text_size", "reduced_motion"]:
		restyle()
	elif playthrough.session:
		presentation.set_speeds()


func _change_language() -> void:
	var session := playthrough.session
	if Language.offered(session):
		playthrough.change_language()
		speech.locale = Language.shown(session)
		_name_window()
		shell.forget_quick_menu()
		restyle()


func _owns_window() -> bool:
	return actions.is_standalone and is_inside_tree()


## A story may be opened before its player is in the tree.
func _take_window() -> void:
	if _owns_window():
		get_tree().quit_on_go_back = false
		_name_window()
		if playthrough.settings.value("fullscreen"):
			_set_fullscreen(true)


func _name_window() -> void:
	var session := playthrough.session
	if _owns_window() and session:
		var title: Variant = session.stage.config.get(
			"title", playthrough.story_setting("title", "")
		)
		get_window().title = Language.phrase(session, str(title))


func _set_fullscreen(is_on: bool) -> void:
	if _owns_window() and is_on != (get_window().mode >= Window.MODE_FULLSCREEN):
		get_window().mode = Window.MODE_FULLSCREEN if is_on else Window.MODE_WINDOWED


func _report(details: Dictionary) -> void:
	var place := "%s:%d: " % [details["file"], details["line"]] if details["file"] else ""
	var message := (place + str(details["message"])).replace("\n", " ").strip_escapes()
	print("kagpy: ", message)
	var is_fatal := not playthrough.session or playthrough.session.failed
	if is_fatal or (shows_problems and _is_worth_showing(details)):
		shell.notice.post_problem(message, is_fatal)
	reported.emit(details)


## A mistake in the script is for its author, who needs to see it only once.
func _is_worth_showing(details: Dictionary) -> bool:
	if not details["file"]:
		return true
	var is_new: bool = details["message"] not in _shown_problems
	_shown_problems[details["message"]] = true
	return is_new and OS.is_debug_build()
