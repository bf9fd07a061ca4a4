## Reads a stage record's fields. A field may be absent, or hold a word such as `auto` or `none`.

const _FARTHEST := 10_000_000.0


static func has_number(of: Dictionary, field: String) -> bool:
	var value: Variant = of.get(field)
	return value is int or (value is float and is_finite(value))


static func number(of: Dictionary, field: String, omitted := 0.0) -> float:
	return clampf(of[field], -_FARTHEST, _FARTHEST) if has_number(of, field) else omitted


static func point(of: Dictionary, x: String, y: String, omitted := Vector2.ZERO) -> Vector2:
	return Vector2(number(of, x, omitted.x), number(of, y, omitted.y))


static func text(of: Dictionary, field: String) -> String:
	var value: Variant = of.get(field)
	return "" if value == null else str(value)


static func record(of: Dictionary, field: String) -> Dictionary:
	var value: Variant = of.get(field)
	return value if value is Dictionary else {}


static func records(of: Dictionary, field: String) -> Array:
	var values: Array = of[field] if of.get(field) is Array else []
	return values.filter(func(value: Variant) -> bool: return value is Dictionary)


static func flag(of: Dictionary, field: String) -> bool:
	return true if of.get(field) else false


static func color(of: Dictionary, field: String, omitted := Color.TRANSPARENT) -> Color:
	return Color.from_string(text(of, field).trim_prefix("0x"), omitted)


## An opacity of 0 to 255, as 0 to 1.
static func alpha(of: Dictionary, field := "opacity", omitted := 255.0) -> float:
	return clampf(number(of, field, omitted) / 255, 0, 1)


## The `width` and `height`. With only one of them, the other keeps the natural shape.
static func size(of: Dictionary, natural: Vector2) -> Vector2:
	var given := point(of, "width", "height")
	if given.x > 0 and given.y > 0:
		return given
	if given.x > 0 and natural.x > 0:
		return natural * given.x / natural.x
	return natural * given.y / natural.y if given.y > 0 and natural.y > 0 else natural
