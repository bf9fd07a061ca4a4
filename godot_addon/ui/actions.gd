## What a menu's button, a shortcut, a `role=` button or a tag may ask for, each by its name.

const Language := preload("language.gd")
const Playthrough := preload("playthrough.gd")
const Shell := preload("shell.gd")
const SlotActions := preload("slot_actions.gd")
const Words := preload("words.gd")

## The actions that need no menus, and so work in any player.
const _PLAIN := ["advance", "window", "auto", "skip", "rollback", "fixed_buttons", "notice"]

var has_menus := false
## Whether the story is the whole game, and so may quit it and resize its window.
var is_standalone := false
var has_title := false

var _playthrough: Playthrough
var _shell: Shell
var _slots: SlotActions
var _handlers: Dictionary[String, Callable] = {
	"advance": _advance,
	"auto": _auto,
	"close": _close,
	"fixed_buttons": _fixed_buttons,
	"fullscreen": _fullscreen,
	"jump_back": _jump_back,
	"menu": _menu,
	"new_game": _new_game,
	"notice": _notice,
	"quit": _quit,
	"rollback": _rollback,
	"skip": _skip,
	"title": _title,
	"turn_tab": _turn_tab,
	"window": _window,
}


func _init(playthrough: Playthrough, shell: Shell) -> void:
	_playthrough = playthrough
	_shell = shell
	_slots = SlotActions.new(playthrough, shell)
	_handlers.merge(_slots.handlers())
	for page in Shell.Context.PAGES:
		_handlers[page] = _show_page.bind(page)
	shell.context.perform = perform
	shell.context.allows = allows


## Return whether it was done.
func perform(action: String, details := {}) -> bool:
	if not allows(action):
		return false
	_handlers[action].call(details)
	return true


func allows(action: String) -> bool:
	var session := _playthrough.session
	if not session or action not in _handlers or not (has_menus or action in _PLAIN):
		return false
	var config := session.stage.config
	var is_playing := _playthrough.is_playing
	match action:
		"advance", "window", "auto", "fixed_buttons":
			return is_playing
		"skip":
			return is_playing and config.get("can_skip", true)
		"rollback":
			return is_playing and session.can_rollback()
		"backlog":
			return _playthrough.screen.visible and config.get("history_enabled", true)
		"save", "quicksave":
			return is_playing and config.get("can_save", true)
		"load", "quickload":
			return config.get("can_save", true)
		"continue":
			return _playthrough.saves.newest() != null
		"title":
			return is_standalone and not _shell.is_up(Shell.Level.TITLE)
		"quit":
			return is_standalone and OS.get_name() not in ["Web", "iOS"]
		"fullscreen":
			return is_standalone and not OS.has_feature("mobile")
	return true


## Leave the story for the title screen or, if there is none, begin again.
func start_over() -> void:
	if has_title:
		_shell.close_all()
		_playthrough.reset()
		if _playthrough.session:
			_shell.show_title()
	else:
		_new_game({})


func show_the_end() -> void:
	var answers := {Words.of("Title") if has_title else Words.of("Play again"): start_over}
	if allows("quit"):
		answers[Words.of("Quit")] = _shell.get_tree().quit
	var has_failed := _playthrough.session.failed
	_shell.ask(Words.of("The story cannot go on.") if has_failed else Words.of("The End"), answers)


func _advance(_details: Dictionary) -> void:
	_playthrough.advance()


func _auto(details: Dictionary) -> void:
	_playthrough.pace.auto = true if details.get("on", not _playthrough.pace.auto) else false


func _skip(details: Dictionary) -> void:
	var mode := "all" if _playthrough.settings.value("skip_unread") else "read"
	_playthrough.pace.skip = mode if details.get("on", _playthrough.pace.skip == "off") else "off"


func _window(_details: Dictionary) -> void:
	_playthrough.screen.is_text_hidden = not _playthrough.screen.is_text_hidden


func _fixed_buttons(_details: Dictionary) -> void:
	_playthrough.screen.options.focus_fixed_buttons()


func _rollback(_details: Dictionary) -> void:
	_playthrough.session.rollback()


func _jump_back(entry: Dictionary) -> void:
	var go_back := _playthrough.session.jump_back.bind(entry)
	var answers := {Words.of("Go back"): go_back, Words.of("Cancel"): null}
	_shell.ask(Words.of("Go back to this line?"), answers)


func _show_page(_details: Dictionary, page: String) -> void:
	_playthrough.stop_pace()
	if allows("fullscreen"):
		_note_fullscreen()
	_shell.show_page(page)


func _menu(_details: Dictionary) -> void:
	perform("save" if allows("save") else "settings")


func _turn_tab(details: Dictionary) -> void:
	var pages := Shell.Context.PAGES.filter(allows)
	if _shell.page and not _shell.is_up(Shell.Level.DIALOG):
		perform(pages[posmod(pages.find(_shell.page) + details.get("by", 1), pages.size())])


func _close(_details: Dictionary) -> void:
	_shell.back_out()
	_playthrough.accepts(_playthrough.settings.save(), "bad-save")


func _notice(details: Dictionary) -> void:
	var words := Language.phrase(_playthrough.session, str(details.get("notice", "")))
	_shell.ask(words, {Words.of("OK"): null})


## The system can change this too, as Escape does in a browser.
func _note_fullscreen() -> void:
	_playthrough.settings.change("fullscreen", _shell.get_window().mode >= Window.MODE_FULLSCREEN)


func _fullscreen(_details: Dictionary) -> void:
	_note_fullscreen()
	_playthrough.settings.change("fullscreen", not _playthrough.settings.value("fullscreen"))


func _new_game(_details: Dictionary) -> void:
	_shell.close_all()
	if _playthrough.screen.visible:
		_playthrough.reset()
	if _playthrough.session:
		_playthrough.start("", "")


func _title(_details: Dictionary) -> void:
	var answers := {Words.of("Cancel"): null, Words.of("Leave"): start_over}
	_shell.ask(Words.of("Leave this playthrough?"), answers)


func _quit(_details: Dictionary) -> void:
	if _playthrough.is_playing:
		var answers := {Words.of("Cancel"): null, Words.of("Quit"): _shell.get_tree().quit}
		_shell.ask(Words.of("Quit the game?"), answers)
	else:
		_shell.get_tree().quit()
