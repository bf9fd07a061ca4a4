## Steps through a story's nodes. Time, clicks and picks all come in from outside.
##
## Each method that moves the story runs it to its next wait. One that can be misused returns what
## was wrong, or "".

## A primitive tag or a game command ran.
signal on_tag(name: String, attrs: Dictionary)
## Something failed. The problem has a `code`, a `message`, a `file` and a `line`.
signal on_problem(problem: Dictionary)

enum State { EXEC, MESSAGE_WAIT, TIME_WAIT, CHOICE_WAIT, COMMAND_WAIT, END }

const Commands := preload("commands.gd")
const Effort := preload("effort.gd")
const Lazy := preload("lazy.gd")
const Menu := preload("menu.gd")
const Slot := preload("slot.gd")
const Stage := preload("stage.gd")
const Story := preload("story.gd")
const TagTable := preload("tags/table.gd")
const Values := preload("values.gd")
const World := preload("world.gd")

## The failures after which going on has no meaning.
const FATAL := ["bad-story", "call-stack", "endless-loop", "missing-label", "no-options"]
## Tags that the compiler may fold into other nodes, so that `on_tag` never hears of them.
const SILENT := ["speaker", "cm", "er", "option", "endlink", "goto", "macro_enter", "macro_exit"]
const _NO_EXTRAS := {}
const _PLAIN_OPTION := {"kind": "link", "pick": "retire"}

var state := State.EXEC
## Whether the story ended because it could not go on.
var failed := false
## In COMMAND_WAIT, the game command that awaits `resolve`.
var request: Commands.Request
var world: World
var stage: Stage
var clock: World.Clock

var _story: Story
var _cursor: World.Cursor
var _rules: World.Rules
var _evaluator: World.Evaluator
var _built_in: TagTable
var _running := false
## Whether tags are being run for a second time, so that `on_tag` has heard of them.
var _is_quiet := false
## Null unless the story has translations. No other story should wait for its script to compile.
var _translator: Object


func _init(story: Story, random_seed := 0) -> void:
	world = World.new(story, random_seed)
	stage = world.stage
	clock = world.clock
	_story = story
	_cursor = world.cursor
	_rules = world.rules
	_evaluator = world.evaluator
	_built_in = TagTable.new(world)
	if story.settings.get("languages") is Dictionary and len(story.settings["languages"]) > 1:
		_translator = Lazy.script("translator.gd").new(world)


## A state as a save spells it.
static func name_of(named: State) -> String:
	return str(State.find_key(named)).to_lower()


static func state_named(name: String) -> State:
	return State[name.to_upper()]


## Show the story in a locale such as `pt_BR`, or with "" in its own language.
func set_locale(code: String) -> void:
	var own := Stage.text_of(_story.settings, "language")
	world.locale = code
	world.locales = Lazy.script("locales.gd").call("locale_chain", code, own)
	if _translator:
		_translator.call("change_locale")
		_retranslate()


## Play from the story's start, or from a label of a file.
func start(file := "", label := "") -> void:
	_cursor.calls.clear()
	failed = false
	request = null
	state = State.EXEC
	_cursor.jump(Story.entry_id(file, label) if file else str(_story.start["entryRef"]), false)
	_settle()
	_evaluator.steps = 0
	_run()


## Click. It ends a MESSAGE_WAIT, or a TIME_WAIT that may be skipped.
func advance() -> void:
	if state == State.MESSAGE_WAIT:
		_turn_page()
		_resume()
	elif state == State.TIME_WAIT and clock.skippable:
		clock.skip()
		_resume()


func update(seconds: float) -> void:
	clock.now += seconds * 1000
	if state == State.TIME_WAIT and clock.now >= clock.until:
		_resume()


## End any TIME_WAIT at once. A loop of nothing but such waits counts as endless.
func skip_wait() -> void:
	if state == State.TIME_WAIT:
		clock.skip()
		state = State.EXEC
		_run()


## Pick from `stage.live_options()`, counting from 0.
func choose(index: int) -> String:
	var options := stage.live_options()
	var count := options.size() if state == State.CHOICE_WAIT else 0
	if index < 0 or index >= count:
		return "there is no option %d: %d are on offer" % [index, count]
	press(options[index])
	return ""


## Pick any option on the stage, a fixed button too, while the story waits for a click.
func press(option: Dictionary) -> void:
	var waiting := state
	if (waiting == State.CHOICE_WAIT or waiting == State.MESSAGE_WAIT) and not option.get("locked"):
		_evaluator.steps = 0
		_pick(option, waiting)
		_settle()
		_run()


## Type a String or bool into one of `stage.fields`. The story reads it at `[commit]`.
func fill(field_id: int, value: Variant) -> void:
	var fields: Array[Dictionary] = []
	for field in stage.fields:
		var changes := {"value": value, "filled": true}
		fields.append(Stage.with(field, changes) if field["id"] == field_id else field)
	stage.fields = fields


## Answer the pending game command. A wrong answer leaves it pending.
func resolve(outcome: String, results := {}) -> String:
	if not request:
		return "no game command is waiting"
	var mistake := Commands.answer_mistake(request, outcome, results)
	if not mistake:
		_accept(request, outcome, results)
		request = null
		state = State.EXEC
		_evaluator.steps = 0
		_settle()
		_run()
	return mistake


## Read a variable such as `f.coins`. One that is unset is null.
func variable(name: String) -> Variant:
	var value: Variant = _rules.variable(name)
	Values.take_error()
	return value


## The story gets a copy. Anything but plain data is refused, and changes nothing.
func set_variable(name: String, value: Variant) -> String:
	_rules.set_variable(name, Values.imported(value, 0))
	return Values.take_message()


func _retranslate() -> void:
	_translator.call("rewrite_stage")


func _resume() -> void:
	_evaluator.steps = 0
	state = State.EXEC
	_run()


func _run() -> void:
	if _running:
		return  # A handler answered from inside the loop below, which goes on.
	_running = true
	while state == State.EXEC:
		_step()
		if Slot.error or _evaluator.problems:
			_settle()
	_running = false
	_arrive()


## The story has come to a wait, or to its end.
func _arrive() -> void:
	if world.memory.journal:
		world.memory.commit()


## Report whatever has failed, as Python's `_attempt` does. Return whether all went well.
func _settle() -> bool:
	if not (Slot.error or _evaluator.problems or _story.fault):
		return true
	var error := Values.take_error()
	if _story.fault:
		# What was found missing is only a sign of the damage.
		_evaluator.problems = []
		error = {"code": "bad-story", "message": _story.fault}
	if error:
		_evaluator.problems.append([error["code"], error["message"], 0])
		if error["code"] in FATAL:
			_end(true)
	var problems := _evaluator.problems
	_evaluator.problems = []
	var place := World.Cursor.place_of(_cursor.node)
	for problem in problems:
		var found := Stage.with({"code": problem[0], "message": problem[1]}, place)
		found["line"] = problem[2] if problem[2] else place["line"]
		on_problem.emit(found)
	return not error


func _end(has_failed: bool) -> void:
	state = State.END
	failed = has_failed
	_cursor.calls.clear()


func _wait(waiting: State) -> void:
	if state == State.EXEC:
		state = waiting


## Each node sets the way on before it evaluates anything, in case that fails.
func _step() -> void:
	var node := _cursor.step()
	if not node or not _evaluator.count_step():
		return
	match node["kind"]:
		"dialogue":
			_cursor.next = node["continuation"]["nodeRef"]
			if _say(node) and state == State.EXEC:
				state = State.MESSAGE_WAIT
		"command":
			_command(node)
		"action":
			_cursor.follow(node["continuation"])
			_rules.apply(node["effects"])
		"branch":
			_cursor.follow(node["whenTrue" if _rules.holds(node["condition"]) else "whenFalse"])
		"jump":
			_cursor.jump(node["target"]["entryRef"], is_same(_extra(node, "keepFrames"), true))
		"call":
			_cursor.follow(node["continuation"])
			_cursor.call_entry(node["target"]["entryRef"])
		"return" when _cursor.calls or not _extra(node, "optional"):
			_return()
		"choice":
			_choice(node)
		"end", "return":
			_offer("end")
		var kind:
			Values.unknown("kind of node", kind)


func _return() -> void:
	var way_back := _cursor.leave_call()
	if "waiting" in way_back:
		_cursor.node = _cursor.find(way_back["node"])
		state = state_named(way_back["waiting"])


## This and the other steps that return a bool return false if they failed.
func _say(node: Dictionary) -> bool:
	if "speakerRef" in node:
		var speaker: Variant = node["speakerRef"]
		stage.set_speaker(_story.speakers[speaker]["name"] if speaker else "")
	return _write(node["text"])


func _write(text: Dictionary) -> bool:
	var segments: Array = text["segments"]
	if "line_end" in stage.config and segments:
		segments = stage.after_line_end(segments)
	if _translator:
		return _write_translated(text, segments)
	if "tones" in stage.config:
		var language := Stage.text_of(_story.settings, "language")
		segments = Lazy.script("tags/tones.gd").call(
			"toned", segments, _tones(), stage.last_text(), language
		)
	for index in segments.size():
		var segment: Dictionary = segments[index]
		var extras: Dictionary = segment["kagpy"] if "kagpy" in segment else _NO_EXTRAS
		if "tags" in extras and not _run_tags(extras["tags"]):
			return false
		var words: String
		if segment["kind"] == "text":
			words = segment["text"]
		else:
			words = _placeholder(text["bindings"][segment["placeholderRef"]])
		stage.write(stage.joined(words) if "joins" in extras and extras["joins"] else words)
	return true


func _run_tags(tags: Array) -> bool:
	for tag: Dictionary in tags:
		if not _run_tag(tag["name"], Values.normal_members(tag["attrs"])):
			return false
	return true


## The source's values and tags run in every language, and in their own order.
func _write_translated(text: Dictionary, segments: Array) -> bool:
	var origin: Dictionary = _translator.call("origin", text["textRef"], segments)
	if "tones" in stage.config:
		origin["tones"] = _tones()
	for segment: Dictionary in segments:
		var extras: Dictionary = segment.get("kagpy", _NO_EXTRAS)
		for tag: Dictionary in extras["tags"] if "tags" in extras else []:
			var attrs := Values.normal_members(tag["attrs"])
			if tag["name"] in _translator.get("LASTING"):
				_run_tag(tag["name"], attrs)
			elif not _is_quiet:
				on_tag.emit(tag["name"], attrs)
		if segment["kind"] != "text":
			var name: String = segment["placeholderRef"]
			origin["values"][name] = _placeholder(text["bindings"][name])
	_translator.call("show", origin)
	return not Slot.error


func _tones() -> Array:
	var rules: Array = Lazy.script("tags/tones.gd").call("tones_of", world)
	return rules if _settle() else []


## Text that a loop writes piles up in the window, so it counts as work.
func _placeholder(operand: Dictionary) -> String:
	var words := Values.kag_text(_rules.operand(operand))
	_evaluator.count_elements(words.length())
	return words if _settle() else ""


func _count_text(segments: Array) -> void:
	var parts := segments.size()
	for segment: Dictionary in segments:
		var extras: Dictionary = segment.get("kagpy", _NO_EXTRAS)
		parts += len(extras["tags"]) if "tags" in extras else 0
	_evaluator.count_elements(Effort.PART * parts + stage.last_text().length())


func _turn_page() -> void:
	var extras: Dictionary = _cursor.node.get("kagpy", _NO_EXTRAS)
	match extras.get("clear"):
		"cm":
			stage.clear_windows()
		"page":
			stage.clear_text(stage.window)
		"er":
			stage.clear_window(stage.window)
		null when "wait" not in extras and stage.config.get("erafterpage"):
			stage.clear_window(stage.window)


func _command(node: Dictionary) -> void:
	var definition: Dictionary = _story.commands[node["commandRef"]]
	_cursor.follow(node["outcomes"][definition["outcomes"][0]["id"]]["continuation"])
	var attrs := _rules.arguments(node["arguments"])
	if Slot.error:
		return
	if definition["category"] == "custom":
		_ask_game(Commands.request_for(definition, attrs))
	elif definition["key"] == "text":
		_say(node)
		_count_text(node["text"]["segments"])
	elif definition["key"] == "problem":
		_evaluator.problems.append(
			[Stage.text_of(attrs, "code"), Stage.text_of(attrs, "message"), 0]
		)
		if attrs.get("fatal"):
			_end(true)
	elif definition["key"] == "close":
		_end(false)
	else:
		_run_tag(definition["key"], attrs)


func _run_tag(name: String, attrs: Dictionary) -> bool:
	var handler := _built_in.handler(name)
	if not handler:
		Values.unknown("command", name)
		return false
	if _evaluator.steps > Effort.LONG_STRETCH:
		if not _evaluator.count_elements(Effort.RECORD * stage.crowd()):
			return false
	stage.touch()
	var shown := attrs
	if _translator:
		var position := Stage.text_of(_cursor.node.get("kagpy", _NO_EXTRAS), "position")
		shown = _translator.call("labelled", name, attrs, position)
	var waits: Variant = handler.call(shown)
	if Slot.error:
		return false
	if waits:
		_wait(State.TIME_WAIT)
	if name not in SILENT and not _is_quiet:
		on_tag.emit(name, attrs)
	return true


## A listener may answer at once.
func _ask_game(asked: Commands.Request) -> void:
	state = State.COMMAND_WAIT
	request = asked
	var steps := _evaluator.steps
	on_tag.emit(asked.name, asked.arguments)
	_evaluator.steps = steps  # An answer given at once was no wait.


func _accept(_asked: Commands.Request, outcome: String, results: Dictionary) -> void:
	var way: Dictionary = _cursor.node["outcomes"][outcome]
	for name: String in way.get("resultBindings", {}):
		_rules.set_variable(way["resultBindings"][name], results.get(name))
	_cursor.follow(way["continuation"])


func _choice(node: Dictionary) -> void:
	for key: String in node["optionOrder"]:
		if not _add_option(node, key):
			return
	_offer(node["whenEmpty"])


func _add_option(node: Dictionary, key: String) -> bool:
	var option: Dictionary = node["options"][key]
	var extras: Dictionary = option.get("kagpy", _NO_EXTRAS)
	if "condition" in option:
		var holds := _rules.holds(option["condition"])
		if not _settle() or not holds:
			return true
	var attrs := Values.normal_members(extras["attrs"]) if "attrs" in extras else _PLAIN_OPTION
	var is_link := is_same(attrs.get("kind"), "link")
	if not is_link:
		var words: Array = option["text"]["segments"]
		attrs = Stage.with(attrs, {"text": "".join(words.map(Stage.text_of.bind("text", "")))})
	if _translator:
		attrs = _translator.call("labelled", "option", attrs, option["text"]["textRef"])
	Menu.add_option(stage, attrs, node["id"], key)
	if is_link:
		if not _write(option["text"]):
			return false
		stage.link = 0
	return "after" not in extras or _write(extras["after"])


func _offer(when_empty: String) -> void:
	if stage.live_options():
		_wait(State.CHOICE_WAIT)
	elif when_empty == "fault":
		Values.fail("none of the options here is available", "no-options")
	elif state == State.EXEC:
		_end(false)


## An option that leads nowhere, or to a missing label, leaves the story waiting.
func _pick(option: Dictionary, waiting: State) -> void:
	var origin := _cursor.find(option["node"])
	if not origin or (option.get("fix") and _cursor.calls):
		return
	var actions := Menu.actions_of(option, origin)
	if "preexp" in option:
		world.memory.scopes["global"]["preexp"] = option["preexp"]
	if actions.get("effects"):
		_rules.apply(actions["effects"])
		_settle()
	if state != State.END and Menu.follow(_cursor, option, actions, name_of(waiting)):
		Menu.settle_pick(stage, option)
		state = State.EXEC


static func _extra(node: Dictionary, name: String) -> Variant:
	var extras: Dictionary = node.get("kagpy", _NO_EXTRAS)
	return extras.get(name)
