## Writes the whole world as plain data.

const Heap := preload("heap.gd")
const Positions := preload("positions.gd")
const Renames := preload("renames.gd")
const Values := preload("values.gd")
const World := preload("world.gd")

const SAVED_SCOPES := ["f", "tf", "global"]

var _world: World
var _positions: Positions
var _heap: Heap.HeapWriter


func _init(world: World) -> void:
	_world = world
	_positions = Positions.new(world.story)


## `arguments` are those of the pending game command. Times count from now.
func capture(state: String, arguments: Dictionary, scopes: Array) -> Dictionary:
	var memory := _world.memory
	_heap = Heap.HeapWriter.new(memory.scopes)
	var stage := _stage()
	var calls := _world.cursor.calls.map(_call)
	var saved := {
		"state": state,
		"position": _positions.of(_world.cursor.node["id"]),
		"command": _world.cursor.node.get("commandRef", ""),
		"arguments": _heap.members(arguments),
		"calls": calls,
		"frames": memory.frames.map(_frame),
		"random": memory.random.state,
		"stage": stage,
		"clock": _clock(),
		"scopes": {},
	}
	for name: String in scopes:
		saved["scopes"][name] = _heap.members(memory.scopes[name])
	saved["heap"] = _heap.heap()
	saved.merge(Renames.stamp(_world.story))
	if _positions.fault:
		Values.fail(_positions.fault)
	return saved


func _position_of(way_back: Dictionary) -> String:
	return _positions.of(way_back["node"]) if way_back["node"] else way_back.get("position", "")


func _frame(frame: Dictionary) -> Dictionary:
	return {"arguments": _heap.value(frame["arguments"]), "position": _position_of(frame)}


func _call(way_back: Dictionary) -> Dictionary:
	var frames: Array = way_back["frames"]
	var waiting: String = way_back.get("waiting", "")
	return {"position": _position_of(way_back), "waiting": waiting, "frames": frames.map(_frame)}


func _stage() -> Dictionary:
	var stage := _world.stage.snapshot()
	stage["fields"] = _world.stage.fields.map(_positions.stored)
	stage["options"] = _world.stage.options.map(_positions.stored)
	for option: Dictionary in stage["options"]:
		if "preexp" in option:
			option["preexp"] = _heap.value(option["preexp"])
	return stage


func _clock() -> Dictionary:
	var clock := _world.clock
	var effects := {}
	for name: String in clock.effects:
		if clock.effects[name] > clock.now:
			effects[name] = _from_now(clock.effects[name])
	var times := {"until": _from_now(clock.until), "mark": _from_now(clock.mark)}
	return times.merged(
		{"effects": effects, "skippable": clock.skippable, "awaited": clock.awaited}
	)


func _from_now(time: float) -> int:
	return ceili(clampf(time - _world.clock.now, -(1 << 40), 1 << 40))
