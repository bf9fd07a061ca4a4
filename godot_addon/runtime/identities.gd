## Numbers arrays and dictionaries by identity, for which Python has `id` and Godot nothing.
##
## Each gets a mark inside it, so nothing else may read one until `release`.

## No script value is of this type, and no script key is.
const _MARK := Vector3i.ZERO

## In the order of their numbers.
var objects := []


## The number of an array or dictionary, or -1.
static func find(object: Variant) -> int:
	if object is Dictionary:
		var members: Dictionary = object
		return members.get(_MARK, -1)
	return object[-1].x if object and object[-1] is Vector3i else -1


## The items of a numbered array, or the keys of a numbered dictionary.
static func contents(object: Variant) -> Array:
	if object is Dictionary:
		var members: Dictionary = object
		return members.keys().slice(0, -1)
	var items: Array = object
	return items.slice(0, -1)


## Give it the next number, unless it has one.
func number(object: Variant) -> int:
	var found := find(object)
	if found >= 0:
		return found
	if object is Dictionary:
		object[_MARK] = objects.size()
	else:
		var items: Array = object
		items.append(Vector3i(objects.size(), 0, 0))
	objects.append(object)
	return objects.size() - 1


func release() -> void:
	for object: Variant in objects:
		if object is Dictionary:
			var members: Dictionary = object
			members.erase(_MARK)
		else:
			var items: Array = object
			items.pop_back()
	objects = []
