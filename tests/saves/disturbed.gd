extends "res://addons/kagpy/runtime/trace.gd"
## The twin of disturbed.py. The option `disturb` is `reload` or `replay`.

var lines := []
var disturbances := 0

var _last_stop := []


func _init(story: Story, options: Dictionary) -> void:
	super(story, options.merged({"saves": true}, true), lines.append)


func _move() -> String:
	if _options["disturb"] == "reload":
		_reload()
	elif _player.state in Session.RESTS:
		_replay()
	return super()


func _reload() -> void:
	if _player.state == Interpreter.State.END:
		return
	var old := _player as Session
	var fresh := Session.new(old.world.story, 999)
	fresh.on_tag.connect(_tag)
	fresh.on_problem.connect(_problem)
	_player = fresh
	var refusal := fresh.load_save(old.save(0, true))
	if refusal:
		push_error(old.last_error, refusal)
	fresh.world.evaluator.steps = old.world.evaluator.steps
	disturbances += 1


func _replay() -> void:
	var system := JsonText.json_text(_player.world.memory.scopes["sf"])
	if _last_stop and _last_stop[5] == system and (_player as Session).rollback():
		lines.resize(_last_stop[0])
		_picks = _last_stop[1]
		_inputs = _last_stop[2]
		_stops = _last_stop[3]
		_random.state = _last_stop[4]
		_last_stop = []
		disturbances += 1
	else:
		_last_stop = [lines.size(), _picks.duplicate(), _inputs.duplicate(), _stops]
		_last_stop += [_random.state, system]
