## JavaScript's operators. The compiler names them by the opcodes in `apply`.

const Values := preload("values.gd")


static func apply(opcode: String, a: Variant, b: Variant) -> Variant:
	match opcode:
		"js_get":
			return js_get(a, b)
		"js_text":
			return Values.js_text(a)
		"js_eq":
			return js_eq(a, b)
		"js_same":
			return js_same(a, b)
		"js_lt":
			return js_lt(a, b)
		"js_le":
			return js_le(a, b)
		"js_gt":
			return js_lt(b, a)
		"js_ge":
			return js_le(b, a)
		"js_add":
			return js_add(a, b)
		"js_sub":
			return Values.normal(Values.js_number(a) - Values.js_number(b))
		"js_mul":
			return Values.normal(Values.js_number(a) * Values.js_number(b))
		"js_div":
			return Values.normal(Values.js_number(a) / Values.js_number(b))
		"js_mod":
			return Values.normal(fmod(Values.js_number(a), Values.js_number(b)))
		"js_pow":
			return js_pow(a, b)
		"js_neg":
			return Values.normal(-Values.js_number(a))
		"js_and":
			return Values.js_int32(a) & Values.js_int32(b)
		"js_or":
			return Values.js_int32(a) | Values.js_int32(b)
		"js_xor":
			return Values.js_int32(a) ^ Values.js_int32(b)
		"js_shl":
			return Values.wrap32(Values.js_int32(a) * (1 << (Values.js_int32(b) & 31)))
		"js_shr":
			return Values.shift_right(Values.js_int32(a), Values.js_int32(b) & 31)
		"js_ushr":
			return (Values.js_int32(a) & 0xFFFFFFFF) >> (Values.js_int32(b) & 31)
		"js_typeof":
			return js_typeof(a)
		"js_number":
			return Values.normal(Values.js_number(a))
		"js_truth":
			return Values.js_truth(a)
	return Values.unknown("opcode", opcode)


static func js_add(left: Variant, right: Variant) -> Variant:
	left = _primitive(left)
	right = _primitive(right)
	if left is String or right is String:
		return Values.join_text(Values.js_text(left), Values.js_text(right))
	return Values.normal(Values.js_number(left) + Values.js_number(right))


static func js_pow(left: Variant, right: Variant) -> Variant:
	var base := Values.js_number(left)
	var power := Values.js_number(right)
	if is_nan(power) or (absf(base) == 1 and is_inf(power)):
		return NAN
	return Values.normal(pow(base, power))


static func js_typeof(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL:
			return "undefined"
		TYPE_BOOL:
			return "boolean"
		TYPE_INT, TYPE_FLOAT:
			return "number"
	return "string" if value is String else "object"


static func js_same(left: Variant, right: Variant) -> bool:
	if (left is int or left is float) and (right is int or right is float):
		return float(left) == float(right)
	return is_same(left, right)


static func js_eq(left: Variant, right: Variant) -> bool:
	if Values.is_absent(left) or Values.is_absent(right):
		return Values.is_absent(left) and Values.is_absent(right)
	if js_typeof(left) == js_typeof(right):
		return js_same(left, right)
	var pair := _ordered(left, right)
	return pair[0] == pair[1]


static func js_lt(left: Variant, right: Variant) -> bool:
	var pair := _ordered(left, right)
	return pair[0] < pair[1]


static func js_le(left: Variant, right: Variant) -> bool:
	var pair := _ordered(left, right)
	return pair[0] <= pair[1]


## The array position that a key names, or -1.
static func js_index(key: Variant) -> int:
	var text := Values.js_text(key)
	var plain := text.length() < 10 and text == str(text.to_int())
	return maxi(text.to_int(), -1) if plain else -1


static func js_get(holder: Variant, key: Variant) -> Variant:
	if holder is Dictionary:
		var members: Dictionary = holder
		return members.get(Values.js_text(key))
	if Values.is_absent(holder):
		return Values.fail("cannot read `%s` of %s" % [Values.js_text(key), Values.js_text(holder)])
	if not (holder is String or holder is Array):
		return null
	if Values.js_text(key) == "length":
		return len(holder)
	var index := js_index(key)
	return holder[index] if index >= 0 and index < len(holder) else null


static func _primitive(value: Variant) -> Variant:
	return Values.js_text(value) if Values.is_object(value) else value


static func _ordered(left: Variant, right: Variant) -> Array:
	left = _primitive(left)
	right = _primitive(right)
	if left is String and right is String:
		return [left, right]
	return [Values.js_number(left), Values.js_number(right)]
