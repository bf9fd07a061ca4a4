## The wrapping of a stored file: a first line of kind, version, length and SHA-256, then JSON.
##
## A function that fails says why through `Values.fail`, and returns something empty.

const JsonText := preload("json_text.gd")
const Patterns := preload("patterns.gd")
const Shapes := preload("shapes.gd")
const Values := preload("values.gd")

const SAVE := "save"
const SYSTEM := "system"
const READ := "read"
const VERSION := 1
const MAX_BYTES := 64 << 20
const DAMAGED := "it is damaged"
## The code of the failure for a file that a later version wrote.
const NEWER_FORMAT := "newer-format"

const _HEAD_BYTES := 128
const _EACH := Shapes.EACH
const _TEXT := TYPE_STRING
const _INT := TYPE_INT
const _MAYBE := Shapes.MAYBE
const _RUN := {
	"text": _TEXT, "style": {}, _MAYBE: {"ruby": _TEXT, "link": _INT, "at": {}, "graph": {}}
}
const _NAMES := {
	"name": _TEXT, "storage": _TEXT, "graphic": _TEXT, "strip": _TEXT, "text": _TEXT, "hint": _TEXT
}
const _ON_SCREEN := {
	"name": _TEXT,
	"storage": _TEXT,
	"graphic": _TEXT,
	"strip": _TEXT,
	"text": _TEXT,
	"hint": _TEXT,
	"attrs": {}
}
const _ITEM := {"kind": _TEXT, "id": _INT, _MAYBE: _NAMES}
const _LAYER := {
	"visible": TYPE_BOOL,
	"left": _INT,
	"top": _INT,
	"opacity": _INT,
	"items": [_ITEM],
	_MAYBE: {"font": {}}
}
const _FRAME := {"arguments": TYPE_ARRAY, "position": _TEXT}
const _CHANNEL := {"volume": _INT}
const _PART := {"id": _TEXT, "choices": {_EACH: {_MAYBE: _NAMES}}}
const _CHARACTER := {
	"name": _TEXT,
	"faces": {"default": _TEXT, _EACH: _TEXT},
	"parts": {_EACH: _PART},
	_MAYBE: _NAMES
}
const _CLOCK := {
	"until": _INT, "mark": _INT, "skippable": TYPE_BOOL, "awaited": _TEXT, "effects": {_EACH: _INT}
}
const _STAGE := {
	"layers": {_EACH: _LAYER},
	"texts": {_EACH: [_RUN]},
	"styles": {_EACH: {}},
	"window": _TEXT,
	"speaker": _TEXT,
	"speaker_id": _TEXT,
	"speaker_source": _TEXT,
	"link": _INT,
	"ruby": {},
	"serial": _INT,
	"config": {_MAYBE: {"tones": [{"name": _TEXT, "position": _TEXT}]}},
	"options":
	[{"id": _INT, "kind": _TEXT, "window": _TEXT, "node": _TEXT, "key": _TEXT, _MAYBE: _NAMES}],
	"fields": [{"id": _INT, "type": _TEXT, "window": _TEXT, "node": _TEXT, "value": "data"}],
	"characters": {_EACH: _CHARACTER},
	"audio": {_EACH: _CHANNEL},
	"screen": {_EACH: {_MAYBE: _ON_SCREEN}},
	"keyframes": {_EACH: [{}]},
	"kept": {_EACH: {"layers": {_EACH: _LAYER}, "audio": {_EACH: _CHANNEL}}},
}
const SHAPES := {
	SAVE:
	{
		"info":
		{
			"title": _TEXT,
			"time": _INT,
			"speaker": _TEXT,
			"text": _TEXT,
			"file": _TEXT,
			"line": _INT
		},
		"state": _TEXT,
		"position": _TEXT,
		"command": _TEXT,
		"arguments": {},
		"random": _INT,
		"calls": [{"position": _TEXT, "waiting": _TEXT, "frames": [_FRAME]}],
		"frames": [_FRAME],
		"scopes": {"f": {}, "tf": {}, "global": {}, _EACH: {}},
		"heap": [TYPE_ARRAY],
		"stage": _STAGE,
		"clock": _CLOCK,
		"line": {"wording": _TEXT, "runs": _INT, "style": {}, "values": [_TEXT], "text": _TEXT},
		"owed": [{"key": _TEXT, "outcome": _TEXT, "results": {}}],
	},
	SYSTEM: {"scopes": {"sf": {}}, "heap": [TYPE_ARRAY]},
	READ: {"marks": _TEXT},
}


static func pack(kind: String, content: Dictionary) -> PackedByteArray:
	if not _check_size(_heap_text(content)):
		return []
	var body := JsonText.plain_json(content).to_utf8_buffer()
	var head := "kagpy-%s %d %d %s\n" % [kind, VERSION, body.size(), _sha256(body)]
	if not _check_size(head.length() + body.size()):
		return []
	return head.to_ascii_buffer() + body


## A newer format gets the benefit of the doubt.
static func is_intact(data: PackedByteArray) -> bool:
	var head := _head(data)
	if not head or int(head.get_string(2)) > VERSION:
		return head != null
	var body := data.slice(head.get_end())
	return head.get_string(3) == str(body.size()) and head.get_string(4) == _sha256(body)


static func unpack(kind: String, data: PackedByteArray) -> Dictionary:
	var head := _head(data)
	var version := int(head.get_string(2)) if head else 0
	if not head or head.get_string(1) != kind or data.size() > MAX_BYTES:
		Values.fail("it is not a kagpy %s file" % kind)
	elif version > VERSION:
		var message := "a newer kagpy wrote it (format %d, and this reads %d)" % [version, VERSION]
		Values.fail(message, NEWER_FORMAT)
	elif not head.get_string(3) or data.size() - head.get_end() < int(head.get_string(3)):
		Values.fail("it is cut short")
	elif not is_intact(data):
		Values.fail("it was altered or damaged after it was written")
	else:
		var content := JsonText.parse_object(data.slice(head.get_end()))
		if (
			version
			and not Shapes.fault(content, "data")
			and not Shapes.fault(content, SHAPES[kind])
		):
			return content
		Values.fail(DAMAGED)
	return {}


static func _check_size(size: int) -> bool:
	if size > MAX_BYTES:
		Values.fail("it would be larger than %d MB" % (MAX_BYTES >> 20))
	return size <= MAX_BYTES


## An array may hold one long string many times, which takes no memory until it is written.
static func _heap_text(content: Dictionary) -> int:
	var length := 0
	for entry: Array in content.get("heap", []):
		for item: Variant in entry:
			length += len(item) if item is String else 0
	return length


static func _head(data: PackedByteArray) -> RegExMatch:
	return Patterns.save_head.search(data.slice(0, _HEAD_BYTES).get_string_from_ascii())


static func _sha256(bytes: PackedByteArray) -> String:
	return Values.digest(HashingContext.HASH_SHA256, bytes)
