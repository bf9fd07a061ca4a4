## VNLE's operands, conditions and effects. They run on the same operators as free expressions.

const Effort := preload("effort.gd")
const Evaluator := preload("evaluator.gd")
const Memory := preload("memory.gd")
const Slot := preload("slot.gd")
const Story := preload("story.gd")
const TjsOperators := preload("tjs_operators.gd")
const Values := preload("values.gd")

const _COMPARISONS := {
	"eq": "tjs_eq", "lt": "tjs_lt", "lte": "tjs_le", "gt": "tjs_gt", "gte": "tjs_ge"
}

var _limits: Dictionary
var _memory: Memory
var _evaluator: Evaluator
var _terms := 0


func _init(story: Story, memory: Memory, evaluator: Evaluator) -> void:
	_limits = story.limits
	_memory = memory
	_evaluator = evaluator


## A variable's id is its name, such as `f.coins`.
func variable(name: String) -> Variant:
	var scope := name.get_slice(".", 0)
	return _scope(scope).get(name.substr(scope.length() + 1))


func set_variable(name: String, value: Variant) -> void:
	var scope := name.get_slice(".", 0)
	_memory.put(_scope(scope), name.substr(scope.length() + 1), value)


func operand(source: Dictionary) -> Variant:
	var kind: String = source["kind"]
	if kind == "literal":
		var value: Variant = source["value"]["value"]
		return Values.normal(value) if value is float else value
	if kind == "variable":
		return variable(source["variableRef"])
	if kind == "kagpy.expression":
		return _evaluator.evaluate(source["expression"])
	return Values.unknown("operand", kind)


## Evaluate a command's arguments. A void one counts as omitted.
func arguments(operands: Dictionary) -> Dictionary:
	var values := {}
	if not _evaluator.count_elements(Effort.PART * operands.size()):
		return values
	for name: String in operands:
		var value: Variant = operand(operands[name])
		if value != null:
			values[name] = value
	return values


## A condition that fails does not hold.
func holds(condition: Dictionary) -> bool:
	_terms = 0
	return _holds(condition, 1) and not Slot.error


## Apply all of the effects or, if one fails, none.
func apply(effects: Array) -> void:
	if not _evaluator.count_elements(Effort.PART * effects.size()):
		return
	_memory.begin()
	for effect: Dictionary in effects:
		_apply(effect)
	if Slot.error:
		_memory.undo()


func _scope(name: String) -> Dictionary:
	if name in _memory.scopes:
		return _memory.scopes[name]
	Values.unknown("kind of variable", name)
	return {}


func _holds(condition: Dictionary, depth: int) -> bool:
	_terms += 1
	if depth > _limits["maxConditionDepth"] or _terms > _limits["maxConditionTerms"]:
		Values.fail("a condition is past the story's limits", "bad-story")
		return false
	match condition["kind"]:
		"compare":
			var left: Variant = operand(condition["left"])
			return _compare(condition["operator"], left, operand(condition["right"]))
		"all", "any":
			var decisive: bool = condition["kind"] == "any"
			for part: Dictionary in condition["conditions"]:
				if _holds(part, depth + 1) == decisive:
					return decisive
			return not decisive
		"not":
			return not _holds(condition["condition"], depth + 1)
		"kagpy.expression":
			return Values.js_truth(operand(condition))
	Values.unknown("condition", condition["kind"])
	return false


func _apply(effect: Dictionary) -> void:
	match effect["kind"]:
		"kagpy.expression":
			operand(effect)
		"set":
			set_variable(effect["variableRef"], operand(effect["value"]))
		"add", "subtract":
			var name: String = effect["variableRef"]
			var value: Variant = operand(effect["value"])
			var opcode := "kag_add" if effect["kind"] == "add" else "kag_sub"
			set_variable(name, TjsOperators.apply(opcode, variable(name), value))
		var kind:
			Values.unknown("effect", kind)


static func _compare(operator: String, left: Variant, right: Variant) -> bool:
	if operator == "ne":
		return not TjsOperators.tjs_eq(left, right)
	if operator in _COMPARISONS:
		return TjsOperators.apply(_COMPARISONS[operator], left, right)
	Values.unknown("comparison", operator)
	return false
