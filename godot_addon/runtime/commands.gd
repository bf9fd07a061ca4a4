## Game commands: what the story asks of the game, and the checking of its answer.

const Values := preload("values.gd")


class Request:
	var name: String
	var arguments := {}
	var outcomes: Array[String] = []
	## For each outcome, the type of each result that it must come with.
	var results := {}


static func request_for(definition: Dictionary, given: Dictionary) -> Request:
	var request := Request.new()
	request.name = definition["key"]
	for declared: Dictionary in definition["inputs"]:
		if declared["id"] in given:
			request.arguments[declared["id"]] = given[declared["id"]]
		elif "defaultValue" in declared:
			request.arguments[declared["id"]] = (
				Values.normal_members(declared["defaultValue"])["value"]
			)
	for outcome: Dictionary in definition["outcomes"]:
		var kinds := {}
		for result: Dictionary in outcome["results"]:
			kinds[result["id"]] = result["valueType"]["kind"]
		request.results[outcome["id"]] = kinds
	request.outcomes.assign(request.results.keys())
	return request


static func has_type(value: Variant, kind: String) -> bool:
	if kind == "integer":
		return value is int and value >= -Values.MAX_INT32 - 1 and value <= Values.MAX_INT32
	return value is bool if kind == "boolean" else value is String


## What is wrong with an answer, or "".
static func answer_mistake(request: Request, outcome: String, results: Dictionary) -> String:
	if outcome not in request.outcomes:
		var known := ", ".join(request.outcomes)
		return "`%s` has no outcome `%s`; it has %s" % [request.name, outcome, known]
	for name: String in request.results[outcome]:
		var kind: String = request.results[outcome][name]
		if not has_type(results.get(name), kind):
			return "the outcome `%s` needs a result `%s` of type %s" % [outcome, name, kind]
	return ""
