## Checks a whole story.json. Each `_fault` function returns what is wrong, or "".

const Contract := preload("contract.gd")
const JsonText := preload("json_text.gd")
const Parts := preload("parts.gd")
const Shapes := preload("shapes.gd")

## Why `read` gave nothing.
var fault := ""

var _commands: Dictionary
var _speakers: Dictionary


func read(bytes: PackedByteArray) -> Dictionary:
	var document := JsonText.parse_object(bytes)
	fault = Contract.head_fault(document) if document else "it is not JSON"
	fault = fault if fault else Shapes.fault(document, {"execution": {}})
	fault = fault if fault else Contract.execution_fault(document["execution"])
	fault = fault if fault else Shapes.fault(document, Shapes.DOCUMENT)
	fault = fault if fault else Shapes.fault(document["execution"], Shapes.CONTRACT)
	fault = fault if fault else _contract_fault(document["execution"])
	fault = fault if fault else _nodes_fault(document["execution"], document["content"])
	fault = fault if fault else _ways_fault(document["execution"])
	return {} if fault else document


static func _contract_fault(contract: Dictionary) -> String:
	var limits: Dictionary = contract["limits"]
	for name: String in Contract.LIMITS:
		var limit: Variant = limits.get(name)
		var most: int = 100 * Contract.LIMITS[name]
		if limit is not int or limit < 1 or limit > most:
			return "its %s is %s, not a number from 1 to %d" % [name, JSON.stringify(limit), most]
	for name: String in contract["commands"]:
		if not contract["commands"][name]["outcomes"]:
			return "the command `%s` has no outcome" % name
	return ""


static func _ways_fault(execution: Dictionary) -> String:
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


func _nodes_fault(execution: Dictionary, content: Dictionary) -> String:
	_commands = execution["commands"]
	_speakers = content["speakers"]
	for name: String in execution["nodes"]:
		var node: Variant = execution["nodes"][name]
		var misfit := Shapes.fault(node, Shapes.NODE)
		misfit = "is damaged: " + misfit if misfit else _references_fault(node, content["texts"])
		if misfit:
			return "the node `%s` %s" % [name, misfit]
	return ""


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


func _references_fault(node: Dictionary, texts: Dictionary) -> String:
	if node["kind"] not in Shapes.KINDS:
		return "is of the unknown kind `%s`" % node["kind"]
	if node.get("speakerRef") and node["speakerRef"] not in _speakers:
		return _missing("speaker", str(node["speakerRef"]))
	var shown: Array = [node["text"]] if "text" in node else []
	if node["kind"] == "command":
		if node["commandRef"] not in _commands:
			return _missing("command", node["commandRef"])
		var definition: Dictionary = _commands[node["commandRef"]]
		for outcome: Dictionary in definition["outcomes"]:
			if outcome["id"] not in node["outcomes"]:
				return _missing("outcome", outcome["id"])
		if definition["key"] == "text" and definition["category"] != "custom" and not shown:
			return "has no text"
	elif node["kind"] == "choice":
		for key: String in node["optionOrder"]:
			if key not in node["options"]:
				return _missing("option", key)
		shown.append_array(Parts.texts_of_options(node))
	for text: Dictionary in shown:
		var misfit := _text_fault(text, texts)
		if misfit:
			return misfit
	return ""


static func _text_fault(text: Dictionary, texts: Dictionary) -> String:
	if text["textRef"] not in texts:
		return _missing("text", text["textRef"])
	var misfit := Shapes.fault(texts[text["textRef"]], {"segments": [Shapes.SEGMENT]})
	if misfit:
		return "has a damaged text: " + misfit
	for segment: Dictionary in texts[text["textRef"]]["segments"]:
		if segment["kind"] == "text":
			continue
		if segment["kind"] != "placeholder":
			return "has a segment of the unknown kind `%s`" % segment["kind"]
		if segment["placeholderRef"] not in text["bindings"]:
			return _missing("binding", segment["placeholderRef"])
	return ""
