## Reads the parts of a story.json through the index in its first line.
##
## A part whose checksum fits is as kagpy wrote it, and needs no other check. For any other, a
## function returns an empty dictionary.

const PartCache := preload("part_cache.gd")
const Values := preload("values.gd")

const _FIRST_LINE_BYTES := 1 << 14
const _NEWLINE := 10
const _CHECKSUM_BYTES := 32
const _LINE_END := '"}},\n'

## The members of the first line.
var head := {}
var index := {}

var _file: FileAccess
var _body_start := 0
var _flow_names := []
var _cache := PartCache.new()
## The chunk that play will likely enter next is parsed on a worker thread, so as to cost no frame.
var _task := -1
var _task_key := Vector2i.MIN
var _task_result := []


func _init(file: FileAccess) -> void:
	_file = file
	var line := PackedByteArray()
	while _NEWLINE not in line and line.size() < file.get_length() and not file.get_error():
		line += file.get_buffer(
			mini(line.size() + _FIRST_LINE_BYTES, file.get_length() - line.size())
		)
	_body_start = line.find(_NEWLINE) + 1
	var covered := maxi(_body_start - _CHECKSUM_BYTES - _LINE_END.length(), 0)
	var checksum := line.slice(covered, covered + _CHECKSUM_BYTES).get_string_from_ascii()
	if covered and md5(line.slice(0, covered)) == checksum:
		head = JSON.parse_string(line.slice(0, covered).get_string_from_utf8() + '"}}}')
		index = head["kagpy"]["index"]
		_flow_names = Dictionary(index["flows"]).keys()
	if index and _body_start + index["length"] != file.get_length():
		index = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _task >= 0:
		WorkerThreadPool.wait_for_task_completion(_task)


## Give each `text` its `segments`, so that a node stands alone.
static func link_texts(nodes: Dictionary, texts: Dictionary) -> void:
	for node: Dictionary in nodes.values():
		if "text" in node:
			var text: Dictionary = node["text"]
			text["segments"] = texts[text["textRef"]]["segments"]
		if node["kind"] == "choice":
			for text in texts_of_options(node):
				text["segments"] = texts[text["textRef"]]["segments"]


## The `text`s of a choice's options, and of what follows each.
static func texts_of_options(choice: Dictionary) -> Array[Dictionary]:
	var texts: Array[Dictionary] = []
	for key: String in choice["options"]:
		var option: Dictionary = choice["options"][key]
		texts.append(option["text"])
		if "kagpy" in option and "after" in option["kagpy"]:
			texts.append(option["kagpy"]["after"])
	return texts


## Parse a range of the index: an offset from the second line, a length and a checksum.
func members(span: Array) -> Dictionary:
	return _parse(_read(span), span)


## A flow's `chunks` and `entries`.
func flow(name: String) -> Dictionary:
	var found := _cache.find(name)
	if found:
		return found
	found = members(index["flows"][name]).get(name, {})
	if "entries" in found:
		found["entries"] = members(found["entries"])
	return _cache.keep(name, found) if found.get("entries") else {}


## The nodes of a chunk, by its flow's number and its own.
func chunk(key: Vector2i) -> Dictionary:
	var nodes := _cache.find(key)
	if nodes:
		return nodes
	if _task >= 0:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = -1
	if key != _task_key:
		_parser(key).call()
	nodes = _cache.keep(key, _task_result.pop_back())
	_task_key = key + Vector2i.DOWN if _spans(key + Vector2i.DOWN) else Vector2i(key.x + 1, 0)
	_task = WorkerThreadPool.add_task(_parser(_task_key), true)
	return nodes


static func md5(bytes: PackedByteArray) -> String:
	return Values.digest(HashingContext.HASH_MD5, bytes)


static func _parse(bytes: PackedByteArray, span: Array) -> Dictionary:
	if not bytes or md5(bytes) != span[2]:
		return {}
	return JSON.parse_string("{" + bytes.get_string_from_utf8() + "}")


## `result` comes with the parts that are no longer needed, as freeing them takes time too.
static func _parse_chunk(
	spans: Dictionary, node_bytes: PackedByteArray, text_bytes: PackedByteArray, result: Array
) -> void:
	result.clear()
	var texts := _parse(text_bytes, spans.get("texts", []))
	var nodes := _parse(node_bytes, spans.get("nodes", [])) if texts or not text_bytes else {}
	link_texts(nodes, texts)
	result.append(nodes)


func _read(span: Array) -> PackedByteArray:
	if not span:
		return []
	_file.seek(_body_start + int(span[0]))
	return _file.get_buffer(int(span[1]))


func _spans(key: Vector2i) -> Dictionary:
	var is_flow := key.x >= 0 and key.x < _flow_names.size()
	var chunks: Array = flow(_flow_names[key.x]).get("chunks", []) if is_flow else []
	return chunks[key.y] if key.y >= 0 and key.y < chunks.size() else {}


## What it does touches nothing but `_task_result`, so any thread may call it.
func _parser(key: Vector2i) -> Callable:
	var spans := _spans(key)
	var bytes := [_read(spans.get("nodes", [])), _read(spans.get("texts", []))]
	_task_result = _cache.take_dropped()
	return _parse_chunk.bind(spans, bytes[0], bytes[1], _task_result)
