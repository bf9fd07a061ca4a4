## A story.json. Only the parts that play enters are parsed, through the index in the first line.
##
## If the index is absent or leads to something wrong, the file is read whole: it then either
## plays on, or `fault` says what is wrong with it.

const JsonText := preload("json_text.gd")
const PartCache := preload("part_cache.gd")
const Shapes := preload("shapes.gd")
const Validator := preload("validator.gd")

const _FIRST_LINE_BYTES := 1 << 14
const _NEWLINE := 10

## Why the story cannot be played, or "". It may appear later, when a damaged part is entered.
var fault := ""
var build_id := ""
## The target, a `flowRef` and an `entryRef`, at which play begins.
var start := {"entryRef": ""}
## The title, screen size and initial look of the stage.
var settings := {}
var limits := Validator.LIMITS
var commands := {}
var speakers := {}

var _file: FileAccess
var _validator := Validator.new()
## Empty when the story has been read whole.
var _index := {}
var _body_start := 0
var _flow_names := []
var _parts := PartCache.new()
## The nodes of the chunk last entered or, with no index, all of them.
var _nodes := {}
var _entries := {}
var _tables := {}


## Name a label of a file, or with no label its top.
static func entry_id(flow: String, label := "") -> String:
	return flow + "*" + label


## Return why the file cannot be played, or "". Call it once.
func open(path: String) -> String:
	_file = FileAccess.open(path, FileAccess.READ)
	if not _file:
		_refuse("%s cannot be opened (%s)" % [path, error_string(FileAccess.get_open_error())])
	elif not _read_index():
		_read_whole()
	return fault


## Whether parts are still being parsed one by one.
func is_indexed() -> bool:
	return not _index.is_empty()


## The node with this id, or an empty dictionary. Its `text` holds its own `segments`.
func node(id: String) -> Dictionary:
	if id in _nodes:
		return _nodes[id]
	if _index:
		_nodes = _chunk(
			id.get_slice(".", 0).left(9).to_int(), id.get_slice(".", 1).left(9).to_int()
		)
		if id not in _nodes:
			_read_whole()
	return _nodes.get(id, {})


## The id of the node at an entry such as `first.ks*start`, or "".
func entry(id: String) -> String:
	var entries := _entries
	var flow_name := id.get_slice("*", 0)
	if _index and flow_name in _index["flows"]:
		var flow := _flow(flow_name)
		if not flow:
			_read_whole()
		entries = flow.get("entries", _entries)
	return entries[id]["nodeRef"] if id in entries else ""


## For a kind of file that is named at run time, the path of each spelling.
func table(name: String) -> Dictionary:
	if _index and name in _index["tables"] and name not in _tables:
		var members := _members(_index["tables"][name])
		if Shapes.fault(members, {name: Shapes.TABLES[Shapes.EACH]}):
			_read_whole()
		else:
			_tables[name] = members[name]
	return _tables.get(name, {})


func _refuse(reason: String) -> void:
	fault = "this story cannot be played: " + reason


func _read_index() -> bool:
	var line := PackedByteArray()
	while _NEWLINE not in line and line.size() < _file.get_length():
		_file.seek(0)
		line = _file.get_buffer(line.size() * 2 + _FIRST_LINE_BYTES)
		if not line:
			return false
	_body_start = line.find(_NEWLINE) + 1
	if _body_start < 3:
		return false
	var head := JsonText.parse_object(line.slice(0, _body_start - 2), "", "}")
	if Validator.head_fault(head) or Shapes.fault(head, {"kagpy": {"index": Shapes.INDEX}}):
		return false
	_index = head["kagpy"]["index"]
	if _body_start + _index["length"] != _file.get_length():
		return false
	var contract := _members(_index["contract"])
	var cast := _members(_index["speakers"])
	if Validator.contract_fault(contract) or Shapes.fault(cast, {"speakers": Shapes.SPEAKERS}):
		return false
	var flows: Dictionary = _index["flows"]
	_flow_names = flows.keys()
	_adopt(head, contract, cast["speakers"])
	return entry(start["entryRef"]) != ""


func _read_whole() -> void:
	_index = {}
	_parts = PartCache.new()
	_nodes = {}
	_file.seek(0)
	var document := JsonText.parse_object(_file.get_buffer(_file.get_length()))
	var reason := _document_fault(document)
	if reason:
		_refuse(reason)
		return
	_nodes = document["execution"]["nodes"]
	_entries = document["execution"]["entries"]
	var content: Dictionary = document["content"]
	var extras: Dictionary = content.get("kagpy", {})
	_tables = extras.get("tables", {})


func _document_fault(document: Dictionary) -> String:
	var reason := Validator.head_fault(document) if document else "it is not JSON"
	reason = reason if reason else Shapes.fault(document, {"execution": {}})
	reason = reason if reason else Validator.contract_fault(document["execution"])
	reason = reason if reason else Shapes.fault(document, Shapes.DOCUMENT)
	if reason:
		return reason
	var execution: Dictionary = document["execution"]
	_adopt(document, execution, document["content"]["speakers"])
	reason = _validator.nodes_fault(execution["nodes"], document["content"]["texts"])
	return reason if reason else Validator.ways_fault(execution)


func _adopt(head: Dictionary, contract: Dictionary, cast: Dictionary) -> void:
	var extras: Dictionary = head.get("kagpy", {})
	build_id = head.get("storyBuildId", "")
	settings = extras.get("settings", {})
	start = contract["start"]
	limits = contract["limits"]
	commands = contract["commands"]
	speakers = cast
	_validator.commands = commands
	_validator.speakers = speakers


## Parse a range of the index: an offset from the second line, and a length.
func _members(span: Array) -> Dictionary:
	if span.size() != 2 or span[0] < 0 or span[1] < 1 or span[0] + span[1] > _index["length"]:
		return {}
	_file.seek(_body_start + int(span[0]))
	return JsonText.parse_object(_file.get_buffer(int(span[1])), "{", "}")


## A flow's `chunks` and `entries`, or nothing if they are damaged.
func _flow(name: String) -> Dictionary:
	var held := _parts.find(name)
	if held:
		return held
	var flow: Variant = _members(_index["flows"][name]).get(name)
	if Shapes.fault(flow, Shapes.FLOW):
		return {}
	if "entries" in flow:
		flow["entries"] = _members(flow["entries"])
		if not flow["entries"] or Shapes.fault(flow["entries"], {Shapes.EACH: Shapes.WAY}):
			return {}
	return _parts.keep(name, flow)


## A chunk's nodes, or none if it is missing or damaged.
func _chunk(flow_number: int, number: int) -> Dictionary:
	var key := Vector2i(flow_number, number)
	var held := _parts.find(key)
	if held:
		return held
	if flow_number < 0 or flow_number >= _flow_names.size():
		return {}
	var chunks: Array = _flow(_flow_names[flow_number]).get("chunks", [])
	if number < 0 or number >= chunks.size():
		return {}
	var nodes := _members(chunks[number]["nodes"])
	if _validator.nodes_fault(nodes, _members(chunks[number]["texts"])):
		return {}
	return _parts.keep(key, nodes)
