## What rollback needs: a snapshot at each recent wait, and the changes between them.

## The fields of a snapshot, which is an array. Python's `Snapshot` explains them.
enum { SERIAL, SIZE, JOURNAL, SCENERY, PAGE, NODE, NEXT, CALLS, FRAMES, RANDOM, LINE }

const Stage := preload("stage.gd")
const World := preload("world.gd")

const _SNAPSHOT_BYTES := 2048
const _NONE := []

var max_lines := 256
var max_bytes := 4 << 20
## Counts the waits. A number is never given twice, even after a rollback.
var serial := 0

## Keyed from `_first` up to `_end`: an array would move every snapshot to drop its first.
var _snapshots := {}
var _first := 0
var _end := 0
var _bytes := 0
var _world: World
var _cursor: World.Cursor
var _memory: World.Memory
var _stage: Stage


func _init(world: World) -> void:
	_world = world
	_cursor = world.cursor
	_memory = world.memory
	_stage = world.stage


func size() -> int:
	return _end - _first


func serials() -> Array:
	return _snapshots.values().map(func(snapshot: Array) -> int: return snapshot[SERIAL])


func record(line: Array) -> void:
	var bytes := _SNAPSHOT_BYTES + _memory.weight
	serial += 1
	_snapshots[_end] = [
		serial,
		bytes,
		_memory.commit() if _memory.journal else _NONE,
		_stage.scenery(),
		_stage.page(),
		_cursor.node,
		_cursor.next,
		_cursor.calls.duplicate() if _cursor.calls else _NONE,
		_memory.frames.duplicate() if _memory.frames else _NONE,
		_memory.random.state,
		line,
	]
	_end += 1
	_bytes += bytes
	while (_end - _first > max_lines or _bytes > max_bytes) and _snapshots:
		_bytes -= _snapshots[_first][SIZE]
		_snapshots.erase(_first)
		_first += 1


## At a wait that cannot be returned to, the changes pile up until they are too many.
func pass_wait() -> void:
	if not _snapshots or _bytes + _memory.weight > max_bytes:
		clear()


func clear() -> void:
	_snapshots = {}
	_first = _end
	_memory.commit()
	_bytes = 0


## Go back to a snapshot, and drop those after it. Return it, or none if that fails.
func restore(index: int) -> Array:
	var target: Array = _snapshots[_first + index]
	var node := _cursor.find(target[NODE]["id"])
	if not node:
		return []
	var journals := [_memory.commit()]
	while _end > _first + index + 1:
		_end -= 1
		_bytes -= _snapshots[_end][SIZE]
		journals.append(_snapshots[_end][JOURNAL])
		_snapshots.erase(_end)
	_memory.roll_back(journals)
	_stage.restore(Stage.snapshot_of(target[SCENERY], target[PAGE]))
	_cursor.node = node
	_cursor.next = target[NEXT]
	_cursor.calls.assign(target[CALLS])
	_memory.frames.assign(target[FRAMES])
	_memory.random.state = target[RANDOM]
	_world.clock.effects.clear()
	return target
