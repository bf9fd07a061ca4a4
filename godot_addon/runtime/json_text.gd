## Writes values as JSON in a way that both runtimes can match byte for byte.

const Patterns := preload("patterns.gd")
const Values := preload("values.gd")


## NaN and the infinities are strings. A value in itself, too deep or too far on is null.
static func json_text(value: Variant) -> String:
	var parts := PackedStringArray()
	_write(value, parts, [])
	return "".join(parts)


static func _quoted(text: String) -> String:
	text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
	var found := Patterns.control.search(text)
	while found:
		text = text.replace(found.get_string(), "\\u%04x" % found.get_string().unicode_at(0))
		found = Patterns.control.search(text)
	return '"' + text + '"'


static func _write(value: Variant, parts: PackedStringArray, outer: Array) -> void:
	if value is String or (value is float and not is_finite(value)):
		parts.append(_quoted(Values.js_text(value)))
	elif not Values.is_object(value):
		parts.append("null" if value == null else Values.js_text(value))
	elif (
		outer.size() >= Values.MAX_NESTING
		or parts.size() > Values.MAX_LENGTH
		or Values.is_among(value, outer)
	):
		parts.append("null")
	else:
		_write_members(value, parts, outer + [value])


static func _write_members(value: Variant, parts: PackedStringArray, outer: Array) -> void:
	var keyed := value is Dictionary
	var comma := ""
	parts.append("{" if keyed else "[")
	for member: Variant in value:
		parts.append(comma + _quoted(str(member)) + ":" if keyed else comma)
		_write(value[member] if keyed else member, parts, outer)
		comma = ","
	parts.append("}" if keyed else "]")
