## The place in the story, and the ways back from calls. A move that fails changes nothing.

const Memory := preload("memory.gd")
const Slot := preload("slot.gd")
const Story := preload("story.gd")
const Values := preload("values.gd")

const _TRAIL := 512
const _NO_NODE := {}

## The node that is running or waiting.
var node := {}
var next := ""
## For each call: its `node`, the node to `resume` at, and the caller's macro `frames`.
var calls: Array[Dictionary] = []

var _story: Story
var _memory: Memory
var _trail := []
var _steps := 0


func _init(story: Story, memory: Memory) -> void:
	_story = story
	_memory = memory
	_trail.resize(_TRAIL)


static func missing_label(entry: String) -> String:
	var flow := entry.get_slice("*", 0)
	if not flow:
		return "the file to go to is missing"
	return "there is no label `*%s` in %s" % [entry.substr(flow.length() + 1), flow]


## The `file` and `line` of the script that a node came from.
static func place_of(of_node: Dictionary) -> Dictionary:
	var extras: Dictionary = of_node.get("kagpy", {})
	var file := str(extras.get("file", of_node.get("flowRef", "")))
	return {"file": file, "line": Values.js_int32(extras.get("line"))}


## A line's position is the id of its text. Not every other node has one.
static func position_of(of_node: Dictionary) -> String:
	if of_node.get("kind") == "dialogue":
		return of_node["text"]["textRef"]
	var extras: Dictionary = of_node.get("kagpy", {})
	return str(extras.get("position", ""))


func find(node_id: String) -> Dictionary:
	var found := _story.node(node_id)
	if not found:
		Values.fail("there is no node `%s`" % node_id, "bad-story")
	return found


func step() -> Dictionary:
	var found: Dictionary = _story.nodes.get(next, _NO_NODE)
	if not found:
		found = find(next)
	if found:
		node = found
		_trail[_steps % _TRAIL] = found
		_steps += 1
	return found


## The nodes that ran last, oldest first.
func trail() -> Array:
	return (_trail.slice(_steps % _TRAIL) + _trail.slice(0, _steps % _TRAIL)).slice(
		maxi(_TRAIL - _steps, 0)
	)


func clear_trail() -> void:
	_steps = 0


func follow(continuation: Dictionary) -> void:
	next = continuation["nodeRef"]


## The entry that `storage` and `target` name. If it is missing, `lenient` plays on.
func destination(attrs: Dictionary) -> String:
	var flow: Variant = attrs.get("storage", attrs.get("home", node["flowRef"]))
	var entry := Story.entry_id(Values.js_text(flow), Values.js_text(attrs.get("target", "")))
	if not _story.entry(entry):
		Values.fail(missing_label(entry), "lost-jump" if attrs.get("lenient") else "missing-label")
	return entry


func go(entry: String) -> bool:
	var node_id := _story.entry(entry)
	if not node_id:
		Values.fail(missing_label(entry), "missing-label")
	if not Slot.error:
		next = node_id
	return not Slot.error


## A jump leaves the macros that were entered since the last call.
func jump(entry: String, keep_frames: bool) -> void:
	if go(entry) and not keep_frames and (calls or _memory.frames):
		_memory.frames.assign(calls[-1]["frames"] if calls else [])


## Python's `call`: every Godot object has a method of that name already.
func call_entry(entry: String) -> void:
	_check_depth(calls, "calls")
	var way_back := {"node": node["id"], "resume": next, "frames": _memory.frames.duplicate()}
	if go(entry):
		calls.append(way_back)


func leave_call() -> Dictionary:
	if not calls:
		Values.fail("[return] has no [call] to go back to", "call-stack")
		return {}
	var way_back: Dictionary = calls.pop_back()
	next = way_back["resume"]
	_memory.frames.assign(way_back["frames"])
	return way_back


## With no entry, the macro's body follows in place.
func enter_macro(arguments: Dictionary, entry: String) -> void:
	_check_depth(_memory.frames, "macros")
	if not Slot.error:
		var way_back := (
			{"node": node["id"], "resume": next} if entry else {"node": "", "resume": ""}
		)
		_memory.frames.append(way_back.merged({"arguments": arguments}))
	if entry:
		go(entry)


func leave_macro() -> void:
	if _memory.frames:
		var resume: String = _memory.frames.pop_back()["resume"]
		next = resume if resume else next


func _check_depth(stack: Array[Dictionary], what: String) -> void:
	var limit: int = _story.limits["maxCallDepth"]
	if stack.size() >= limit:
		Values.fail("%s are nested more than %d deep" % [what, limit], "call-stack")
