## Puts each of the game's own tags to the game, once, and checks the answer.

## A command has no handler, and waits for `resolve`.
signal asked(command: String, arguments: Dictionary)
## A command has failed, and the reader has chosen not to try it again.
signal cancelled

const Commands := preload("../runtime/commands.gd")
const Handlers := preload("handlers.gd")
const Playthrough := preload("playthrough.gd")
const Shell := preload("shell.gd")
const Words := preload("words.gd")

const _BLANK_RESULTS := {"integer": 0, "boolean": false}
## A story that loops over commands gets no more than this many answers in a frame.
const _MOST_IN_A_ROW := 64

var _playthrough: Playthrough
var _shell: Shell
var _games := []
var _announced: Commands.Request
## Counts the askings, so that a late answer to an earlier one is dropped.
var _attempt := 0


func _init(playthrough: Playthrough, shell: Shell) -> void:
	_playthrough = playthrough
	_shell = shell


func add_handlers(game: Object) -> void:
	_games = [game] + _games.filter(is_instance_valid)


## The text before a command is read first. `is_heard` says whether anything listens to `asked`.
func update(is_heard: bool) -> void:
	for turn in _MOST_IN_A_ROW:
		var request := _pending()
		if not request or request == _announced:
			return
		if _playthrough.is_paused or _playthrough.screen.is_reading():
			return
		_announced = request
		_ask(request, is_heard)


## Return what is wrong with the answer, or "".
func resolve(outcome: String, results: Dictionary) -> String:
	if not _playthrough.session:
		return "no story is playing"
	var mistake := _playthrough.session.resolve(outcome, results)
	if not mistake:
		_shell.close(Shell.Level.DIALOG)
		_playthrough.refresh()
	return mistake


## A failure is none of the author's outcomes, so the story takes none of them.
func fail(reason: String) -> void:
	var request := _pending()
	if not request:
		return
	_attempt += 1
	var question := Words.of(
		"Something went wrong in {command}: {reason}", {"command": request.name, "reason": reason}
	)
	_shell.ask(question, {Words.of("Retry"): _retry, Words.of("Cancel"): cancelled.emit})


func _pending() -> Commands.Request:
	return _playthrough.session.request if _playthrough.session else null


func _retry() -> void:
	_announced = null


func _ask(request: Commands.Request, is_heard: bool) -> void:
	_attempt += 1
	for game: Object in _games.filter(is_instance_valid):
		var handlers := Handlers.handlers_of(game, _playthrough.session.world.story.commands)
		if request.name in handlers:
			_call(handlers[request.name], request)
			return
	if is_heard:
		asked.emit(request.name, request.arguments.duplicate())
	else:
		_ask_reader(request)


func _call(handler: Callable, request: Commands.Request) -> void:
	var attempt := _attempt
	var answer: Variant = await handler.call(request.arguments.duplicate())
	if not is_instance_valid(_playthrough) or _pending() != request or attempt != _attempt:
		return
	if is_same(answer, true):
		return
	var results: Dictionary = answer if answer is Dictionary else {"outcome": answer}
	var outcome: Variant = results.get("outcome")
	# A handler that breaks off returns nothing too, so that can stand only for a sole outcome.
	if not outcome and answer == null and request.outcomes.size() == 1:
		outcome = request.outcomes[0]
	var mistake := resolve(str(outcome), results) if outcome else "its handler gave no outcome"
	if not _playthrough.accepts(mistake, "bad-answer"):
		fail(mistake)


## With no handler and no listener, the reader picks the outcome, so that any export plays.
func _ask_reader(request: Commands.Request) -> void:
	var question := request.name
	for argument: String in request.arguments:
		question += "  %s=%s" % [argument, request.arguments[argument]]
	var answers := {}
	for outcome in request.outcomes:
		var results := {}
		var kinds: Dictionary = request.results[outcome]
		for result: String in kinds:
			results[result] = _BLANK_RESULTS.get(kinds[result], "")
		answers[outcome] = resolve.bind(outcome, results)
	_shell.ask(question, answers)
