## Checks the parts of story.json as they are read. Each function returns a fault, or "".

const Shapes := preload("shapes.gd")

const FORMAT := "vnle.story"
const CONTAINER_VERSION := 1
const CONTRACT_VERSION := "1.1"
const CAPABILITIES := [
	"core.v1",
	"substory.call-return.v1",
	"kagpy.expressions.v1",
	"kagpy.flow.v1",
	"kagpy.options.v1"
]
const LIMITS := {
	"maxAutomaticTransitions": 100_000,
	"maxConditionDepth": 32,
	"maxConditionTerms": 256,
	"maxCallDepth": 4096,
}

var commands := {}
var speakers := {}


static func head_fault(head: Dictionary) -> String:
	var fault := _expect(head, "format", FORMAT)
	fault = fault if fault else _expect(head, "containerVersion", float(CONTAINER_VERSION))
	var shape := {
		Shapes.MAYBE:
		{"storyBuildId": Shapes.TEXT, "kagpy": {Shapes.MAYBE: {"settings": Shapes.SETTINGS}}}
	}
	return fault if fault else Shapes.fault(head, shape)


static func contract_fault(contract: Dictionary) -> String:
	var fault := _expect(contract, "contractVersion", CONTRACT_VERSION)
	fault = fault if fault else Shapes.fault(contract, Shapes.CONTRACT)
	if fault:
		return fault
	for capability: String in contract["requiredCapabilities"]:
		if capability not in CAPABILITIES:
			return "it requires `%s`, which this version of kagpy lacks" % capability
	var limits: Dictionary = contract["limits"]
	for name: String in LIMITS:
		var limit: Variant = limits.get(name)
		var most: int = 100 * LIMITS[name]
		if limit is not int or limit < 1 or limit > most:
			return "its %s is %s, not a number from 1 to %d" % [name, JSON.stringify(limit), most]
	for name: String in contract["commands"]:
		if not contract["commands"][name]["outcomes"]:
			return "the command `%s` has no outcome" % name
	return ""


## Check all that leads from node to node. It takes the whole story, after `nodes_fault`.
static func ways_fault(execution: Dictionary) -> String:
	var entries: Dictionary = execution["entries"]
	var nodes: Dictionary = execution["nodes"]
	if execution["start"]["entryRef"] not in entries:
		return "it starts at the missing entry `%s`" % execution["start"]["entryRef"]
	for name: String in entries:
		if entries[name]["nodeRef"] not in nodes:
			return (
				"the entry `%s` leads to the missing node `%s`" % [name, entries[name]["nodeRef"]]
			)
	for name: String in nodes:
		var node: Dictionary = nodes[name]
		var shape: Dictionary = Shapes.KINDS[node["kind"]]
		if "target" in shape and node["target"]["entryRef"] not in entries:
			return "the node `%s` %s" % [name, _missing("entry", node["target"]["entryRef"])]
		for way: Dictionary in _ways_on(node, shape):
			if way["nodeRef"] not in nodes:
				return "the node `%s` %s" % [name, _missing("node", way["nodeRef"])]
	return ""


## Check nodes, and give each of their `text`s its `segments`, so that a node stands alone.
func nodes_fault(nodes: Dictionary, texts: Dictionary) -> String:
	for name: String in nodes:
		var node: Variant = nodes[name]
		if node is Dictionary and _link_plain_line(node, texts):
			continue
		var fault := Shapes.fault(node, Shapes.NODE)
		fault = "is damaged: " + fault if fault else _references_fault(node, texts)
		if fault:
			return "the node `%s` %s" % [name, fault]
	return ""


static func _expect(record: Dictionary, field: String, wanted: Variant) -> String:
	if is_same(record.get(field), wanted):
		return ""
	var found := JSON.stringify(record.get(field)).trim_suffix(".0")
	return "its %s is %s, not %s" % [field, found, JSON.stringify(wanted).trim_suffix(".0")]


static func _missing(what: String, ref: String) -> String:
	return "refers to the missing %s `%s`" % [what, ref]


static func _ways_on(node: Dictionary, shape: Dictionary) -> Array:
	var ways := []
	for field: String in shape:
		if is_same(shape[field], Shapes.WAY):
			ways.append(node[field])
		elif field == "options" or field == "outcomes":
			for key: String in node[field]:
				ways.append(node[field][key]["continuation"])
	return ways


## Most nodes are one run of plain words. This checks such a one faster than its shape can.
func _link_plain_line(node: Dictionary, texts: Dictionary) -> bool:
	if not is_same(node.get("kind"), "dialogue"):
		return false
	if node.get("text") is not Dictionary or node.get("continuation") is not Dictionary:
		return false
	var text: Dictionary = node["text"]
	var way: Dictionary = node["continuation"]
	var extras: Variant = node.get("kagpy")
	var speaker: Variant = node.get("speakerRef")
	var record: Variant = texts.get(text.get("textRef"))
	if not (
		node.get("id") is String
		and node.get("flowRef") is String
		and way.get("nodeRef") is String
		and (not speaker or speaker in speakers)
		and (extras is Dictionary and "effects" not in extras and "continuation" not in extras)
		and (record is Dictionary and "segments" in record and record["segments"] is Array)
	):
		return false
	var segments: Array = record["segments"]
	if segments.size() != 1 or segments[0] is not Dictionary:
		return false
	var segment: Dictionary = segments[0]
	var marks: Variant = segment.get("kagpy", extras)
	text["segments"] = segments
	return (
		is_same(segment.get("kind"), "text")
		and segment.get("text") is String
		and (marks is Dictionary and "tags" not in marks)
	)


func _references_fault(node: Dictionary, texts: Dictionary) -> String:
	if node["kind"] not in Shapes.KINDS:
		return "is of the unknown kind `%s`" % node["kind"]
	if node.get("speakerRef") and node["speakerRef"] not in speakers:
		return _missing("speaker", str(node["speakerRef"]))
	var shown: Array = [node["text"]] if "text" in node else []
	if node["kind"] == "command":
		if node["commandRef"] not in commands:
			return _missing("command", node["commandRef"])
		var definition: Dictionary = commands[node["commandRef"]]
		for outcome: Dictionary in definition["outcomes"]:
			if outcome["id"] not in node["outcomes"]:
				return _missing("outcome", outcome["id"])
		if definition["key"] == "text" and definition["category"] != "custom" and not shown:
			return "has no text"
	elif node["kind"] == "choice":
		for key: String in node["optionOrder"]:
			if key not in node["options"]:
				return _missing("option", key)
			var option: Dictionary = node["options"][key]
			shown.append(option["text"])
			if "after" in option.get("kagpy", {}):
				shown.append(option["kagpy"]["after"])
	for text: Dictionary in shown:
		var fault := _link_text(text, texts)
		if fault:
			return fault
	return ""


static func _link_text(text: Dictionary, texts: Dictionary) -> String:
	if text["textRef"] not in texts:
		return _missing("text", text["textRef"])
	var fault := Shapes.fault(texts[text["textRef"]], {"segments": [Shapes.SEGMENT]})
	if fault:
		return "has a damaged text: " + fault
	text["segments"] = texts[text["textRef"]]["segments"]
	for segment: Dictionary in text["segments"]:
		if segment["kind"] == "text":
			continue
		if segment["kind"] != "placeholder":
			return "has a segment of the unknown kind `%s`" % segment["kind"]
		if segment["placeholderRef"] not in text["bindings"]:
			return _missing("binding", segment["placeholderRef"])
	return ""
