## Numbers as each set of operators reads them from text, and writes them.

const Decimals := preload("decimals.gd")
const Effort := preload("effort.gd")
const Patterns := preload("patterns.gd")
const Values := preload("values.gd")

const DIGITS := "0123456789abcdefghijklmnopqrstuvwxyz"

const _DIGITS_OF_INFINITY := 1025
const _TJS_WORDS := {"true": 1, "Infinity": INF, "NaN": NAN}
const _RADIXES := {"hex": 16, "bin": 2, "oct": 8, "dec": 10, "x": 16, "o": 8, "b": 2}


static func digits_value(digits: String, radix: int) -> float:
	var number := 0.0
	for digit in digits.lstrip("0").left(_DIGITS_OF_INFINITY):
		number = number * radix + DIGITS.findn(digit)
	return number


## Exact conversion to or from digits is slow, and more so far from 1.
static func spend_on_digits(number: float) -> float:
	if not (absf(number) < 1e15 and number == floorf(number)):
		Values.spend(
			4 * Effort.STEP if absf(number) > 1e-20 and absf(number) < 1e20 else 128 * Effort.STEP
		)
	return number


static func parse_real(text: String) -> float:
	return spend_on_digits(Decimals.parse_real(text))


## The decimal literal that a text starts with, or "".
static func leading_decimal(text: String) -> String:
	var found := Patterns.decimal.search(text)
	return found.get_string() if found else ""


static func js_text_number(text: String) -> float:
	if leading_decimal(text) == text:
		return parse_real(text)
	if Patterns.js_radix.search(text):
		return digits_value(text.substr(2), _RADIXES[text[1].to_lower()])
	return NAN


static func js_real_text(number: float) -> String:
	if is_nan(number):
		return "NaN"
	if number == 0:
		return "0"
	var minus := "-" if number < 0 else ""
	if is_inf(number):
		return minus + "Infinity"
	var digits := Decimals.shortest_digits(spend_on_digits(absf(number)))
	var plain := digits.point > -6 and digits.point <= 21
	return minus + _place_point(digits.text, digits.point, plain, 1)


static func tjs_text_number(text: String) -> Variant:
	var found := Patterns.tjs_number.search(text)
	if not found:
		return 0
	var direction := -1 if text.begins_with("-") else 1
	if found.get_string("word"):
		return direction * _TJS_WORDS[found.get_string("word")]
	if found.get_string("real"):
		return direction * parse_real(found.get_string("real"))
	var number := 0
	for kind: String in ["hex", "bin", "oct", "dec"]:
		# Digits before the last 64 only add multiples of 2**64, at which an int wraps.
		for digit in found.get_string(kind).right(64):
			number = number * _RADIXES[kind] + DIGITS.findn(digit)
	return direction * number


static func tjs_real_text(number: float) -> String:
	if is_nan(number):
		return "NaN"
	var negative := Values.is_negative(number)
	if number == 0 or is_inf(number):
		return ("-" if negative else "+") + ("Infinity" if number else "0.0")
	var digits := Decimals.rounded_digits(spend_on_digits(absf(number)), 15)
	var plain := digits.point > -4 and digits.point <= 15
	return ("-" if negative else "") + _place_point(digits.text, digits.point, plain, 2)


static func _place_point(digits: String, point: int, plain: bool, exponent_width: int) -> String:
	if not plain:
		var exponent := str(absi(point - 1)).lpad(exponent_width, "0")
		return _place_point(digits, 1, true, 0) + ("e-" if point < 1 else "e+") + exponent
	if point <= 0:
		return "0." + "0".repeat(-point) + digits
	return digits.rpad(point, "0") if point >= digits.length() else digits.insert(point, ".")
