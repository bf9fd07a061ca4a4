## Exact conversion between doubles and decimal digits, which Godot's own is not.

const _LIMB := 1_000_000_000
const _HIDDEN_BIT := 1 << 52
const _INFINITY_BITS := 0x7FF << 52
## A double tells apart all numbers of this many digits, and holds powers of ten up to the next.
const _SAFE_DIGITS := 15
const _EXACT_POWER := 22


## Digits with the place of their point: ("25", 1) is 2.5, and ("25", -1) is 0.025.
class Digits:
	var text: String
	var point: int

	## The number is the integer `whole` times ten to the `exponent`.
	func _init(whole: String, exponent: int) -> void:
		text = whole.lstrip("0")
		point = text.length() + exponent
		text = text.rstrip("0")

	func is_below(other: Digits) -> bool:
		return point < other.point if point != other.point else text < other.text


## The double nearest to a well-formed decimal literal, such as `-1.5e3` or `.5`.
static func parse_real(text: String) -> float:
	var direction := -1.0 if text.begins_with("-") else 1.0
	if text.ends_with("Infinity"):
		return direction * INF
	var parts := text.lstrip("+-").to_lower().split("e")
	var exponent := 0
	if parts.size() > 1:
		exponent = parts[1].lstrip("+-0").left(10).to_int() * (-1 if parts[1][0] == "-" else 1)
	if "." in parts[0]:
		exponent -= parts[0].get_slice(".", 1).length()
	return direction * _nearest(Digits.new(parts[0].replace(".", ""), exponent))


## The fewest digits that read back as this positive, finite number.
static func shortest_digits(number: float) -> Digits:
	var short := _short_digits(number)
	if short:
		return short
	var bits := _bits_of(number)
	var exact := _exact_digits(bits, 0)
	var low := _exact_digits(bits - 1, 1)
	var high := _exact_digits(bits, 1)
	for count in range(1, 17):
		# Just above a power of two, doubles are further apart than just below it.
		for digits: Digits in [_rounded(exact, count), _cut(exact, count, true)]:
			if not _rounds_below(digits, low, bits - 1) and _rounds_below(digits, high, bits):
				return digits
	return _rounded(exact, 17)


## A positive, finite number rounded to so many digits, halves to even.
static func rounded_digits(number: float, count: int) -> Digits:
	var short := _short_digits(number) if count == _SAFE_DIGITS else null
	return short if short else _rounded(_exact_digits(_bits_of(number), 0), count)


## A number from 0 to 1e21 with 0 to 20 decimal places, halves upward.
static func fixed_text(number: float, places: int) -> String:
	var exact := _exact_digits(_bits_of(number), 0)
	var count := exact.point + places
	var scaled := ""
	if number > 0 and count >= 0:
		var digits := _cut(exact, count, exact.text.substr(count) >= "5")
		scaled = digits.text.rpad(digits.point + places, "0") if digits.text else ""
	scaled = scaled.lpad(places + 1, "0")
	return scaled.insert(scaled.length() - places, ".") if places else scaled


## Keep the first `count` digits.
static func _cut(digits: Digits, count: int, upward: bool) -> Digits:
	if count >= digits.text.length():
		return digits
	var kept := "0" + digits.text.left(count)
	if upward:
		var head := kept.rstrip("9")
		kept = (head.left(-1) + str(head.right(1).to_int() + 1)).rpad(kept.length(), "0")
	return Digits.new(kept, digits.point - count)


static func _rounded(digits: Digits, count: int) -> Digits:
	var rest := digits.text.substr(count)
	var is_odd := digits.text.substr(count - 1, 1).to_int() % 2 == 1
	return _cut(digits, count, rest > "5" or (rest == "5" and is_odd))


static func _nearest(digits: Digits) -> float:
	if not digits.text or digits.point < -324:
		return 0.0
	if digits.point > 310:
		return INF
	var head := digits.text.left(18)
	var exponent := digits.point - head.length()
	if digits.text.length() <= _SAFE_DIGITS and absi(exponent) <= _EXACT_POWER:
		var power := _power_of_ten(absi(exponent))
		return head.to_int() * power if exponent >= 0 else head.to_int() / power
	# A guess is a few doubles off at most. Walk from it until the digits lie between the halfways.
	var bits := _bits_of(head.to_int() * pow(5.0, exponent) * pow(2.0, exponent))
	while bits > 0 and _rounds_below(digits, _exact_digits(bits - 1, 1), bits - 1):
		bits -= 1
	while bits < _INFINITY_BITS and not _rounds_below(digits, _exact_digits(bits, 1), bits):
		bits += 1
	return PackedInt64Array([bits]).to_byte_array().decode_double(0)


## Whether the digits round to the double `bits` or less, given the halfway point above it.
static func _rounds_below(digits: Digits, halfway: Digits, bits: int) -> bool:
	return not halfway.is_below(digits) if bits % 2 == 0 else digits.is_below(halfway)


## The fast path: null unless 15 digits or fewer read back as the number.
static func _short_digits(number: float) -> Digits:
	var power := 1.0
	for places in _EXACT_POWER + 1:
		var scaled := roundf(number * power)
		if scaled >= 1e15:
			break
		if scaled / power == number:
			return Digits.new(str(int(scaled)), -places)
		power *= 10.0
	return null


## Every digit of a double or, when `halves` is 1, of the point halfway to the next.
static func _exact_digits(bits: int, halves: int) -> Digits:
	var biased := bits >> 52
	var mantissa := (bits % _HIDDEN_BIT + (_HIDDEN_BIT if biased else 0)) * 2 + halves
	var exponent := maxi(biased, 1) - 1076
	var limbs: Array[int] = [1]
	_multiply(limbs, 0, mantissa)
	# To halve is to multiply by five and move the point.
	for done in range(0, absi(exponent), 13):
		_multiply(limbs, (2 if exponent > 0 else 5) ** mini(13, absi(exponent) - done), 0)
	var whole := ""
	for limb in limbs:
		whole = str(limb).lpad(9, "0") + whole
	return Digits.new(whole, mini(exponent, 0))


## Multiply a big number, whose lowest limb comes first, and add `carry`.
static func _multiply(limbs: Array[int], factor: int, carry: int) -> void:
	var index := 0
	while index < limbs.size() or carry:
		if index == limbs.size():
			limbs.append(0)
		carry += limbs[index] * factor
		limbs[index] = carry % _LIMB
		carry /= _LIMB
		index += 1


static func _power_of_ten(exponent: int) -> float:
	var power := 1.0
	for _place in exponent:
		power *= 10.0
	return power


static func _bits_of(number: float) -> int:
	return PackedFloat64Array([number]).to_byte_array().decode_s64(0)
