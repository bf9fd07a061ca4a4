## TJS2's operators, and the kagpy dialect's 32-bit form of three of them.
##
## Comparisons yield a bool, which the compiler turns into 1 or 0 where TJS2 would show it.
## Godot's ints wrap at 64 bits, as TJS2's do.

const Values := preload("values.gd")


static func apply(opcode: String, a: Variant, b: Variant) -> Variant:
	match opcode:
		"kag_add":
			return kag_add(a, b)
		"kag_sub":
			return kag_sub(a, b)
		"kag_mul":
			return _in_range(OP_MULTIPLY, a, b)
		"kag_text":
			return Values.kag_text(a)
		"tjs_text":
			return Values.tjs_text(a)
		"tjs_truth":
			return Values.tjs_truth(a)
		"tjs_get":
			return tjs_get(a, b)
		"tjs_eq":
			return tjs_eq(a, b)
		"tjs_same":
			return tjs_typeof(a) == tjs_typeof(b) and tjs_eq(a, b)
		"tjs_lt":
			return tjs_lt(a, b)
		"tjs_le":
			return tjs_le(a, b)
		"tjs_gt":
			return tjs_lt(b, a)
		"tjs_ge":
			return tjs_le(b, a)
		"tjs_add":
			return tjs_add(a, b)
		"tjs_sub":
			return Values.tjs_number(a) - Values.tjs_number(b)
		"tjs_mul":
			return Values.tjs_number(a) * Values.tjs_number(b)
		"tjs_div":
			return float(Values.tjs_number(a)) / float(Values.tjs_number(b))
		"tjs_idiv":
			return _divide_integers(a, b)[0]
		"tjs_mod":
			return _divide_integers(a, b)[1]
		"tjs_neg":
			return -Values.tjs_number(a)
		"tjs_and":
			return Values.tjs_integer(a) & Values.tjs_integer(b)
		"tjs_or":
			return Values.tjs_integer(a) | Values.tjs_integer(b)
		"tjs_xor":
			return Values.tjs_integer(a) ^ Values.tjs_integer(b)
		"tjs_shl":
			return Values.tjs_integer(a) * (1 << (Values.tjs_integer(b) & 63))
		"tjs_shr":
			return Values.shift_right(Values.tjs_integer(a), Values.tjs_integer(b) & 63)
		"tjs_ushr":
			return _shift_unsigned(Values.tjs_integer(a), Values.tjs_integer(b) & 63)
		"tjs_typeof":
			return tjs_typeof(a)
		"tjs_number":
			return Values.tjs_number(a)
		"tjs_integer":
			return Values.tjs_integer(a)
		"tjs_real":
			return float(Values.tjs_number(a))
	return Values.unknown("opcode", opcode)


static func tjs_add(left: Variant, right: Variant) -> Variant:
	if left is String or right is String:
		return Values.join_text(Values.tjs_text(left), Values.tjs_text(right))
	if left == null and right == null:
		return 0.0
	return Values.tjs_number(left) + Values.tjs_number(right)


static func kag_add(left: Variant, right: Variant) -> Variant:
	if left is String or right is String:
		return Values.join_text(Values.kag_text(left), Values.kag_text(right))
	return _in_range(OP_ADD, left, right)


static func kag_sub(left: Variant, right: Variant) -> Variant:
	return _in_range(OP_SUBTRACT, left, right)


static func tjs_typeof(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL:
			return "void"
		TYPE_BOOL, TYPE_INT:
			return "Integer"
		TYPE_FLOAT:
			return "Real"
	return "String" if value is String else "Object"


static func tjs_eq(left: Variant, right: Variant) -> bool:
	if tjs_typeof(left) == "Object" or tjs_typeof(right) == "Object":
		return is_same(left, right)
	if left is String or right is String:
		return Values.tjs_text(left) == Values.tjs_text(right)
	return Values.tjs_number(left) == Values.tjs_number(right)


static func tjs_lt(left: Variant, right: Variant) -> bool:
	if left is String and right is String:
		return left < right
	return Values.tjs_number(left) < Values.tjs_number(right)


static func tjs_le(left: Variant, right: Variant) -> bool:
	if left is String and right is String:
		return left <= right
	return Values.tjs_number(left) <= Values.tjs_number(right)


## The array position that a key names, or -1. A negative key counts from the end.
static func tjs_index(key: Variant, length: int) -> int:
	if key is String and not (key >= "0" and key < ":"):
		return -1
	var index := Values.tjs_integer(key)
	return maxi(index + length, -1) if index < 0 else index


static func tjs_get(holder: Variant, key: Variant) -> Variant:
	if holder is Dictionary:
		var members: Dictionary = holder
		return members.get(tjs_key(key))
	if not (holder is String or holder is Array):
		return Values.fail("cannot read `%s` of a value that has no members" % tjs_key(key))
	if tjs_key(key) in ["length", "count"]:
		return len(holder)
	var index := tjs_index(key, len(holder))
	if index >= 0 and index < len(holder):
		return holder[index]
	if holder is String:
		return ""
	return null


static func tjs_key(key: Variant) -> String:
	return str(Values.tjs_integer(key)) if key is float else Values.tjs_text(key)


## Integers have VNLE's range, so that a typed effect and an expression agree.
static func _in_range(operator: Variant.Operator, left: Variant, right: Variant) -> Variant:
	left = Values.tjs_number(left)
	right = Values.tjs_number(right)
	var a: float = left
	var b: float = right
	var result := a + b if operator == OP_ADD else a - b if operator == OP_SUBTRACT else a * b
	if left is float or right is float:
		return result
	if result < -Values.MAX_INT32 - 1 or result > Values.MAX_INT32:
		return Values.fail("an integer would leave the range -2147483648 to 2147483647")
	return int(result)


## The quotient and the remainder.
static func _divide_integers(left: Variant, right: Variant) -> Array[int]:
	var a := Values.tjs_integer(left)
	var b := Values.tjs_integer(right)
	if b == 0:
		Values.fail("division by zero")
		return [0, 0]
	if b == -1:  # The lowest int divided by -1 stops some processors.
		return [-a, 0]
	@warning_ignore("integer_division")
	return [a / b, a % b]


static func _shift_unsigned(number: int, count: int) -> int:
	return Values.shift_right(number, count) & ((1 << (64 - count)) - 1) if count else number
