## What script values are, and how each set of operators converts them.
##
## A value is null (void, undefined), NULL, a bool, int, float, String, Array or Dictionary. A
## JavaScript number is an int whenever it is whole and exact.

const Effort := preload("effort.gd")
const Lazy := preload("lazy.gd")
const Slot := preload("slot.gd")

## A script's `null`. It is the only value of its type.
const NULL := Vector2i.ONE
const MAX_SAFE_INTEGER := 1 << 53
const MAX_INT32 := (1 << 31) - 1
const MAX_LENGTH := 1_000_000
const MAX_NESTING := 32
const BLANKS := (
	" \t\n\v\f\r\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
	+ "\u2028\u2029\u202f\u205f\u3000\ufeff"
)

const _INT64_BOUND := 2.0 * (1 << 62)


## Note that an expression or tag cannot be carried out, and yield void.
static func fail(message: String, code := "script-error") -> Variant:
	if not Slot.error:
		Slot.error = {"code": code, "message": message}
	return null


static func unknown(what: String, name: String) -> Variant:
	return fail("unknown %s `%s`" % [what, name], "bad-story")


static func take_error() -> Dictionary:
	var taken := Slot.error
	Slot.error = {}
	return taken


static func take_message() -> String:
	return take_error().get("message", "")


## Slow work counts as steps of the story whose expression asked for it. Return whether to go on.
static func spend(elements: float) -> bool:
	if elements >= Effort.STEP and Effort.meter:
		Effort.meter.call(int(elements))
	return not Slot.error


## A copy of a game's own data, as a script value.
static func imported(value: Variant, depth: int) -> Variant:
	if depth > MAX_NESTING:
		return fail("a value is nested more than %d deep" % MAX_NESTING)
	if value is Dictionary:
		var members := {}
		for key: Variant in value:
			members[str(key)] = null if Slot.error else imported(value[key], depth + 1)
		return members
	if typeof(value) >= TYPE_ARRAY:
		var items := []
		for item: Variant in value:
			items.append(null if Slot.error else imported(item, depth + 1))
		return items
	if is_absent(value) or is_integer(value) or value is float:
		return value
	if value is String or value is StringName:
		return str(value)
	return fail("a variable holds only numbers, text, booleans, arrays and dictionaries")


static func is_object(value: Variant) -> bool:
	return value is Array or value is Dictionary


static func is_absent(value: Variant) -> bool:
	return value == null or is_same(value, NULL)


## Python counts a bool as an int.
static func is_integer(value: Variant) -> bool:
	return value is int or value is bool


static func is_negative(number: float) -> bool:
	return number < 0 or (number == 0 and 1.0 / number < 0)


## Whether a string or array may be so long, and nothing has failed.
static func check_length(length: int) -> bool:
	if length > MAX_LENGTH:
		fail("a string or array would be longer than %d" % MAX_LENGTH)
	return not Slot.error


static func join_text(left: String, right: String) -> String:
	return left + right if check_length(left.length() + right.length()) else ""


static func digest(kind: HashingContext.HashType, bytes: PackedByteArray) -> String:
	var hasher := HashingContext.new()
	hasher.start(kind)
	if bytes:
		hasher.update(bytes)
	return hasher.finish().hex_encode()


static func strip(text: String) -> String:
	return text.lstrip(BLANKS).rstrip(BLANKS)


static func wrap32(number: int) -> int:
	return ((number + (1 << 31)) & 0xFFFFFFFF) - (1 << 31)


## Godot refuses to shift a negative number.
static func shift_right(number: int, count: int) -> int:
	return number >> count if number >= 0 else ~(~number >> count)


## Give a JavaScript number its one representation.
static func normal(number: float) -> Variant:
	if absf(number) <= MAX_SAFE_INTEGER and number == floorf(number):
		if number != 0 or not is_negative(number):
			return int(number)
	return number


## Godot reads every JSON number as a float.
static func normal_members(record: Dictionary) -> Dictionary:
	for name: String in record:
		if record[name] is float:
			record[name] = normal(record[name])
		elif record[name] is Dictionary:
			normal_members(record[name])
	return record


static func js_truth(value: Variant) -> bool:
	if value is float:
		return value != 0 and not is_nan(value)
	return is_object(value) or (value and not is_same(value, NULL))


static func js_number(value: Variant) -> float:
	if value is int or value is float or value is bool:
		return float(value)
	if is_same(value, NULL):
		return 0.0
	var text := strip(js_text(value))
	return _numerals().call("js_text_number", text) if text else 0.0


static func js_int32(value: Variant) -> int:
	var number := js_number(value)
	return wrap32(int(fmod(number, 1 << 32))) if is_finite(number) else 0


static func js_text(value: Variant) -> String:
	match typeof(value):
		TYPE_STRING:
			return value
		TYPE_BOOL, TYPE_INT:
			return str(value)
		TYPE_FLOAT:
			return _numerals().call("js_real_text", value)
		TYPE_ARRAY:
			return js_join(value, ",", [])
		TYPE_NIL:
			return "undefined"
	return "null" if is_same(value, NULL) else "[object Object]"


## `outer` holds the arrays being joined around this one; one inside itself prints nothing.
static func js_join(items: Array, separator: String, outer: Array) -> String:
	if outer.size() >= MAX_NESTING or is_among(items, outer):
		return ""
	if not spend(Effort.STEP + items.size() * Effort.STEP / 4.0):
		return ""
	var parts := PackedStringArray()
	var length := 0
	for item: Variant in items:
		if item is Array:
			parts.append(js_join(item, ",", outer + [items]))
		else:
			parts.append("" if is_absent(item) else js_text(item))
		length += parts[-1].length() + separator.length()
		if not check_length(length):
			return ""
	spend(length / Effort.CHARACTERS_AN_ELEMENT)
	return separator.join(parts)


## By identity: Godot's `in` compares contents.
static func is_among(value: Variant, others: Array) -> bool:
	for other: Variant in others:
		if is_same(value, other):
			return true
	return false


static func tjs_truth(value: Variant) -> bool:
	return tjs_integer(value) != 0 if value is String else js_truth(value)


static func tjs_number(value: Variant) -> Variant:
	match typeof(value):
		TYPE_INT, TYPE_FLOAT:
			return value
		TYPE_BOOL:
			return int(value)
		TYPE_STRING:
			return _numerals().call("tjs_text_number", value)
	if value != null:
		fail("an array, dictionary or null is not a number")
	return 0


## A real that no integer can hold becomes 0.
static func tjs_integer(value: Variant) -> int:
	var number: Variant = tjs_number(value)
	return (
		int(number) if number is int or (number >= -_INT64_BOUND and number < _INT64_BOUND) else 0
	)


static func tjs_text(value: Variant) -> String:
	if value is String:
		return value
	if is_integer(value):
		return str(int(value))
	if value is float:
		return _numerals().call("tjs_real_text", value)
	return "" if value == null else "(object)"


## The kagpy dialect prints as JavaScript does, but an unset variable as nothing.
static func kag_text(value: Variant) -> String:
	return "" if value == null else js_text(value)


static func _numerals() -> GDScript:
	return Lazy.script("numerals.gd")
