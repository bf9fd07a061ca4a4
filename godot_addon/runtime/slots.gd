## A session's files: numbered slots, the autosave, and the system data that they all share.
##
## A slot is a number or a name. A method that fails returns false, and `last_error` says why.

const Disk := preload("disk.gd")
const Patterns := preload("patterns.gd")
const SaveFile := preload("save_file.gd")
const Session := preload("session.gd")
const Slot := preload("slot.gd")
const System := preload("system.gd")
const Values := preload("values.gd")

const QUICK_SLOT := 0
const AUTO_SLOT := "auto"
const _SYSTEM_FILE := "system.kagpy"
const _READ_FILE := "read.kagpy"

var count: int
## Besides at each choice, autosave after this many lines. 0 turns autosave off.
var autosave_every := 50
var last_error := ""

var _session: Session
var _folder: String
var _unsaved_lines := 0
var _unreadable := {}
var _marks_saved: int


## It autosaves for as long as the game keeps it.
func _init(session: Session, folder: String, slot_count := 20) -> void:
	count = slot_count
	_session = session
	_folder = folder
	_load_shared(_SYSTEM_FILE, System.load_variables.bind(session.world))
	_load_shared(_READ_FILE, System.load_marks.bind(session.read))
	_marks_saved = session.read.size()
	session.on_rest.connect(_rest)


## JSON and a SpinBox give a whole number as a float.
static func named(slot: Variant) -> Variant:
	return Values.normal(slot) if slot is float else slot


func save_game(slot: Variant) -> bool:
	var data := _session.save(int(Time.get_unix_time_from_system()))
	var path := _path(slot)
	if not data:
		Values.fail(_session.last_error)
	elif path:
		_save_variables()  # First, so that no kill leaves a slot that is ahead of `sf`.
		Disk.replace(path, data)
	var is_saved := _succeeded("slot %s cannot be saved" % [slot])
	if is_saved and str(slot) != AUTO_SLOT and _session.read.size() > _marks_saved:
		_save_marks()
	return is_saved


## With `backup`, load what the slot held before it was last saved.
func load_game(slot: Variant, backup := false) -> bool:
	var path := _path(slot)
	var data := Disk.read_whole(Disk.backup_of(path) if backup else Disk.latest(path))
	var refusal := "" if Slot.error else _session.load_save(data)
	if refusal:
		Values.fail(refusal)
	return _succeeded("slot %s cannot be loaded" % [slot])


func delete_save(slot: Variant) -> bool:
	var path := _path(slot)
	if path and FileAccess.file_exists(path):
		DirAccess.remove_absolute(Disk.backup_of(path))
	if path and DirAccess.remove_absolute(Disk.latest(path)):
		Values.fail("it is in use" if FileAccess.file_exists(Disk.latest(path)) else "it is empty")
	return _succeeded("slot %s cannot be deleted" % [slot])


func get_save_info(slot: Variant) -> Dictionary:
	var path := _path(slot)
	var info := {"slot": slot, "exists": path and FileAccess.file_exists(Disk.latest(path))}
	info["has_backup"] = path and FileAccess.file_exists(Disk.backup_of(path))
	if info["exists"]:
		var saved := SaveFile.unpack(SaveFile.SAVE, Disk.read_whole(Disk.latest(path)))
		if saved:
			info.merge(Session.Stage.only(saved["info"], ["speaker", "text", "file", "line"]))
			info["save_time"] = saved["info"]["time"]
	info["error"] = Values.take_message()
	return info


func get_all_save_info() -> Array[Dictionary]:
	var infos: Array[Dictionary] = []
	infos.assign(range(count).map(get_save_info))
	return infos


## Write `sf` and the read marks. Call this before the game quits.
func save_system() -> bool:
	var saved_variables := _save_variables()
	return _save_marks() and saved_variables


func _save_variables() -> bool:
	return _save_shared(_SYSTEM_FILE, System.save_variables(_session.world))


func _save_marks() -> bool:
	_marks_saved = _session.read.size()
	return _save_shared(_READ_FILE, System.save_marks(_session.read))


func _save_shared(name: String, data: PackedByteArray) -> bool:
	if name in _unreadable:
		Values.fail("it would replace a file that could not be read")
	Disk.replace(_folder.path_join(name), data)
	return _succeeded(name + " cannot be saved")


## A damaged file gives way to its backup. A newer or locked one is left alone.
func _load_shared(name: String, read: Callable) -> void:
	var path := _folder.path_join(name)
	for candidate: String in [path, Disk.backup_of(path)].filter(FileAccess.file_exists):
		read.call(Disk.read_whole(candidate))
		if Slot.error.get("code") in [SaveFile.NEWER_FORMAT, Disk.LOCKED]:
			_unreadable[name] = true
		if _succeeded(candidate.get_file() + " cannot be loaded") or name in _unreadable:
			return


## Read marks are written as they grow by a tenth, so their cost a line stays level.
func _rest() -> void:
	_unsaved_lines += 1
	var is_due := _session.state == Session.State.CHOICE_WAIT or _unsaved_lines >= autosave_every
	if _session.state == Session.State.END:
		save_system()
	elif autosave_every and is_due:
		_unsaved_lines = 0
		save_game(AUTO_SLOT)
	if _session.read.size() > _marks_saved * 1.1 + 20:
		_save_marks()


## The slot's file or, after a failure, "".
func _path(slot: Variant) -> String:
	slot = named(slot)
	if not Patterns.slot_name.search(str(slot)):
		Values.fail("a slot's name is up to 32 small letters, digits, `_` and `-`")
	elif slot is int and (slot < 0 or slot >= count):
		Values.fail("slots are numbered from 0 to %d" % (count - 1))
	return "" if Slot.error else _folder.path_join("slot-%s.kagpy" % [slot])


func _succeeded(otherwise: String) -> bool:
	var reason := Values.take_message()
	if reason:
		last_error = otherwise + ": " + reason
	return not reason
