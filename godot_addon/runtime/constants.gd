## Scalar values as expressions. Numbers that JSON cannot carry exactly travel as text.

const Values := preload("values.gd")

# Processors disagree on the sign of a NaN, and a save must be the same bytes everywhere.
const _NAN := "000000000000f87f"


static func constant(value: Variant) -> Variant:
	if value is float:
		var bits := PackedFloat64Array([value]).to_byte_array().hex_encode()
		return ["real", _NAN if is_nan(value) else bits]
	if value is int and value != Values.wrap32(value):
		return ["int", str(value)]
	return ["null"] as Variant if is_same(value, Values.NULL) else value


static func constant_value(form: Array) -> Variant:
	match form[0]:
		"int":
			return Values.tjs_integer(form[1])
		"real":
			return str(form[1]).hex_decode().decode_double(0)
	return Values.NULL
