## Writes script values as plain JSON that keeps their types, and which of them are shared.
##
## A scalar is spelt as in an expression. An array or dictionary is `["ref", n]`, where entry n of
## the heap is `["array", item...]` or `["dict", key, value...]`.

const Anchors := preload("anchors.gd")
const Constants := preload("constants.gd")
const Identities := preload("identities.gd")
const Shapes := preload("shapes.gd")
const Values := preload("values.gd")


## From its making until `heap` is called, no script value may be read elsewhere.
class HeapWriter:
	var _scopes: Array
	var _identities := Identities.new()

	func _init(scopes: Dictionary) -> void:
		_scopes = scopes.keys()
		for name: String in scopes:
			_identities.number(scopes[name])

	func value(held: Variant) -> Variant:
		if held is String or held is bool:
			return held
		if not Values.is_object(held):
			return Constants.constant(held)
		var number := _identities.number(held) - _scopes.size()
		return ["ref", number] if number >= 0 else ["scope", _scopes[number]]

	func members(record: Dictionary) -> Dictionary:
		var written := {}
		for key: Variant in record:
			if key is String:
				written[key] = value(record[key])
		return written

	## Call this last. Writing an object may add more of them.
	func heap() -> Array:
		var entries := []
		while _scopes.size() + entries.size() < _identities.objects.size():
			var object: Variant = _identities.objects[_scopes.size() + entries.size()]
			var entry := ["array" if object is Array else "dict"]
			for part: Variant in Identities.contents(object):
				entry.append(value(part))
				if object is Dictionary:
					entry.append(value(object[part]))
			entries.append(entry)
		_identities.release()
		return entries


class HeapReader:
	## Whether it has met what no HeapWriter wrote.
	var is_damaged := false

	var _scopes: Dictionary
	var _objects := []

	func _init(entries: Array, scopes: Dictionary) -> void:
		_scopes = scopes
		for entry: Array in entries:
			_objects.append([] as Variant if entry and is_same(entry[0], "array") else {})
		var anchors := Anchors.new()
		for number in entries.size():
			anchors.offer(_objects[number])
			_fill(_objects[number], entries[number])

	func value(written: Variant) -> Variant:
		match written:
			["ref", var number] when _is_int32(number) and number >= 0 and number < _objects.size():
				return _objects[int(number)]
			["scope", var name] when name in _scopes:
				return _scopes[name]
			["int", _], ["real", _], ["null"]:
				if not Shapes.fault(written, "expression"):
					return Constants.constant_value(written)
		if _is_int32(written):
			return int(written)
		is_damaged = is_damaged or not (written == null or written is bool or written is String)
		return written

	func members(record: Dictionary) -> Dictionary:
		var read := {}
		for key: String in record:
			read[key] = value(record[key])
		return read

	static func _is_int32(number: Variant) -> bool:
		return (number is float or number is int) and number == Values.js_int32(number)

	func _fill(object: Variant, entry: Array) -> void:
		if object is Array:
			var items: Array = object
			items.append_array(entry.slice(1).map(value))
			return
		is_damaged = is_damaged or entry.size() % 2 == 0
		for index in range(2, entry.size(), 2):
			is_damaged = is_damaged or entry[index - 1] is not String
			object[entry[index - 1]] = value(entry[index])
