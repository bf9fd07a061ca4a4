## The shape of each part of story.json. What fits its shape cannot cause an engine error later.
##
## A shape is a type; a list, of the shape of every element; the name of one of the checks in
## `_named_misfit`; or a dictionary of the shapes of fields. In the last, "?" holds the fields that
## may be absent, "*" the shape of every field, and "|" more fields for each `kind`.

const Values := preload("values.gd")

## Godot allows 1024 nested calls, and one level of an expression takes up to three.
const MAX_DEPTH := 256

const TEXT := TYPE_STRING
const NUMBER := TYPE_FLOAT
const RANGE := [NUMBER]
const ATTRS := {"*": "data"}
const WAY := {"nodeRef": TEXT}
const TARGET := {"entryRef": TEXT}
const TYPED := {"id": TEXT, "valueType": {"kind": TEXT}}
const FREE := {"expression": "expression"}
const LITERAL := {"value": "data"}
const OPERAND := {
	"|":
	{"literal": {"value": LITERAL}, "variable": {"variableRef": TEXT}, "kagpy.expression": FREE}
}
const CONDITION := {
	"|":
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
	{"|": {"set": CHANGE, "add": CHANGE, "subtract": CHANGE, "kagpy.expression": FREE}}
]
const WORDS := {"textRef": TEXT, "bindings": {"*": OPERAND}}
const SEGMENT := {
	"|": {"text": {"text": TEXT}, "placeholder": {"placeholderRef": TEXT}},
	"?": {"kagpy": {"?": {"tags": [{"name": TEXT, "attrs": ATTRS}]}}},
}
const OPTION := {
	"text": WORDS,
	"continuation": WAY,
	"?":
	{"condition": CONDITION, "effects": EFFECTS, "kagpy": {"?": {"attrs": ATTRS, "after": WORDS}}},
}
const OUTCOME := {"continuation": WAY, "?": {"resultBindings": {"*": TEXT}}}
const KINDS := {
	"dialogue": {"continuation": WAY, "text": WORDS},
	"action": {"continuation": WAY, "effects": EFFECTS},
	"call": {"continuation": WAY, "target": TARGET},
	"branch": {"condition": CONDITION, "whenTrue": WAY, "whenFalse": WAY},
	"choice": {"optionOrder": [TEXT], "options": {"*": OPTION}, "whenEmpty": TEXT},
	"command": {"commandRef": TEXT, "arguments": {"*": OPERAND}, "outcomes": {"*": OUTCOME}},
	"jump": {"target": TARGET},
	"return": {},
	"end": {},
}
const NODE := {
	"id": TEXT,
	"flowRef": TEXT,
	"|": KINDS,
	"?": {"text": WORDS, "kagpy": {"?": {"effects": EFFECTS, "continuation": WAY}}},
}
const COMMAND := {
	"key": TEXT,
	"category": TEXT,
	"inputs": [{"id": TEXT, "?": {"defaultValue": LITERAL}}],
	"outcomes": [{"id": TEXT, "results": [TYPED]}],
}
const CONTRACT := {
	"requiredCapabilities": [TEXT], "limits": ATTRS, "start": TARGET, "commands": {"*": COMMAND}
}
const SETTINGS := {"*": "data", "?": {"config": {}, "window": {"?": {"font": {}}}}}
const SPEAKERS := {"*": {"name": TEXT}}
const TABLES := {"*": {"*": TEXT}}
const DOCUMENT := {
	"execution": {"entries": {"*": WAY}, "nodes": {}},
	"content": {"texts": {}, "speakers": SPEAKERS, "?": {"kagpy": {"?": {"tables": TABLES}}}},
}
const INDEX := {
	"length": NUMBER,
	"contract": RANGE,
	"speakers": RANGE,
	"tables": {"*": RANGE},
	"flows": {"*": RANGE},
}
const FLOW := {"chunks": [{"nodes": RANGE, "texts": RANGE}], "?": {"entries": RANGE}}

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
	for field: String in shape:
		var part: Variant = shape[field]
		var misfit := ""
		if field == "?":
			for name: String in part:
				if name in record and not misfit:
					misfit = _field_misfit(record, name, part[name], depth)
		elif field == "*":
			for name: String in record:
				if not misfit:
					misfit = _field_misfit(record, name, part, depth)
		elif field == "|":
			misfit = _field_misfit(record, "kind", TEXT, depth)
			if not misfit and record["kind"] in part:
				misfit = _fields_misfit(record, part[record["kind"]], depth)
		elif part is not int or typeof(record.get(field)) != part:
			misfit = _field_misfit(record, field, part, depth)
		if misfit:
			return misfit
	return ""


static func _field_misfit(record: Dictionary, name: String, shape: Variant, depth: int) -> String:
	if name not in record:
		return ".%s` is missing" % name
	var value: Variant = record[name]
	if is_same(shape, "data") and not Values.is_object(value):
		if value is float:
			record[name] = Values.normal(value)
		return ""
	var misfit := _misfit(value, shape, depth)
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
