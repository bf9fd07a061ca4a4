## Saves, loads and deletes for the reader: asks first if told to `ask`, and says how it went.

const Captions := preload("menus/captions.gd")
const Playthrough := preload("playthrough.gd")
const Saves := preload("saves.gd")
const Shell := preload("shell.gd")
const Words := preload("words.gd")

var _playthrough: Playthrough
var _shell: Shell


func _init(playthrough: Playthrough, shell: Shell) -> void:
	_playthrough = playthrough
	_shell = shell


## By the action's name. Each takes details, of which `place` is the slot.
func handlers() -> Dictionary[String, Callable]:
	return {
		"save_slot": _save_slot,
		"load_slot": _load_slot,
		"delete_slot": _delete_slot,
		"quicksave": _save.bind(Saves.QUICK_SLOT).unbind(1),
		"quickload": _load_slot.bind({"ask": true}).unbind(1),
		"continue": _continue,
	}


func _save_slot(details: Dictionary) -> void:
	var slot: Variant = details.get("place", Saves.QUICK_SLOT)
	if details.get("ask") and _playthrough.saves.get_save_info(slot)["exists"]:
		var question := Words.of("Overwrite {slot}?", {"slot": Captions.slot(slot)})
		_shell.ask(question, {Words.of("Overwrite"): _save.bind(slot), Words.of("Cancel"): null})
	else:
		_save(slot)


func _load_slot(details: Dictionary) -> void:
	var slot: Variant = details.get("place", Saves.QUICK_SLOT)
	var exists: bool = _playthrough.saves.get_save_info(slot)["exists"]
	if details.get("ask") and exists and _playthrough.is_playing:
		var question := Words.of(
			"Load {slot}? What you have not saved will be lost.", {"slot": Captions.slot(slot)}
		)
		_shell.ask(question, {Words.of("Load"): _load.bind(slot, false), Words.of("Cancel"): null})
	else:
		_load(slot, false)


func _delete_slot(details: Dictionary) -> void:
	var slot: Variant = details.get("place", Saves.QUICK_SLOT)
	var question := Words.of("Delete {slot}?", {"slot": Captions.slot(slot)})
	if details.get("ask"):
		_shell.ask(question, {Words.of("Cancel"): null, Words.of("Delete"): _delete.bind(slot)})
	elif _playthrough.saves.get_save_info(slot)["exists"]:
		_delete(slot)


## A save that cannot be read has no time, and may be the one that the reader expects.
func _continue(_details: Dictionary) -> void:
	for info in _playthrough.saves.with_autosave():
		if info["error"]:
			var why := Words.of("Unreadable: {reason}", {"reason": info["error"]})
			_shell.notice.post_problem("%s. %s" % [Captions.slot(info["slot"]), why])
	_load(_playthrough.saves.newest(), false)


func _save(slot: Variant) -> void:
	var saves := _playthrough.saves
	if not saves.save_game(slot):
		_explain(Words.of("The game was not saved."), slot)
		return
	if _shell.page:
		_playthrough.photographer.shoot()
		_shell.rebuild()
	elif not is_same(slot, Saves.AUTO_SLOT):
		var said := Words.of("Saved: {slot}", {"slot": Captions.slot(slot)})
		_shell.notice.post(said)


func _load(slot: Variant, backup: bool) -> void:
	var saves := _playthrough.saves
	if saves.load_game(slot, backup):
		return
	var ways := {}
	if not backup and saves.get_save_info(slot)["has_backup"]:
		ways[Words.of("Load the save before it")] = _load.bind(slot, true)
	_explain(Words.of("The game was not loaded."), slot, ways)


func _delete(slot: Variant) -> void:
	if _playthrough.saves.delete_save(slot):
		_shell.rebuild()
	else:
		_explain(Words.of("The save was not deleted."), slot)


## The runtime's message begins with its own name for the slot.
func _explain(what: String, slot: Variant, ways := {}) -> void:
	var why := _playthrough.saves.last_error.split(": ", true, 1)[-1]
	var text := "%s\n%s: %s." % [what, Captions.slot(slot), why]
	_shell.ask(text, {Words.of("OK"): null}.merged(ways))
