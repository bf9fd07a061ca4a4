## Reads a stage record's fields. A field may be absent, or hold a word such as `auto` or `none`.

const _FARTHEST := 10_000_000.0


static func has_number(record: Dictionary, field: String) -> bool:
	var value: Variant = record.get(field)
	return value is int or (value is float and is_finite(value))


static func number(record: Dictionary, field: String, omitted := 0.0) -> float:
	return clampf(record[field], -_FARTHEST, _FARTHEST) if has_number(record, field) else omitted


static func point(record: Dictionary, x: String, y: String, omitted := Vector2.ZERO) -> Vector2:
	return Vector2(number(record, x, omitted.x), number(record, y, omitted.y))


static func text(record: Dictionary, field: String) -> String:
	var value: Variant = record.get(field)
	return "" if value == null else str(value)


static func flag(record: Dictionary, field: String) -> bool:
	return true if record.get(field) else false


static func color(record: Dictionary, field: String, omitted := Color.TRANSPARENT) -> Color:
	return Color.from_string(text(record, field).trim_prefix("0x"), omitted)


## An opacity of 0 to 255, as 0 to 1.
static func alpha(record: Dictionary, field := "opacity", omitted := 255.0) -> float:
	return clampf(number(record, field, omitted) / 255, 0, 1)


## The `width` and `height`. With only one of them, the other keeps the natural shape.
static func size(record: Dictionary, natural: Vector2) -> Vector2:
	var given := point(record, "width", "height")
	if given.x > 0 and given.y > 0:
		return given
	if given.x > 0 and natural.x > 0:
		return natural * given.x / natural.x
	return natural * given.y / natural.y if given.y > 0 and natural.y > 0 else natural
