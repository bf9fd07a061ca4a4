## A story.json. Only the parts that play enters are parsed.
##
## If its index is absent or a checksum does not fit, the file is read and validated whole: it then
## either plays on, or `fault` says what is wrong with it.

const Contract := preload("contract.gd")
const Lazy := preload("lazy.gd")
const Parts := preload("parts.gd")
const Values := preload("values.gd")

## Why the story cannot be played, or "". It may appear later, when a damaged part is entered.
var fault := ""
var path := ""
## The target, a `flowRef` and an `entryRef`, at which play begins.
var start := {"entryRef": ""}
## The title, screen size and initial look of the stage.
var settings := {}
var limits := Contract.LIMITS
var commands := {}
var speakers := {}
## The nodes of the chunk last entered or, with no index, all of them. `node` finds any.
var nodes := {}

var _file: FileAccess
## Null when the story has been read whole.
var _parts: Parts
## Those of the flow last asked for or, with no index, all of them.
var _entries := {}
var _tables := {}


## Name a label of a file, or with no label its top.
static func entry_id(flow: String, label := "") -> String:
	return flow + "*" + label


## Return why the file cannot be played, or "". Call it once.
func open(story_path: String) -> String:
	path = story_path
	_file = FileAccess.open(path, FileAccess.READ)
	if not _file:
		_refuse("%s cannot be opened (%s)" % [path, error_string(FileAccess.get_open_error())])
	elif not _read_index():
		_read_whole()
	return fault


## Whether parts are still being parsed one by one.
func is_indexed() -> bool:
	return _parts != null


## The node with this id, or an empty dictionary. Its `text` holds its own `segments`.
func node(id: String) -> Dictionary:
	if id not in nodes and _parts:
		var flow_number := id.get_slice(".", 0).left(9).to_int()
		nodes = _parts.chunk(Vector2i(flow_number, id.get_slice(".", 1).left(9).to_int()))
		if id not in nodes:
			_read_whole()
	return nodes[id] if id in nodes else {}


## The id of the node at an entry such as `first.ks*start`, or "".
func entry(id: String) -> String:
	if id not in _entries and _parts and id.get_slice("*", 0) in _parts.index["flows"]:
		_entries = _parts.flow(id.get_slice("*", 0)).get("entries", {})
		if not _entries:
			_read_whole()
	return _entries[id]["nodeRef"] if id in _entries else ""


## For a kind of file that is named at run time, the path of each spelling.
func table(name: String) -> Dictionary:
	if _parts and name in _parts.index["tables"] and name not in _tables:
		_tables.merge(_parts.members(_parts.index["tables"][name]))
		if name not in _tables:
			_read_whole()
	return _tables.get(name, {})


func _refuse(reason: String) -> void:
	fault = "this story cannot be played: " + reason


func _read_index() -> bool:
	_parts = Parts.new(_file)
	if not _parts.index or Contract.head_fault(_parts.head):
		return false
	var execution := _parts.members(_parts.index["contract"])
	var content := _parts.members(_parts.index["speakers"])
	if Contract.execution_fault(execution) or not content:
		return false
	_adopt(_parts.head, execution, content)
	return entry(start["entryRef"]) != ""


func _read_whole() -> void:
	_parts = null
	nodes = {}
	_file.seek(0)
	var validator: Object = Lazy.script("validator.gd").new()
	var document: Dictionary = validator.call("read", _file.get_buffer(_file.get_length()))
	if not document:
		_refuse(validator.get("fault"))
		return
	var content: Dictionary = document["content"]
	var extras: Dictionary = content.get("kagpy", {})
	_adopt(document, document["execution"], content)
	nodes = document["execution"]["nodes"]
	Parts.link_texts(nodes, content["texts"])
	_entries = document["execution"]["entries"]
	_tables = extras.get("tables", {})


func _adopt(head: Dictionary, execution: Dictionary, content: Dictionary) -> void:
	var extras: Dictionary = head.get("kagpy", {})
	settings = Values.normal_members(extras.get("settings", {}))
	start = execution["start"]
	limits = Values.normal_members(execution["limits"])
	commands = execution["commands"]
	speakers = content["speakers"]
