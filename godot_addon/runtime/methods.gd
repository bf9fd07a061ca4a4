## Methods of strings, arrays and numbers, under JavaScript's names where it has them.

const Decimals := preload("decimals.gd")
const Effort := preload("effort.gd")
const Functions := preload("functions.gd")
const JsOperators := preload("js_operators.gd")
const Memory := preload("memory.gd")
const Numerals := preload("numerals.gd")
const TjsOperators := preload("tjs_operators.gd")
const Values := preload("values.gd")

# The capitals of ASCII, Latin-1, Greek, Cyrillic and full-width Latin: hosts differ on the rest.
const _TO_LOWER: Array[Vector3i] = [
	Vector3i(0x41, 0x5A, 32),
	Vector3i(0xC0, 0xD6, 32),
	Vector3i(0xD8, 0xDE, 32),
	Vector3i(0x391, 0x3A1, 32),
	Vector3i(0x3A3, 0x3AB, 32),
	Vector3i(0x400, 0x40F, 80),
	Vector3i(0x410, 0x42F, 32),
	Vector3i(0xFF21, 0xFF3A, 32),
]
const _TEXT_SEARCHES := ["indexOf", "includes", "split", "splitAny", "replace", "replaceAll"]
const _ARRAY_SEARCHES := ["indexOf", "includes", "remove"]
const _COMPARISONS_AN_ELEMENT := 512.0
const _SORT_PASSES := 16


static func call_method(memory: Memory, name: String, holder: Variant, arguments: Array) -> Variant:
	var first: Variant = arguments[0] if arguments else null
	var second: Variant = arguments[1] if arguments.size() > 1 else null
	if name == "toString" and first == null and holder != null:
		return Values.js_text(holder)
	if holder is String:
		return _string_method(name, holder, first, second)
	if holder is Array:
		return _array_method(memory, name, holder, arguments, first, second)
	if holder is Dictionary and name == "hasOwnProperty":
		return Values.js_text(first) in holder
	if JsOperators.js_typeof(holder) == "number" and name == "toFixed":
		return _fixed(holder, _clamp(first, 0, 20))
	return _no_method(name, holder)


static func _no_method(name: String, holder: Variant) -> Variant:
	var type := JsOperators.js_typeof(holder)
	return Values.fail("cannot call `%s` on a value of type %s" % [name, type])


static func _clamp(value: Variant, low: int, high: int) -> int:
	var number := Values.js_number(value)
	return int(clampf(0.0 if is_nan(number) else number, low, high))


## A negative position counts from the end.
static func _position(value: Variant, length: int, omitted: int) -> int:
	var index := omitted if value == null else _clamp(value, -length, length)
	return index + length if index < 0 else index


static func _fixed(number: float, places: int) -> String:
	if not absf(number) < 1e21:
		return Values.js_text(number)
	var digits := Decimals.fixed_text(Numerals.spend_on_digits(absf(number)), places)
	return ("-" if number < 0 else "") + digits


## Godot finds an empty part nowhere; scripts find it everywhere.
static func _find(text: String, part: String, start: int) -> int:
	return text.find(part, start) if part else start


static func _string_method(name: String, text: String, first: Variant, second: Variant) -> Variant:
	var length := text.length()
	var part := Values.js_text(first)
	# At worst, Godot compares all of the part at each place.
	if name in _TEXT_SEARCHES and not Values.spend(length * len(part) / _COMPARISONS_AN_ELEMENT):
		return null
	match name:
		"charAt", "charCodeAt":
			var index := _clamp(first, -1, length)
			var found := text.substr(index, 1) if index >= 0 else ""
			if name == "charAt":
				return found
			return Values.normal(float(found.unicode_at(0)) if found else NAN)
		"indexOf":
			return _find(text, part, _clamp(second, 0, length))
		"includes":
			return _find(text, part, 0) >= 0
		"startsWith":
			return text.left(part.length()) == part
		"endsWith":
			return text.right(part.length()) == part
		"slice":
			var start := _position(first, length, 0)
			return text.left(_position(second, length, length)).substr(start)
		"substring":
			var start := _clamp(first, 0, length)
			var end := length if second == null else _clamp(second, 0, length)
			return text.substr(mini(start, end), absi(end - start))
		"substr":
			var count := length if second == null else _clamp(second, 0, length)
			return text.substr(_position(first, length, 0), count)
		"split":
			if first == null:
				return [text]
			return Array(text.split(part)) if part else Functions.elements(text)
		"splitAny":
			for separator in part.substr(1):
				text = text.replace(separator, part[0])
			return Array(text.split(part[0])) if part else [text]
		"replace", "replaceAll":
			return _replace(text, part, Values.js_text(second), name == "replaceAll")
		"repeat":
			var count := _clamp(first, 0, Values.MAX_INT32)
			return text.repeat(count) if text and Values.check_length(length * count) else ""
		"padStart":
			var missing := _clamp(first, length, Values.MAX_INT32) - length
			if not Values.check_length(length + missing):
				return null
			var filler := " " if second == null else Values.js_text(second)
			var count := ceili(missing / float(filler.length())) if filler else 0
			return filler.repeat(count).left(missing) + text
		"trim":
			return Values.strip(text)
		"toUpperCase":
			var ranges: Array[Vector3i] = []
			for span in _TO_LOWER:
				ranges.append(Vector3i(span.x + span.z, span.y + span.z, -span.z))
			return Functions.shift_codes(text, ranges)
		"toLowerCase":
			return Functions.shift_codes(text, _TO_LOWER)
	return _no_method(name, text)


static func _replace(text: String, part: String, other: String, all: bool) -> String:
	var pieces := PackedStringArray(["", text])
	if part:
		pieces = text.split(part, true, 0 if all else 1)
	elif all:
		pieces = PackedStringArray([""] + Functions.elements(text) + [""])
	var count := pieces.size() - 1 if all else 1
	Values.spend(count)
	return other.join(pieces) if Values.check_length(text.length() + count * other.length()) else ""


static func _array_method(
	memory: Memory, name: String, array: Array, arguments: Array, first: Variant, second: Variant
) -> Variant:
	var length := array.size()
	var items := []
	if name in _ARRAY_SEARCHES and first is String:
		if not Values.spend(length * floori(len(first) / Effort.CHARACTERS_AN_ELEMENT)):
			return null
	match name:
		"push", "unshift":
			memory.splice(array, length if name == "push" else 0, 0, arguments)
			return array.size()
		"pop", "shift":
			var start := length - 1 if name == "pop" else 0
			return memory.splice(array, start, 1, []).pop_back() if array else null
		"splice":
			var start := _position(first, length, 0)
			var rest := length - start
			var count := rest if arguments.size() == 1 else _clamp(second, 0, rest)
			return memory.splice(array, start, count, arguments.slice(2))
		"slice":
			var start := _position(first, length, 0)
			return array.slice(start, maxi(start, _position(second, length, length)))
		"concat":
			items = array.duplicate()
			for argument: Variant in arguments:
				items.append_array(argument if argument is Array else [argument])
				if not Values.check_length(items.size()):
					break
			return items
		"indexOf":
			return _index_of(array, first, _position(second, length, 0))
		"includes":
			return _index_of(array, first, _position(second, length, 0)) >= 0
		"join":
			return Values.js_join(array, "," if first == null else Values.js_text(first), [])
		"joinTjs":
			return Values.js_join(array.map(Values.tjs_text), Values.tjs_text(first), [])
		"reverse":
			items = array.duplicate()
			items.reverse()
		"sort":
			items = _text_sorted(array) if _spend_on_sorting(array) else []
		"sortTjs":
			items = _merge_sorted(array) if _spend_on_sorting(array) else []
		"remove":
			items = array.filter(
				func(item: Variant) -> bool: return not JsOperators.js_same(item, first)
			)
		"assign" when first is Array:
			items = Functions.elements(first)
		_:
			return _no_method(name, array)
	memory.splice(array, 0, length, items)
	return array


static func _index_of(array: Array, value: Variant, start: int) -> int:
	for index in range(start, array.size()):
		if JsOperators.js_same(array[index], value):
			return index
	return -1


static func _spend_on_sorting(items: Array) -> bool:
	Values.spend(items.size() * Effort.STEP / 2.0)
	var characters := 0
	for item: Variant in items:
		characters += len(item) if item is String else 0
	return Values.spend(characters * _SORT_PASSES / Effort.CHARACTERS_AN_ELEMENT)


## Godot's sort is unstable, so each key ends with the item's position.
static func _text_sorted(items: Array) -> Array:
	var sort_keys := []
	for index in items.size():
		sort_keys.append([int(items[index] == null), Values.js_text(items[index]), index])
	sort_keys.sort()
	return sort_keys.map(func(key: Array) -> Variant: return items[key[2]])


## TJS2's `<` is no total order on mixed values, so both runtimes must take the same steps.
static func _merge_sorted(items: Array) -> Array:
	if items.size() < 2:
		return items.duplicate()
	var middle := items.size() >> 1
	var left := _merge_sorted(items.slice(0, middle))
	var right := _merge_sorted(items.slice(middle))
	var merged := []
	var i := 0
	var j := 0
	while i < left.size() and j < right.size():
		if TjsOperators.tjs_lt(right[j], left[i]):
			merged.append(right[j])
			j += 1
		else:
			merged.append(left[i])
			i += 1
	return merged + left.slice(i) + right.slice(j)
