## Plays a story with no screen and no delays, and describes what happens as JSON Lines.

const Commands := preload("commands.gd")
const Functions := preload("functions.gd")
const Interpreter := preload("interpreter.gd")
const JsOperators := preload("js_operators.gd")
const JsonText := preload("json_text.gd")
const Memory := preload("memory.gd")
const Random := preload("random.gd")
const Session := preload("session.gd")
const Story := preload("story.gd")
const Values := preload("values.gd")

const DEFAULT_LIMIT := 1_000_000
## Keeps random picks apart from the story's own random numbers.
const _PICK_STREAM := 0x5BD1E995

## With the option `saves`, the save of the last wait or choice that was printed.
var save := PackedByteArray()

var _options: Dictionary
var _write: Callable
var _picks: Array
var _inputs: Array
var _then: String
var _limit: int
var _random: Random
var _status := 0
var _stops := 0
var _player: Interpreter


## The options are the fields of Python's `TraceOptions`.
func _init(story: Story, options: Dictionary, write: Callable) -> void:
	var random_seed: int = options.get("seed", 0)
	_options = options
	_write = write
	_picks = Functions.elements(options.get("choose"))
	_picks.reverse()
	_inputs = Functions.elements(options.get("inputs"))
	_inputs.reverse()
	_then = options.get("then", "stop")
	_limit = options.get("limit", DEFAULT_LIMIT)
	_random = Random.new(random_seed ^ _PICK_STREAM)
	var is_saving: bool = options.get("saves") or "load" in options
	_player = Session.new(story, random_seed) if is_saving else Interpreter.new(story, random_seed)
	if options.get("locale"):
		_player.set_locale(options["locale"])
	_player.on_tag.connect(_tag)
	_player.on_problem.connect(_problem)


## Read what someone typed for a result or a field.
static func typed_value(text: String, kind: String) -> Variant:
	if kind == "integer":
		return Values.js_int32(Functions.to_integer(text))
	if kind == "boolean":
		return Values.js_truth(Functions.to_flag(text))
	return text


## Write the whole trace, and return the exit status.
func run() -> int:
	var reason := _begin()
	while not reason:
		reason = _move()
	var variables := {}
	for scope in Memory.STORED_SCOPES:
		var values := _player.world.memory.scope(scope)
		var names := values.keys()
		names.sort()
		for name: String in names:
			if values[name] != null:
				variables[scope + "." + name] = values[name]
	_emit("end", {"reason": reason, "text": _player.stage.text(), "vars": variables})
	return _status


## Return the reason if the trace ends before it starts.
func _begin() -> String:
	if "load" not in _options:
		_player.start()
		return ""
	var refusal := (_player as Session).load_save(str(_options["load"]).hex_decode())
	if refusal:
		_problem({"code": "bad-save", "message": refusal, "file": "", "line": 0})
	return "error" if refusal else ""


## Answer the present wait. Return the reason if the trace ends here.
func _move() -> String:
	if _player.state == Interpreter.State.END:
		return "error" if _player.failed else "end"
	if _player.state == Interpreter.State.TIME_WAIT:
		_player.skip_wait()
		return ""
	if _stops >= _limit:
		return "limit"
	_stops += 1
	if not _player.request:
		_fill_fields()
	if _options.get("saves"):
		save = (_player as Session).save(0, true)
		if not save:
			var message := "the story cannot be saved: " + (_player as Session).last_error
			_problem({"code": "bad-save", "message": message, "file": "", "line": 0})
			return "error"
	if _player.request:
		return _answer(_player.request)
	if _player.state == Interpreter.State.MESSAGE_WAIT:
		_emit("wait", _message())
		_player.advance()
		return ""
	var chosen := _pick(_player.stage.live_options().map(_player.stage.caption), {})
	if chosen:
		_player.choose(chosen - 1)
	return "" if chosen else "stopped"


## A game command's outcomes are a choice, if it has several.
func _answer(request: Commands.Request) -> String:
	var chosen := _pick(request.outcomes, {"command": request.name})
	if chosen:
		_resolve(request, request.outcomes[chosen - 1])
	return "" if chosen else "stopped"


func _resolve(request: Commands.Request, outcome: String) -> void:
	var results := {}
	for name: String in request.results[outcome]:
		var text: String = _inputs.pop_back() if _inputs else ""
		results[name] = typed_value(text, request.results[outcome][name])
	_player.resolve(outcome, results)


func _fill_fields() -> void:
	for field in _player.stage.fields:
		if _inputs and not field.get("filled") and _player.stage.is_shown(field):
			_player.fill(field["id"], typed_value(_inputs.pop_back(), str(field.get("type"))))


## The number of the option chosen, or 0. A pick may be text, so as to be of any size.
func _pick(captions: Array, more: Dictionary) -> int:
	var count := captions.size()
	var chosen: Variant = null
	if _picks:
		chosen = _picks.pop_back()
	elif _then == "random":
		chosen = _random.between(1, count)
	elif _then != "stop":
		chosen = 1 if _then == "first" else count
	var number := JsOperators.js_index(chosen)
	var valid := number >= 1 and number <= count
	var keys := _message()
	keys["options"] = captions.map(func(caption: String) -> Dictionary: return {"text": caption})
	keys["chosen"] = null
	if valid:
		keys["chosen"] = number
	_emit("choice", keys.merged(more))
	if chosen != null and not valid:
		var place := Interpreter.World.Cursor.place_of(_player.world.cursor.node)
		var message := "the pick %s is not one of these %d options" % [chosen, count]
		_problem({"code": "bad-pick", "message": message}.merged(place))
	return number if valid else 0


func _message() -> Dictionary:
	return {"speaker": _player.stage.speaker, "text": _player.stage.text()}


func _tag(name: String, attrs: Dictionary) -> void:
	_emit("tag", {"name": name, "attrs": attrs})
	var request := _player.request
	if request and request.outcomes.size() == 1:
		_resolve(request, request.outcomes[0])


func _problem(problem: Dictionary) -> void:
	_status = 1
	_emit("problem", problem)


func _emit(event: String, keys: Dictionary) -> void:
	_write.call(JsonText.json_text({"event": event}.merged(keys)) + "\n")
