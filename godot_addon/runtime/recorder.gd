extends "interpreter.gd"
## An interpreter that remembers where it has been: the backlog, read marks and rollback.

## The story is at a new line or choice, or at its end.
signal on_rest
## A rollback or a load has replaced the stage.
signal on_restore
## The stage and the backlog are in another language.
signal on_locale

const Answers := preload("answers.gd")
const Backlog := preload("backlog.gd")
const History := preload("history.gd")
const Marks := preload("marks.gd")

## The waits that rollback returns to.
const RESTS := [State.MESSAGE_WAIT, State.CHOICE_WAIT]
const NO_LINE := [{}, "", "", [], 0, -1, {}, {}, [], {}]
const _NONE := []

var history: History
var backlog := Backlog.new()
var read := Marks.new()
## Whether the present line had been shown before.
var was_read := false

var _answers := Answers.new()
var _line: Array = NO_LINE
## What the next placeholders show, in place of today's values.
var _known_values := []


func _init(story: Story, random_seed := 0) -> void:
	super(story, random_seed)
	history = History.new(world)


func start(file := "", label := "") -> void:
	_forget_the_past()
	super(file, label)


func set_locale(code: String) -> void:
	super(code)
	for line: Array in backlog.lines() if _translator else []:
		_translator.call("rewrite_line", line)
	on_locale.emit()


func press(option: Dictionary) -> void:
	var index := stage.live_options().find(option)
	if state == State.CHOICE_WAIT and index >= 0:
		backlog.note_pick(index)
	super(option)


## What the present line added to the window.
func line_text() -> String:
	return _line[Backlog.TEXT]


## How many lines and choices `rollback` can go back.
func previous_dialogue_steps() -> int:
	if state == State.TIME_WAIT:
		return history.size()
	return maxi(history.size() - 1, 0) if state in RESTS else 0


func can_rollback(steps := 1) -> bool:
	return not _running and steps > 0 and steps <= previous_dialogue_steps()


## If the earlier state cannot be restored, the story stops and reports a problem.
func rollback(steps := 1) -> bool:
	if not can_rollback(steps):
		return false
	var snapshot := history.restore(previous_dialogue_steps() - steps)
	if not snapshot:
		_settle()
		_forget_the_past()
		return false
	var is_line: bool = _cursor.node["kind"] == "dialogue"
	state = State.MESSAGE_WAIT if is_line else State.CHOICE_WAIT
	_line = snapshot[History.LINE]
	was_read = true
	_answers.owe_since(snapshot[History.SERIAL])
	backlog.drop_after(snapshot[History.SERIAL])
	if _translator:
		_retranslate()
	on_restore.emit()
	return true


func can_step_back() -> bool:
	return can_rollback()


func step_back() -> bool:
	return rollback()


## The argument for `rollback` that returns to a backlog entry, or 0 if none does.
func steps_back_to(entry: Dictionary) -> int:
	var index := history.serials().find(entry["serial"])
	return maxi(previous_dialogue_steps() - index, 0) if index >= 0 else 0


func jump_back(entry: Dictionary) -> bool:
	return rollback(steps_back_to(entry))


## The nodes that ran last, oldest first.
func get_execution_history(limit := 0) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for node: Dictionary in _cursor.trail().slice(-limit):
		found.append(Stage.only(node, ["id", "kind"]).merged(World.Cursor.place_of(node)))
	return found


func clear_execution_history() -> void:
	_cursor.clear_trail()


func _forget_the_past() -> void:
	history.clear()


## The line is replaced, as the snapshot that shares it counts the runs that it had.
func _retranslate() -> void:
	if _line[Backlog.RUNS] >= 0:
		var before := stage.runs(stage.window).slice(0, _line[Backlog.RUNS])
		_line = _line.duplicate()
		_line[Backlog.RUNS] = len(_translator.call("rewritten", before, stage.window))
		_translator.call("rewrite_line", _line)
	super()


func _arrive() -> void:
	if state == State.MESSAGE_WAIT:
		was_read = read.add(_cursor.node["text"]["textRef"])
		history.record(_line)
	elif state == State.CHOICE_WAIT:
		_log_choice()
		history.record(_line)
	elif state == State.END:
		_forget_the_past()
	else:
		history.pass_wait()
		return
	on_rest.emit()


func _begin_line(node: Dictionary) -> void:
	var window := stage.window
	var runs := len(stage.texts.get(window, _NONE))
	var style := stage.style(window)
	_line = [node, "", "", _NONE, history.serial + 1, runs, style, _NO_EXTRAS, _NONE, _NO_EXTRAS]


func _say(node: Dictionary) -> bool:
	_begin_line(node)
	if not super(node):
		return false
	_line[Backlog.SPEAKER] = stage.speaker
	_log(_line)
	return true


func _choice(node: Dictionary) -> void:
	_begin_line(node)
	super(node)


func _placeholder(operand: Dictionary) -> String:
	var value: String = _known_values.pop_front() if _known_values else super(operand)
	_line[Backlog.VALUES] += [value]
	return value


func _log(line: Array) -> void:
	var text := ""
	if line[Backlog.RUNS] >= 0:
		var written: Array = stage.texts.get(stage.window, _NONE)
		for index in range(line[Backlog.RUNS], written.size()):
			text += written[index]["text"]
		line[Backlog.TEXT] = text
		line[Backlog.SHOWN] = written.slice(line[Backlog.RUNS])
	if _translator:
		var options: Array = stage.live_options() if line[Backlog.CHOICE] else _NONE
		line[Backlog.SOURCE] = _translator.call("source_of_line", line[Backlog.SHOWN], options)
	if text.lstrip(" \n") or line[Backlog.CHOICE]:
		if "history_output" not in stage.config or stage.config["history_output"]:
			backlog.add(line)


func _log_choice() -> void:
	var live := stage.live_options()
	var choice := {"kind": "choice", "options": live.map(stage.caption)}
	choice["option_ids"] = live.map(_caption_id)
	var serial := history.serial + 1
	_log(
		[_cursor.node, stage.speaker, "", _NONE, serial, -1, _NO_EXTRAS, choice, _NONE, _NO_EXTRAS]
	)


func _caption_id(option: Dictionary) -> String:
	var origin := _story.node(option["node"]) if option["key"] else _NO_EXTRAS
	return origin["options"][option["key"]]["text"]["textRef"] if "options" in origin else ""


func _rollback_rule() -> String:
	var definition: Dictionary = _story.commands[_cursor.node["commandRef"]]
	return Stage.text_of(definition.get("kagpy", _NO_EXTRAS), "rollback", "barrier")


func _answer_key(asked: Commands.Request) -> String:
	var position := World.Cursor.position_of(_cursor.node)
	var arguments: String = Lazy.script("json_text.gd").call("json_text", asked.arguments)
	return "%s %s" % [position if position else _cursor.node["id"], arguments]


## A `once` command that was rolled back gets its first answer again, unasked.
func _ask_game(asked: Commands.Request) -> void:
	if _rollback_rule() == "barrier":
		_forget_the_past()
	var answer := _answers.take(_answer_key(asked)) if _answers.owed else {}
	if answer and not Commands.answer_mistake(asked, answer["outcome"], answer["results"]):
		_accept(asked, answer["outcome"], answer["results"])
	else:
		super(asked)


func _accept(asked: Commands.Request, outcome: String, results: Dictionary) -> void:
	if _rollback_rule() == "once":
		var kinds: Dictionary = asked.results[outcome]
		var kept := Stage.only(results, kinds.keys())
		_answers.note(
			history.serial, {"key": _answer_key(asked), "outcome": outcome, "results": kept}
		)
	super(asked, outcome, results)
