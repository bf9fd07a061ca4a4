extends SceneTree
## The twin of calls.py's `_in_python`, which gives it a file, the story's size, and two counts.

const Session := preload("res://addons/kagpy/runtime/session.gd")
const Slots := preload("res://addons/kagpy/runtime/slots.gd")

var _given := OS.get_cmdline_user_args()
var _folder := "user://saves%d" % OS.get_process_id()
var _seconds := {}


func _initialize() -> void:
	quit()
	var story := Session.Story.new()
	_timed("Opening the story", story.open.bind("res://story/story.json"), 1)
	var session := Session.new(story)
	session.on_problem.connect(func(problem: Dictionary) -> void: push_error(problem))
	var slots := Slots.new(session, _folder)
	slots.autosave_every = 0
	_timed("`start`, at a file", session.start.bind(_given[0]))
	_timed("`advance`, `choose`", _step.bind(session), _given[3].to_int())
	_timed("`variable`", session.variable.bind("f.x"))
	_timed("`set_variable`", session.set_variable.bind("f.y", 1))
	_timed("`backlog.entries`", session.backlog.entries)
	_timed("`get_execution_history`", session.get_execution_history)
	_timed("`set_locale`, the first time", session.set_locale.bind("de"), 1)
	if "Übersetzt" not in session.backlog.entries()[0]["text"]:
		push_error("the backlog was not translated")
	_timed("`rollback`", session.rollback)
	var checkpoint: String = _timed("`create_checkpoint`", session.create_checkpoint)
	_timed("`restore_checkpoint`", session.restore_checkpoint.bind(checkpoint))
	var old := FileAccess.get_file_as_bytes("res://old.save")
	if _timed("`load`, the first after an edit", session.load_save.bind(old), 1):
		push_error("the old save was refused")
	_timed("`save_game`", slots.save_game.bind(1))
	_timed("`load_game`", slots.load_game.bind(1))
	_timed("`get_all_save_info`", slots.get_all_save_info)
	for number in _given[1].to_int():
		session.read.add(str(number))
	_timed("`save_system`, with every line read", slots.save_system)
	var reopen := func() -> Slots: return Slots.new(Session.new(story), _folder)
	_timed("`SaveSlots`, with every line read", reopen)
	print("figures: ", JSON.stringify(_seconds))


func _step(session: Session) -> void:
	if session.state == Session.State.MESSAGE_WAIT:
		session.advance()
	elif session.choose(0):
		push_error("the story has stopped")


func _timed(name: String, job: Callable, turns := _given[2].to_int()) -> Variant:
	var result: Variant
	var started := Time.get_ticks_usec()
	for turn in turns:
		result = job.call()
		if is_same(result, false):
			push_error(name, " failed")
	_seconds[name] = (Time.get_ticks_usec() - started) / 1e6 / turns
	return result
