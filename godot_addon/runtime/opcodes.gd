## The half of evaluator.gd that is compiled only once a story has a free expression.
##
## Each `op_` method is the opcode of that name, and evaluates its own operands. shapes.gd lists
## them, and has checked each form. After a failure, every form yields void and does nothing.

const Anchors := preload("anchors.gd")
const Constants := preload("constants.gd")
const Effort := preload("effort.gd")
const Evaluator := preload("evaluator.gd")
const Functions := preload("functions.gd")
const JsOperators := preload("js_operators.gd")
const Memory := preload("memory.gd")
const Methods := preload("methods.gd")
const Shapes := preload("shapes.gd")
const Slot := preload("slot.gd")
const Story := preload("story.gd")
const TjsOperators := preload("tjs_operators.gd")
const Values := preload("values.gd")

const _QUICK_METHODS := ["push", "pop", "charAt", "charCodeAt", "hasOwnProperty"]
const _GETS := ["js_get", "tjs_get"]
const _PIECES_A_STEP := 12
const _LISTINGS := ["keys", "elements"]

## The evaluator owns this object, so this must not keep it alive.
var _evaluator: WeakRef
var _story: Story
var _memory: Memory
var _leaving := ""
var _forms := {}
## Forms evaluated since the last step.
var _pieces := 0
var _meter: Callable
var _anchors := Anchors.new()


func _init(story: Story, memory: Memory, evaluator: Evaluator) -> void:
	_story = story
	_memory = memory
	_evaluator = weakref(evaluator)
	_meter = evaluator.count_elements
	for opcode: String in Shapes.FORMS:
		_forms[opcode] = StringName("op_" + opcode)


## Apply an opcode that depends only on the values of its operands.
static func pure(opcode: String, a: Variant, b: Variant = null) -> Variant:
	if opcode.begins_with("js_"):
		return JsOperators.apply(opcode, a, b)
	if opcode.begins_with("tjs_") or opcode.begins_with("kag_"):
		return TjsOperators.apply(opcode, a, b)
	return Functions.apply(opcode, a, b)


## Find a file by its path or, failing that, by its name alone.
static func look_up(table: Dictionary, name: String) -> Variant:
	var key := Functions.lower_ascii(name).replace("\\", "/")
	return table[key] if table.get(key) else table.get(key.substr(key.rfind("/") + 1))


func evaluate(expression: Variant) -> Variant:
	_pieces = 0
	Effort.meter = _meter
	var value: Variant = _value(expression)
	Effort.meter = Callable()
	return value


func _value(expression: Variant) -> Variant:
	if expression is not Array:
		# Godot reads every JSON number as a float.
		return Values.normal(expression) if expression is float else expression
	if Slot.error:
		return null
	_pieces += 1
	if _pieces == _PIECES_A_STEP:
		_pieces = 0
		if not _owner().count_step():
			return null
	var form: Array = expression
	if form[0] in _forms:
		return call(_forms[form[0]], form)
	var a: Variant = _value(form[1])
	return _apply(form[0], a, _value(form[2]) if form.size() > 2 else null)


func op_null(_form: Array) -> Variant:
	return Values.NULL


## Godot reads JSON numbers as inexact doubles, so large and real ones travel as text.
func op_int(form: Array) -> Variant:
	return Constants.constant_value(form)


func op_real(form: Array) -> Variant:
	return Constants.constant_value(form)


func op_array(form: Array) -> Array:
	var items := []
	Values.spend(form.size())
	for index in range(1, form.size()):
		items.append(_value(form[index]))
		if typeof(items[-1]) >= TYPE_DICTIONARY:
			_anchors.offer(items[-1])
	return items


func op_dict(form: Array) -> Variant:
	var items := op_array(form)
	var members := {}
	for index in range(1, items.size(), 2):
		members[Values.js_text(items[index - 1])] = items[index]
	return members


func op_merge(form: Array) -> Variant:
	var members := {}
	for part: Variant in op_array(form):
		if part is Dictionary:
			members.merge(part, true)
	return members


func op_scope(form: Array) -> Variant:
	return _memory.scope(form[1])


func op_var(form: Array) -> Variant:
	return _memory.scope(form[1]).get(form[2])


func op_global(form: Array) -> Variant:
	if form[1] not in _memory.scopes["global"]:
		return Values.fail("`%s` is not defined" % form[1])
	return _memory.scopes["global"][form[1]]


func op_in_macro(_form: Array) -> Variant:
	return not _memory.frames.is_empty()


func op_set(form: Array) -> Variant:
	var place := _locate(form[1])
	return _store(form[1][0], place[0], place[1], _value(form[2]))


## [place, opcode, operand], then for `x++` the opcode that converts the old value.
func op_update(form: Array) -> Variant:
	var place := _locate(form[1])
	var getter: String = form[1][0]
	var old: Variant = op_var(form[1]) if getter == "var" else _apply(getter, place[0], place[1])
	var stored: Variant = _store(getter, place[0], place[1], _apply(form[2], old, _value(form[3])))
	return pure(str(form[4]), old) if form.size() > 4 else stored


func op_delete(form: Array) -> Variant:
	var place := _locate(form[1])
	if place[0] is Dictionary:
		Values.spend(len(place[0]))
		_memory.remove(place[0], _key(form[1][0], place[1]))
	else:
		_store(form[1][0], place[0], place[1], null)
	return true


func op_clear(form: Array) -> Variant:
	_memory.clear(_memory.scope(form[1]))
	return null


func op_method(form: Array) -> Variant:
	var items := op_array(form)
	var arguments := items.slice(2)
	if items[0] not in _QUICK_METHODS:
		_count_size(items[1])
	for argument: Variant in arguments:
		_count_size(argument)
	if Slot.error:
		return null
	var value: Variant = Methods.call_method(_memory, items[0], items[1], arguments)
	_count_size(value)
	return value


func op_random(_form: Array) -> Variant:
	return _memory.random.real()


func op_random_between(form: Array) -> Variant:
	var ends := op_array(form).map(Values.js_int32)
	return 0 if Slot.error else _memory.random.between(ends.min(), ends.max())


func op_if(form: Array) -> Variant:
	return _value(form[2] if Values.js_truth(_value(form[1])) else form[3])


func op_and(form: Array) -> Variant:
	var left: Variant = _value(form[1])
	return _value(form[2]) if Values.js_truth(left) else left


func op_or(form: Array) -> Variant:
	var left: Variant = _value(form[1])
	return left if Values.js_truth(left) else _value(form[2])


func op_default(form: Array) -> Variant:
	var left: Variant = _value(form[1])
	return _value(form[2]) if Values.is_absent(left) else left


func op_seq(form: Array) -> Variant:
	var value: Variant = null
	for index in range(1, form.size()):
		value = _value(form[index])
		if _leaving:
			break
	return value


## [test, body, step]
func op_loop(form: Array) -> Variant:
	while Values.js_truth(_value(form[1])) and not Slot.error and _owner().count_step():
		_pieces = 0
		_value(form[2])
		var leaving := _leaving
		_leaving = ""
		if leaving == "break":
			break
		_value(form[3])
	return null


## ["break"] or ["continue"]; the compiler allows them only in loops.
func op_leave(form: Array) -> Variant:
	_leaving = form[1]
	return null


## [expression, line, quiet]: a failure yields void. Quiet hides only a `script-error`.
func op_try(form: Array) -> Variant:
	var value: Variant = _value(form[1])
	if not Slot.error or Slot.error["code"] == "endless-loop":
		return value
	var error := Values.take_error()
	if not form[3] or error["code"] != "script-error":
		_owner().problems.append([error["code"], error["message"], int(form[2])])
	return null


func op_fail(form: Array) -> Variant:
	return Values.fail(form[2], form[1])


## [expression, opcode...] applies each in turn. Void stays void: an omitted attribute.
func op_convert(form: Array) -> Variant:
	var value: Variant = _value(form[1])
	for index in range(2, form.size()):
		if value != null:
			value = _apply(str(form[index]), value)
	return value


## [table, name] yields a file's path; a missing file is a problem, and yields "".
func op_lookup(form: Array) -> Variant:
	var name: Variant = _value(form[2])
	if name == null or Slot.error:
		return null
	var path: Variant = look_up(_story.table(form[1]), Values.js_text(name))
	if path == null:
		_owner().problems.append(
			["missing-file", "there is no file `%s`" % Values.js_text(name), 0]
		)
	return path if path else ""


func _owner() -> Evaluator:
	return _evaluator.get_ref()


func _apply(opcode: String, a: Variant, b: Variant = null) -> Variant:
	if a is String and opcode not in _GETS:
		_count_size(a)
	if b is String:
		_count_size(b)
	var value: Variant = pure(opcode, a, b)
	if value is Array and opcode in _LISTINGS:
		_count_size(value)
	return value


func _count_size(value: Variant) -> void:
	if value is String:
		Values.spend(len(value) / Effort.CHARACTERS_AN_ELEMENT)
	elif value is Array:
		Values.spend(len(value))


## The holder and the key.
func _locate(place: Array) -> Array:
	if place[0] == "var":
		return [_memory.scope(place[1]), place[2]]
	return [_value(place[1]), _value(place[2])]


func _key(opcode: String, key: Variant) -> String:
	_count_size(key)
	return TjsOperators.tjs_key(key) if opcode == "tjs_get" else Values.js_text(key)


func _store(opcode: String, holder: Variant, key: Variant, value: Variant) -> Variant:
	var name := _key(opcode, key)
	if value is String:
		_count_size(value)
	elif typeof(value) >= TYPE_DICTIONARY:
		_anchors.offer(value)
	if holder is Dictionary:
		_memory.put(holder, name, value)
		return value
	if holder is not Array:
		return Values.fail("cannot set `%s` of a value that has no members" % name)
	var length := len(holder)
	var tjs := opcode == "tjs_get"
	if name == "length" or (name == "count" and tjs):
		_resize(holder, maxi(Values.js_int32(value), 0))
		return value
	var index := TjsOperators.tjs_index(key, length) if tjs else JsOperators.js_index(key)
	if index < 0:
		return Values.fail("cannot set `%s` of an array" % name)
	if Values.check_length(index) and index >= length:
		_resize(holder, index + 1)
	_memory.splice(holder, index, 1, [value])
	return value


func _resize(array: Array, length: int) -> void:
	if Values.check_length(length) and Values.spend(length - array.size()):
		var kept := mini(length, array.size())
		var added := []
		added.resize(length - kept)
		_memory.splice(array, kept, array.size() - kept, added)
