## The story's variables. Every change goes through a journal, so that it can be undone.

const Identities := preload("identities.gd")
const Random := preload("random.gd")
const Slot := preload("slot.gd")
const Values := preload("values.gd")

const STORED_SCOPES: Array[String] = ["f", "sf", "tf"]
const _CHANGE_BYTES := 128
const _SLOT_BYTES := 8

var scopes := {"f": {}, "sf": {}, "tf": {}, "global": {}, "local": {}}
## For each running macro that needs one: its `arguments`, and its way back as a call's.
var frames: Array[Dictionary] = []
var random: Random
var journal := []
## Roughly how many bytes the journal keeps alive.
var weight := 0

## How much of the journal `undo` leaves alone.
var _floor := 0


func _init(random_seed: int) -> void:
	random = Random.new(random_seed)


func scope(name: String) -> Dictionary:
	if name != "mp":
		return scopes[name]
	return frames[-1]["arguments"] if frames else {}


## A scope stays the same object, since a variable may refer to it.
func replace_scope(name: String, members: Dictionary) -> void:
	var replaced: Dictionary = scopes[name]
	replaced.assign(members)


## Like the other changes, this does nothing once something has failed.
func put(holder: Dictionary, key: String, value: Variant) -> void:
	if not Slot.error:
		var old: Variant = holder.get(key)
		journal.append([holder, key, key in holder, old])
		weight += _weight(old)
		holder[key] = value


## The order of keys shows in `for`, so undoing this needs the whole dictionary.
func remove(holder: Dictionary, key: String) -> void:
	if key in holder and not Slot.error:
		_keep_whole(holder)
		holder.erase(key)


func clear(holder: Dictionary) -> void:
	if holder and not Slot.error:
		_keep_whole(holder)
		holder.clear()


## Replace `count` elements, which must exist, and return them.
func splice(array: Array, start: int, count: int, items: Array) -> Array:
	if not Values.check_length(array.size() - count + items.size()):
		return []
	var removed := array.slice(start, start + count)
	journal.append([array, start, items.size(), removed])
	weight += _weight(removed)
	_replace(array, start, count, items)
	return removed.duplicate()


## Hand over the changes since the last commit.
func commit() -> Array:
	var changes := journal
	journal = []
	_floor = 0
	weight = 0
	return changes


func begin() -> void:
	_floor = journal.size()


## Take back every change since `begin`.
func undo() -> void:
	while journal.size() > _floor:
		_revert(journal.pop_back())


## Take back committed changes, newest journal first. Whatever `sf` holds stays as it is.
func roll_back(journals: Array) -> void:
	var changes := []
	for index in range(journals.size() - 1, -1, -1):
		changes.append_array(journals[index])
	if not changes:
		return
	var spared := _system_objects()
	changes = changes.filter(func(change: Array) -> bool: return Identities.find(change[0]) < 0)
	spared.release()
	while changes:
		_revert(changes.pop_back())


## Once between two other changes is enough.
func _keep_whole(holder: Dictionary) -> void:
	if journal.size() <= _floor or journal[-1][1] != null or not is_same(journal[-1][0], holder):
		journal.append([holder, null, true, holder.duplicate()])
		weight += _weight(holder)


func _system_objects() -> Identities:
	var found := Identities.new()
	var pending := [scopes["sf"]]
	var roots := scopes.values()
	while pending:
		var object: Variant = pending.pop_back()
		if Identities.find(object) >= 0:
			continue
		for part: Variant in object:
			var value: Variant = part if object is Array else object[part]
			if typeof(value) >= TYPE_DICTIONARY and not Values.is_among(value, roots):
				pending.append(value)
		found.number(object)
	return found


static func _weight(value: Variant) -> int:
	var is_sized := value is String or typeof(value) >= TYPE_DICTIONARY
	return _CHANGE_BYTES + (len(value) * _SLOT_BYTES if is_sized else 0)


static func _revert(change: Array) -> void:
	if change[0] is Array:
		_replace(change[0], change[1], change[2], change[3])
		return
	var holder: Dictionary = change[0]
	if change[1] == null:
		holder.assign(change[3])
	elif change[2]:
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
