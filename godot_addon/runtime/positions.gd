## Turns nodes into durable positions, and positions back into the nodes of today's story.

const Cursor := preload("cursor.gd")
const Stage := preload("stage.gd")
const Story := preload("story.gd")

const MIGRATIONS := "migrations"
const _WAY := ["storage", "target", "home"]

## Why a place could not be stored, or "".
var fault := ""

var _story: Story


func _init(story: Story) -> void:
	_story = story


## Where the story goes after a node that waits or calls.
static func way_on(from: Dictionary) -> String:
	var holder := from
	if from["kind"] == "command":
		var outcomes: Dictionary = from["outcomes"]
		holder = outcomes.values()[0]
	return holder["continuation"]["nodeRef"] if "continuation" in holder else ""


## All that a line or choice shows of its own, to tell whether it has been edited.
static func wording(of_node: Dictionary) -> String:
	var parts := [of_node] if "text" in of_node else []
	for key: String in of_node["optionOrder"] if of_node["kind"] == "choice" else []:
		parts.append(of_node["options"][key])
	var lines: String = of_node["speakerRef"] if of_node.get("speakerRef") else ""
	for part: Dictionary in parts:
		lines += "\n"
		for segment: Dictionary in part["text"]["segments"]:
			lines += Stage.text_of(segment, "text", "{}")
	return lines


func of(node_id: String) -> String:
	var position := Cursor.position_of(_story.node(node_id))
	if not position:
		fault = "the story has no durable id for this place"
	return position


## The node at a position, or an empty one.
func node(position: String) -> Dictionary:
	var node_id: String = _story.table("positions " + position.left(1)).get(position, "")
	return _story.node(node_id) if node_id else {}


## The node at which the author has the saves of a lost position go on, or nothing.
func migration(position: String) -> String:
	return _story.entry(_story.table(MIGRATIONS).get(position, ""))


## An option or field, with durable ids in place of its `node` and `key`.
func stored(record: Dictionary) -> Dictionary:
	var kept := Stage.with(record, {"node": of(record["node"])})
	if fault:
		return kept
	if record.get("key"):
		kept["key"] = _story.node(record["node"])["options"][record["key"]]["text"]["textRef"]
	elif _leads_on(record):
		kept["leads_on"] = true
	return kept


## The reverse of `stored`. A target that is written out is taken from today's script.
func found(kept: Dictionary, is_option: bool) -> Dictionary:
	var origin := node(kept["node"])
	if not origin:
		return {}
	var record := Stage.with(Stage.without(kept, ["leads_on"]), {"node": origin["id"]})
	if is_option and kept["key"]:
		for key: String in origin["options"] if origin["kind"] == "choice" else {}:
			if origin["options"][key]["text"]["textRef"] == kept["key"]:
				return Stage.with(record, {"key": key})
		return {}
	if origin["kind"] != "command" or origin["commandRef"] != ("option" if is_option else "edit"):
		return {}
	for name: String in _WAY:
		if name not in origin["arguments"]:
			record.erase(name)
		elif origin["arguments"][name]["kind"] == "literal":
			record[name] = origin["arguments"][name]["value"]["value"]
	return {} if kept.get("leads_on") and not _leads_on(record) else record


## Whether its target exists. One that was computed cannot follow a renamed label.
func _leads_on(option: Dictionary) -> bool:
	var home := Stage.text_of(option, "home", _story.node(option["node"])["flowRef"])
	var flow := Stage.text_of(option, "storage", home)
	return _story.entry(Story.entry_id(flow, Stage.text_of(option, "target"))) != ""
