extends "recorder.gd"
## A recorder whose whole world can be kept and brought back: saves and checkpoints.

const Positions := preload("positions.gd")
const Restoration := preload("restoration.gd")
const SaveFile := preload("save_file.gd")
const Saving := preload("saving.gd")

const _MAX_CHECKPOINTS := 32
const _INFO_LENGTH := 200

## Why the last `save` or `create_checkpoint` gave nothing.
var last_error := ""

var _checkpoints := {}


## `time` is in seconds since 1970. `with_system` puts `sf` in too, for tests.
func save(time := 0, with_system := false) -> PackedByteArray:
	var saved := _capture(Saving.SAVED_SCOPES + (["sf"] if with_system else []), time)
	var data := SaveFile.pack(SaveFile.SAVE, saved)
	last_error = Values.take_message()
	return PackedByteArray() if last_error else data


## Python's `load`. Return why not, and change nothing, unless the whole save can be restored.
func load_save(data: PackedByteArray) -> String:
	if _running:
		return "a save cannot be loaded from inside a tag's handler"
	var saved := SaveFile.unpack(SaveFile.SAVE, data)
	if not saved:
		return Values.take_message()
	var restoration := Restoration.new(world, saved)
	if not restoration.fault:
		_forget_the_past()
		backlog.clear()
		_answers.reset(saved["owed"])
		_restore(restoration, saved)
	return restoration.fault


func create_checkpoint(label := "") -> String:
	var saved := _capture(Saving.SAVED_SCOPES, 0)
	last_error = Values.take_message()
	if last_error:
		return ""
	history.serial += 1
	var wait: int = history.serials()[-1] if history.size() and state in RESTS else history.serial
	var name := "%s#%d" % [label if label else "checkpoint", history.serial]
	_checkpoints[name] = {"saved": saved, "serial": history.serial, "wait": wait}
	if _checkpoints.size() > _MAX_CHECKPOINTS:
		_checkpoints.erase(_checkpoints.keys()[0])
	return name


## A checkpoint lasts until a barrier command, the story's end, or a load.
func restore_checkpoint(name: String) -> bool:
	if name not in _checkpoints or _running or request:
		return false
	var checkpoint: Dictionary = _checkpoints[name]
	var restoration := Restoration.new(world, checkpoint["saved"])
	if restoration.fault:
		return false
	for other: String in _checkpoints.keys():
		if _checkpoints[other]["serial"] > checkpoint["serial"]:
			_checkpoints.erase(other)
	_answers.owe_since(checkpoint["serial"])
	backlog.drop_after(checkpoint["wait"] - 1)
	_restore(restoration, checkpoint["saved"])
	return true


func _forget_the_past() -> void:
	super()
	_checkpoints = {}


func _capture(scopes: Array, time: int) -> Dictionary:
	if state == State.EXEC or state == State.END:
		Values.fail("the story can be saved only while it waits")
		return {}
	var node := _cursor.node
	var shower: Dictionary = _line[Backlog.NODE]
	var line := _line if shower.get("id") == node["id"] else NO_LINE
	var info := {"title": Stage.text_of(_story.settings, "title"), "time": time}
	info.merge(World.Cursor.place_of(node))
	info.merge({"speaker": stage.speaker, "text": stage.text().right(_INFO_LENGTH)})
	var shown := {"text": line[Backlog.TEXT], "values": line[Backlog.VALUES]}
	shown.merge({"runs": line[Backlog.RUNS], "style": line[Backlog.STYLE]})
	shown["wording"] = Positions.wording(node)
	var arguments := request.arguments if request else {}
	var rest := Saving.new(world).capture(name_of(state), arguments, scopes)
	return {"info": info, "line": shown, "owed": _answers.owed.duplicate()}.merged(rest)


func _restore(restoration: Restoration, saved: Dictionary) -> void:
	restoration.apply()
	history.clear()
	failed = false
	request = null
	if restoration.node:
		state = state_named(saved["state"])
		_wait_again(restoration, saved["line"])
	else:
		state = State.EXEC
		_line = NO_LINE
	if _translator:
		for line: Array in backlog.lines().slice(-1):
			_translator.call("rewrite_line", line)
		_retranslate()
	on_restore.emit()
	if restoration.node:
		_arrive()
	else:
		_resume()


func _wait_again(restoration: Restoration, shown: Dictionary) -> void:
	var node := restoration.node
	_line = [node, stage.speaker, shown["text"], shown["values"], history.serial + 1]
	_line += [shown["runs"], shown["style"], _NO_EXTRAS, _NONE, _NO_EXTRAS]
	if state == State.COMMAND_WAIT:
		request = Commands.request_for(_story.commands[node["commandRef"]], restoration.arguments)
	elif shown["runs"] >= 0 and shown["wording"] != Positions.wording(node):
		_show_afresh(node, shown)
	elif state == State.MESSAGE_WAIT:
		_log(_line)


## The line or choice was edited after the save: show today's, with the saved values.
func _show_afresh(node: Dictionary, shown: Dictionary) -> void:
	var values: Array = shown["values"]
	stage.texts[stage.window] = stage.runs(stage.window).slice(0, shown["runs"])
	stage.styles[stage.window] = shown["style"]
	stage.options = stage.options.filter(
		func(o: Dictionary) -> bool: return o["node"] != node["id"]
	)
	_is_quiet = true
	if node["kind"] == "dialogue":
		_known_values = values.duplicate() if values.size() == len(node["text"]["bindings"]) else []
		_say(node)
	elif node["kind"] == "choice":
		state = State.EXEC
		_choice(node)
	_settle()
	_is_quiet = false
	_known_values = []
