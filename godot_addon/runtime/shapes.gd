## The shape of each part of story.json. What fits its shape cannot cause an engine error later.
##
## A shape is a type; a list, of the shape of every element; the name of one of the checks in
## `_named_misfit`; or a dictionary of the shapes of fields. In the last, MAYBE holds the fields
## that may be absent, EACH the shape of every field, and BY_KIND more fields for each `kind`.

enum { MAYBE, EACH, BY_KIND }

const Values := preload("values.gd")

## Godot allows 1024 nested calls, and one level of an expression takes up to three.
const MAX_DEPTH := 256

const TEXT := TYPE_STRING
const NUMBER := TYPE_FLOAT
const ATTRS := {EACH: "data"}
const WAY := {"nodeRef": TEXT}
const TARGET := {"entryRef": TEXT}
const TYPED := {"id": TEXT, "valueType": {"kind": TEXT}}
const FREE := {"expression": "expression"}
const LITERAL := {"value": "data"}
const OPERAND := {
	BY_KIND:
	{"literal": {"value": LITERAL}, "variable": {"variableRef": TEXT}, "kagpy.expression": FREE}
}
const CONDITION := {
	BY_KIND:
	{
		"compare": {"operator": TEXT, "left": OPERAND, "right": OPERAND},
		"all": {"conditions": ["condition"]},
		"any": {"conditions": ["condition"]},
		"not": {"condition": "condition"},
		"kagpy.expression": FREE,
	}
}
const CHANGE := {"variableRef": TEXT, "value": OPERAND}
const EFFECTS := [
	{BY_KIND: {"set": CHANGE, "add": CHANGE, "subtract": CHANGE, "kagpy.expression": FREE}}
]
const WORDS := {"textRef": TEXT, "bindings": {EACH: OPERAND}}
const SEGMENT := {
	BY_KIND: {"text": {"text": TEXT}, "placeholder": {"placeholderRef": TEXT}},
	MAYBE: {"kagpy": {MAYBE: {"tags": [{"name": TEXT, "attrs": ATTRS}]}}},
}
const OPTION := {
	"text": WORDS,
	"continuation": WAY,
	MAYBE:
	{
		"condition": CONDITION,
		"effects": EFFECTS,
		"kagpy": {MAYBE: {"attrs": ATTRS, "after": WORDS}}
	},
}
const OUTCOME := {"continuation": WAY, MAYBE: {"resultBindings": {EACH: TEXT}}}
const KINDS := {
	"dialogue": {"continuation": WAY, "text": WORDS},
	"action": {"continuation": WAY, "effects": EFFECTS},
	"call": {"continuation": WAY, "target": TARGET},
	"branch": {"condition": CONDITION, "whenTrue": WAY, "whenFalse": WAY},
	"choice": {"optionOrder": [TEXT], "options": {EACH: OPTION}, "whenEmpty": TEXT},
	"command": {"commandRef": TEXT, "arguments": {EACH: OPERAND}, "outcomes": {EACH: OUTCOME}},
	"jump": {"target": TARGET},
	"return": {},
	"end": {},
}
const NODE := {
	"id": TEXT,
	"flowRef": TEXT,
	BY_KIND: KINDS,
	MAYBE: {"text": WORDS, "kagpy": {MAYBE: {"effects": EFFECTS, "continuation": WAY}}},
}
const COMMAND := {
	"key": TEXT,
	"category": TEXT,
	"inputs": [{"id": TEXT, MAYBE: {"defaultValue": LITERAL}}],
	"outcomes": [{"id": TEXT, "results": [TYPED]}],
	MAYBE: {"kagpy": {}},
}
const CONTRACT := {
	"requiredCapabilities": [TEXT], "limits": ATTRS, "start": TARGET, "commands": {EACH: COMMAND}
}
const SETTINGS := {EACH: "data", MAYBE: {"config": {}, "window": {MAYBE: {"font": {}}}}}
const SPEAKERS := {EACH: {"name": TEXT}}
const TABLES := {EACH: {EACH: TEXT}}
const DOCUMENT := {
	MAYBE: {"storyBuildId": TEXT, "kagpy": {MAYBE: {"settings": SETTINGS}}},
	"execution": {"entries": {EACH: WAY}, "nodes": {}},
	"content": {"texts": {}, "speakers": SPEAKERS, MAYBE: {"kagpy": {MAYBE: {"tables": TABLES}}}},
}

## The operands that each opcode of the evaluator must have. Any others are expressions.
const FORMS := {
	"null": [],
	"int": [TEXT],
	"real": ["bits"],
	"array": [],
	"dict": [],
	"merge": [],
	"scope": ["scope"],
	"var": ["scope", TEXT],
	"global": [TEXT],
	"in_macro": [],
	"set": ["place", "expression"],
	"update": ["place", TEXT, "expression"],
	"delete": ["place"],
	"clear": ["scope"],
	"method": [TEXT, "expression"],
	"random": [],
	"random_between": ["expression"],
	"if": ["expression", "expression", "expression"],
	"and": ["expression", "expression"],
	"or": ["expression", "expression"],
	"default": ["expression", "expression"],
	"seq": [],
	"loop": ["expression", "expression", "expression"],
	"leave": [TEXT],
	"try": ["expression", NUMBER, "expression"],
	"fail": [TEXT, TEXT],
	"convert": ["expression"],
	"lookup": [TEXT, "expression"],
}

const _SCOPES := ["f", "sf", "tf", "global", "local", "mp"]
const _WRONG := "` has the wrong type"


## Say how a value differs from its shape, or return "". Whole numbers in "data" become ints.
static func fault(value: Variant, shape: Variant) -> String:
	var misfit := _misfit(value, shape, 0)
	return "the field `" + misfit.trim_prefix(".") if misfit else ""


## The end of a message: the path from here to the field, and what is wrong with it.
static func _misfit(value: Variant, shape: Variant, depth: int) -> String:
	if depth > MAX_DEPTH:
		return "` is nested too deeply"
	match typeof(shape):
		TYPE_DICTIONARY:
			return _fields_misfit(value, shape, depth + 1) if value is Dictionary else _WRONG
		TYPE_STRING:
			return _named_misfit(value, shape, depth)
		TYPE_ARRAY when value is Array:
			for item: Variant in value:
				var misfit := _misfit(item, shape[0], depth + 1)
				if misfit:
					return misfit
			return ""
	return "" if is_same(typeof(value), shape) else _WRONG


static func _fields_misfit(record: Dictionary, shape: Dictionary, depth: int) -> String:
	for field: Variant in shape:
		var part: Variant = shape[field]
		var misfit := ""
		if field is String:
			if part is int and typeof(record.get(field)) == part:
				continue
			misfit = _field_misfit(record, field, part, depth)
		elif field == BY_KIND:
			var kind: Variant = record.get("kind")
			if kind is not String:
				misfit = _field_misfit(record, "kind", TEXT, depth)
			elif kind in part:
				misfit = _fields_misfit(record, part[kind], depth)
		else:
			for name: String in record if field == EACH else part:
				if name in record and not misfit:
					misfit = _field_misfit(
						record, name, part if field == EACH else part[name], depth
					)
		if misfit:
			return misfit
	return ""


static func _field_misfit(record: Dictionary, name: String, shape: Variant, depth: int) -> String:
	var value: Variant = record.get(name)
	var misfit: String
	if value is Dictionary and shape is Dictionary and depth < MAX_DEPTH:
		misfit = _fields_misfit(value, shape, depth + 1)
	elif value == null and name not in record:
		misfit = "` is missing"
	elif value is Array or value is Dictionary or not is_same(shape, "data"):
		misfit = _misfit(value, shape, depth)
	elif value is float:
		record[name] = Values.normal(value)
	return "." + name + misfit if misfit else ""


static func _named_misfit(value: Variant, name: String, depth: int) -> String:
	var fits := true
	match name:
		"expression" when value is Array:
			return _form_misfit(value, depth + 1)
		"condition":
			return _misfit(value, CONDITION, depth + 1)
		"data" when Values.is_object(value):
			return _misfit(value, ["data"] as Variant if value is Array else ATTRS, depth + 1)
		"place":
			var misfit := _form_misfit(value, depth + 1) if value is Array else _WRONG
			fits = not misfit and len(value) == 3
		"scope":
			fits = value in _SCOPES
		"bits":
			fits = (
				value is String and len(value) == 16 and not str(value).lstrip("0123456789abcdef")
			)
	return "" if fits else _WRONG


static func _form_misfit(form: Array, depth: int) -> String:
	if not form or form[0] is not String:
		return _WRONG
	var operands: Array = FORMS.get(form[0], ["expression"])
	if form.size() <= operands.size():
		return "` has too few operands for `%s`" % form[0]
	for index in range(1, form.size()):
		var shape: Variant = operands[index - 1] if index <= operands.size() else "expression"
		var misfit := _misfit(form[index], shape, depth)
		if misfit:
			return misfit
	return ""
