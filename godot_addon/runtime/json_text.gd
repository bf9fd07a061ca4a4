## Writes values as JSON in a way that both runtimes can match byte for byte, and reads JSON.

const Patterns := preload("patterns.gd")
const Values := preload("values.gd")

## The number of parts tells how far on a value is, so a long string is followed by empty ones.
const _LONG_TEXT := 256
const _CHARACTERS_A_PART := 16.0
## So is an array or dictionary, as it is looked for in each one around it.
const _PARTS_A_LEVEL := 2


## NaN and the infinities are strings. A value in itself, too deep or too far on is null.
static func json_text(value: Variant) -> String:
	var parts := PackedStringArray()
	_write(value, parts, [])
	return "".join(parts)


## Godot's own writer, for what is plain data already, with its invalid escapes mended.
static func plain_json(data: Dictionary) -> String:
	var text := JSON.stringify(data, "", false, true)
	if "\\v" in text:
		text = text.replace("\\\\", "\\u005c").replace("\\v", "\\u000b")
	return _without_controls(text)


## The members of a JSON object, or none if the bytes are anything else.
static func parse_object(bytes: PackedByteArray) -> Dictionary:
	# Godot logs bad UTF-8 and odd escapes as errors of its own, and offers no way to ask first.
	var printing := Engine.print_error_messages
	Engine.print_error_messages = false
	var text := bytes.get_string_from_utf8()
	var json := JSON.new()
	var parsed := json.parse(text) == OK and json.data is Dictionary
	Engine.print_error_messages = printing
	if "\ufffd" in text and bytes.slice(-text.to_utf8_buffer().size()) != text.to_utf8_buffer():
		return {}
	return json.data if parsed else {}


static func _quoted(text: String) -> String:
	text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
	return '"' + _without_controls(text) + '"'


static func _without_controls(text: String) -> String:
	var found := Patterns.control.search(text)
	while found:
		text = text.replace(found.get_string(), "\\u%04x" % found.get_string().unicode_at(0))
		found = Patterns.control.search(text)
	return text


static func _write(value: Variant, parts: PackedStringArray, outer: Array) -> void:
	if value is String and len(value) >= _LONG_TEXT:
		var is_too_far := parts.size() > Values.MAX_LENGTH
		parts.append("null" if is_too_far else _quoted(str(value)))
		parts.resize(parts.size() + (0 if is_too_far else floori(len(value) / _CHARACTERS_A_PART)))
	elif value is String or (value is float and not is_finite(value)):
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
	parts.resize(parts.size() + outer.size() * _PARTS_A_LEVEL)
	parts.append("{" if keyed else "[")
	for member: Variant in value:
		parts.append(comma + _quoted(str(member)) + ":" if keyed else comma)
		_write(value[member] if keyed else member, parts, outer)
		comma = ","
	parts.append("}" if keyed else "]")
