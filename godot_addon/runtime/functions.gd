## The built-in functions that change nothing. The compiler fills in omitted arguments.

const Numerals := preload("numerals.gd")
const Patterns := preload("patterns.gd")
const Values := preload("values.gd")

const _NAMED_COLORS := {
	"black": "000000",
	"white": "ffffff",
	"gray": "808080",
	"grey": "808080",
	"silver": "c0c0c0",
	"red": "ff0000",
	"green": "008000",
	"blue": "0000ff",
	"yellow": "ffff00",
	"orange": "ffa500",
	"purple": "800080",
	"pink": "ffc0cb",
	"brown": "a52a2a",
	"gold": "ffd700",
	"cyan": "00ffff",
	"aqua": "00ffff",
	"lime": "00ff00",
	"magenta": "ff00ff",
	"navy": "000080",
	"skyblue": "87ceeb",
}
const _FLAGS := {"true": true, "1": true, "false": false, "0": false}
const _ENTITIES := {"&nbsp;": "\u00a0", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}
const _WIDEN: Array[Vector3i] = [Vector3i(0x21, 0x7E, 0xFEE0), Vector3i(0x20, 0x20, 0x2FE0)]
const _NARROW: Array[Vector3i] = [Vector3i(0xFF01, 0xFF5E, -0xFEE0)]


static func apply(opcode: String, a: Variant, b: Variant) -> Variant:
	match opcode:
		"not":
			return not Values.js_truth(a)
		"filled":
			return null if is_same(a, "") else a
		"to_integer":
			return to_integer(a)
		"to_real":
			return to_real(a)
		"to_flag":
			return to_flag(a)
		"to_color":
			return to_color(a)
		"to_layer":
			return to_layer(a)
		"to_plain":
			return to_plain(a)
		"to_label":
			return Values.js_text(a).trim_prefix("*")
		"floor":
			return Values.normal(floorf(Values.js_number(a)))
		"ceil":
			return Values.normal(ceilf(Values.js_number(a)))
		"trunc":
			var number := Values.js_number(a)
			return Values.normal(ceilf(number) if number < 0 else floorf(number))
		"round":
			var number := Values.js_number(a)
			return Values.normal(
				ceilf(number) if number - floorf(number) >= 0.5 else floorf(number)
			)
		"abs":
			return Values.normal(absf(Values.js_number(a)))
		"max":
			return _extreme(1, elements(a))
		"min":
			return _extreme(-1, elements(a))
		"sqrt":
			return Values.normal(sqrt(Values.js_number(a)))
		"parse_int":
			return parse_int(a, b)
		"parse_float":
			return parse_float(a)
		"is_nan":
			return is_nan(Values.js_number(a))
		"is_array":
			return a is Array
		"character":
			return character(a)
		"widen":
			return shift_codes(Values.js_text(a), _WIDEN)
		"narrow":
			return shift_codes(Values.js_text(a), _NARROW)
		"keys":
			return keys(a)
		"elements":
			return elements(a)
	return Values.unknown("opcode", opcode)


static func parse_int(value: Variant, base: Variant) -> Variant:
	var text := lower_ascii(Values.strip(Values.js_text(value)))
	var radix := Values.js_int32(base)
	Values.spend(text.length())
	var direction := -1 if text.begins_with("-") else 1
	text = text.trim_prefix("-" if direction < 0 else "+")
	if (radix == 0 or radix == 16) and text.begins_with("0x"):
		text = text.substr(2)
		radix = 16
	radix = radix if radix else 10
	var digits := text.left(text.length() - text.lstrip(Numerals.DIGITS.left(radix)).length())
	if radix < 2 or radix > 36 or not digits:
		return NAN
	var size := Numerals.parse_real(digits) if radix == 10 else Numerals.digits_value(digits, radix)
	return Values.normal(direction * size)


static func parse_float(value: Variant) -> Variant:
	var literal := Numerals.leading_decimal(Values.strip(Values.js_text(value)))
	return Values.normal(Numerals.parse_real(literal) if literal else NAN)


## Move the characters of each range, `x` to `y`, by its offset `z`.
static func shift_codes(text: String, ranges: Array[Vector3i]) -> String:
	if not Values.spend(text.length()):
		return ""
	var codes := text.to_utf32_buffer().to_int32_array()
	for index in codes.size():
		var code := codes[index]
		for span in ranges:
			if code >= span.x and code <= span.y:
				codes[index] = code + span.z
	# Godot takes a first U+FEFF or U+FFFE for a byte order mark.
	return (PackedInt32Array([0x20]) + codes).to_byte_array().get_string_from_utf32().substr(1)


static func lower_ascii(text: String) -> String:
	if text.to_lower() != text:
		for letter in Numerals.DIGITS.substr(10):
			text = text.replace(letter.to_upper(), letter)
	return text


## Godot's strings cannot hold NUL or half of a surrogate pair.
static func character(value: Variant) -> String:
	var code := Values.js_int32(value)
	var valid := (code > 0 and code < 0xD800) or (code > 0xDFFF and code < 0x110000)
	return String.chr(code if valid else 0xFFFD)


static func keys(value: Variant) -> Array:
	if value is Dictionary:
		var members: Dictionary = value
		return members.keys()
	return range(len(value)).map(Values.js_text) if value is Array or value is String else []


static func elements(value: Variant) -> Array:
	var items := []
	if Values.is_object(value) or value is String:
		for member: Variant in value:
			items.append(value[member] if value is Dictionary else member)
	return items


## This and the other `to_` functions convert an attribute; null means that it is unusable.
static func to_integer(value: Variant) -> Variant:
	var number := Values.js_number(parse_int(value, null) if value is String else value)
	if absf(number) <= Values.MAX_INT32:
		return int(number)
	return null


## Four decimal places are plenty for the stage, and survive any JSON parser.
static func to_real(value: Variant) -> Variant:
	var number: float = parse_float(value)
	return Values.normal(floorf(number * 1e4 + 0.5) / 1e4) if absf(number) < 1e5 else null


static func to_flag(value: Variant) -> Variant:
	return _FLAGS.get(lower_ascii(Values.js_text(value)))


## Yield `#rrggbb`, or one of the words `default` and `none`.
static func to_color(value: Variant) -> Variant:
	if Values.is_integer(value):
		return "#%06x" % (int(value) & 0xFFFFFF)
	var text := lower_ascii(Values.js_text(value))
	if text == "default" or text == "none":
		return text
	if text in _NAMED_COLORS:
		return "#" + _NAMED_COLORS[text]
	if Patterns.short_color.search(text):
		return Patterns.short_color.sub(text, "#$1$1$2$2$3$3")
	var found := Patterns.color.search(text)
	if found:
		return "#" + found.get_string(1).lpad(6, "0").right(6)
	return null


static func to_layer(value: Variant) -> Variant:
	var text := lower_ascii(Values.js_text(value))
	if Patterns.layer.search(text):
		return text
	return null


static func _extreme(direction: int, values: Array) -> Variant:
	var best := -direction * INF
	for value: Variant in values:
		var number := Values.js_number(value)
		if is_nan(number):
			return number
		var better_zero := number == best and Values.is_negative(number) == (direction < 0)
		if direction * number > direction * best or better_zero:
			best = number
	return Values.normal(best)


static func without_markup(html: String) -> String:
	return Patterns.markup.sub(Patterns.line_break.sub(html, "\n", true), "", true)


## TyranoScript reads a caption as HTML.
static func to_plain(value: Variant) -> String:
	var text := without_markup(Values.js_text(value))
	for entity: String in _ENTITIES:
		var meaning: String = _ENTITIES[entity]
		text = text.replace(entity, meaning)
	return text
