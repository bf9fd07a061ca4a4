## The story's variables. Every change goes through a journal, so that it can be undone.

const Random := preload("random.gd")
const Slot := preload("slot.gd")
const Values := preload("values.gd")

const STORED_SCOPES: Array[String] = ["f", "sf", "tf"]

var scopes := {"f": {}, "sf": {}, "tf": {}, "global": {}, "local": {}}
## For each running macro that needs one: its `arguments`, and the node to `resume` at.
var frames: Array[Dictionary] = []
var random: Random

var _journal: Array[Array] = []


func _init(random_seed: int) -> void:
	random = Random.new(random_seed)


func scope(name: String) -> Dictionary:
	if name != "mp":
		return scopes[name]
	return frames[-1]["arguments"] if frames else {}


## Like `remove` and `splice`, this changes nothing once something has failed.
func put(holder: Dictionary, key: String, value: Variant) -> void:
	if not Slot.error:
		_journal.append([holder, key, key in holder, holder.get(key)])
		holder[key] = value


func remove(holder: Dictionary, key: String) -> void:
	if key in holder and not Slot.error:
		_journal.append([holder, key, true, holder[key]])
		holder.erase(key)


## Replace `count` elements, which must exist, and return them.
func splice(array: Array, start: int, count: int, items: Array) -> Array:
	if not Values.check_length(array.size() - count + items.size()):
		return []
	var removed := array.slice(start, start + count)
	_journal.append([array, start, items.size(), removed])
	_replace(array, start, count, items)
	return removed.duplicate()


func commit() -> void:
	_journal.clear()


## Take back every change since the last commit.
func undo() -> void:
	while _journal:
		var change: Array = _journal.pop_back()
		if change[0] is Array:
			_replace(change[0], change[1], change[2], change[3])
			continue
		var holder: Dictionary = change[0]
		if change[2]:
			holder[change[1]] = change[3]
		else:
			holder.erase(change[1])


static func _replace(array: Array, start: int, count: int, items: Array) -> void:
	if count == 1 and items.size() == 1:
		array[start] = items[0]
		return
	var tail := array.slice(start + count)
	array.resize(start)
	array.append_array(items)
	array.append_array(tail)
