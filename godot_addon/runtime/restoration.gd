## Reads a saved world into a story that may since have changed.
##
## Making one resolves everything and changes nothing, so a refusal does no harm.

const Heap := preload("heap.gd")
const Positions := preload("positions.gd")
const Renames := preload("renames.gd")
const SaveFile := preload("save_file.gd")
const Stage := preload("stage.gd")
const World := preload("world.gd")

const _KINDS_THAT_WAIT := {
	"message_wait": ["dialogue"],
	"choice_wait": ["choice", "end", "return"],
	"time_wait": ["command"],
	"command_wait": ["command"],
}

## Why the save cannot be restored, or "".
var fault := ""
## Where the story waits, or nothing if that is gone.
var node: Dictionary
var migration := ""
var arguments: Dictionary

var _world: World
var _saved: Dictionary
var _positions: Positions
var _heap: Heap.HeapReader
var _scopes := {}
var _frames: Array
var _calls: Array
var _stage: Dictionary


func _init(world: World, saved: Dictionary) -> void:
	Renames.catch_up(world.story, saved)
	_world = world
	_saved = saved
	_positions = Positions.new(world.story)
	node = _waiting_node()
	migration = "" if node else _positions.migration(saved["position"])
	if not node and not migration:
		_refuse(
			"the place where it was made (%s:%d)" % [saved["info"]["file"], saved["info"]["line"]]
		)
	_heap = Heap.HeapReader.new(saved["heap"], world.memory.scopes)
	arguments = _heap.members(saved["arguments"])
	for name: String in Stage.only(saved["scopes"], world.memory.scopes.keys()):
		_scopes[name] = _heap.members(saved["scopes"][name])
	_frames = _frames_of(saved["frames"])
	for way_back: Dictionary in saved["calls"]:
		_calls.append(_call(way_back))
	_stage = _stage_of(saved["stage"])
	if _heap.is_damaged and not fault:
		fault = SaveFile.DAMAGED


func apply() -> void:
	var clock := _world.clock
	var times: Dictionary = _saved["clock"]
	for name: String in _scopes:
		_world.memory.replace_scope(name, _scopes[name])
	_world.memory.frames.assign(_frames)
	_world.cursor.calls.assign(_calls)
	_world.memory.random.state = _saved["random"] & 0xFFFFFFFF
	_world.stage.restore(_stage)
	clock.wait(clock.now + times["until"], times["skippable"], times["awaited"])
	clock.mark = clock.now + times["mark"]
	clock.effects = {}
	for name: String in times["effects"]:
		clock.effects[name] = clock.now + times["effects"][name]
	if node:
		_world.cursor.node = node
		_world.cursor.next = Positions.way_on(node)
	else:
		_world.cursor.next = migration
		_world.memory.frames.clear()
		_world.stage.clear_windows()


func _refuse(what: String) -> void:
	var title: String = _saved["info"]["title"]
	if fault:
		return
	if title != Stage.text_of(_world.story.settings, "title"):
		fault = "it is a save of “%s”, and %s is not in this story" % [title, what]
	else:
		fault = "the story has changed, and no longer has " + what


func _waiting_node() -> Dictionary:
	var found := _positions.node(_saved["position"])
	if found.get("kind") not in _KINDS_THAT_WAIT.get(_saved["state"], []):
		return {}
	var definition: Dictionary = _world.story.commands.get(found.get("commandRef"), {})
	var asked: String = definition["key"] if definition.get("category") == "custom" else ""
	if _saved["state"] == "command_wait":
		return found if asked and asked == _saved["command"] else {}
	return {} if asked else found


## One that has migrated keeps its old position, so that the next save migrates too.
func _way_back(position: String) -> Dictionary:
	if not position:
		return {"node": "", "resume": ""}
	var found := _positions.node(position)
	if found:
		return {"node": found["id"], "resume": Positions.way_on(found)}
	var resume := _positions.migration(position)
	if not resume:
		_refuse("a call that the save must return from")
	return {"node": "", "resume": resume, "position": position}


func _frames_of(saved: Array) -> Array:
	var frames := []
	for frame: Dictionary in saved:
		var given: Variant = _heap.value(frame["arguments"])
		_heap.is_damaged = _heap.is_damaged or given is not Dictionary
		frames.append({"arguments": given}.merged(_way_back(frame["position"])))
	return frames


func _call(saved: Dictionary) -> Dictionary:
	var way_back := _way_back(saved["position"]).merged({"frames": _frames_of(saved["frames"])})
	if saved["waiting"] and way_back["node"]:
		var is_line: bool = _world.story.node(way_back["node"])["kind"] == "dialogue"
		way_back["waiting"] = "message_wait" if is_line else "choice_wait"
	return way_back


func _stage_of(saved: Dictionary) -> Dictionary:
	var options := _found(saved["options"], true)
	for option: Dictionary in options:
		if "preexp" in option:
			option["preexp"] = _heap.value(option["preexp"])
	var fields := _found(saved["fields"], false)
	return Stage.with(saved, {"options": options, "fields": fields})


## A fixed button that is gone is no loss, nor is an option that is offered afresh.
func _found(stored: Array, are_options: bool) -> Array:
	var records := []
	for record: Dictionary in stored:
		var found := _positions.found(record, are_options)
		if found:
			records.append(found)
		elif node and record["node"] != _saved["position"] and not record.get("fix"):
			node = {}
			migration = _positions.migration(record["node"])
			if not migration:
				_refuse("an option or field that was on the screen")
	return records
