extends SceneTree
## Plays story.json with no view, and with rollback and the backlog on, always picking the first
## option. With `first`, it stops at the first line. With `bare`, it records nothing.

const Interpreter := preload("res://addons/kagpy/runtime/interpreter.gd")
const Recorder := preload("res://addons/kagpy/runtime/recorder.gd")
const Tally := preload("tally.gd")


func _initialize() -> void:
	quit()  # It takes effect on return, so that not even a script error can leave Godot running.
	var story := Interpreter.Story.new()
	story.open("res://story.json")
	var is_bare := "bare" in OS.get_cmdline_user_args()
	var session := Interpreter.new(story) if is_bare else Recorder.new(story)
	session.on_problem.connect(func(problem: Dictionary) -> void: push_error(problem))
	session.start()
	var tally := Tally.new()
	if "first" not in OS.get_cmdline_user_args():
		_play(session, tally)
	tally.report()


func _play(session: Interpreter, tally: Tally) -> void:
	var stage := session.stage
	while session.state != Interpreter.State.END:
		if session.state == Interpreter.State.MESSAGE_WAIT:
			tally.add(stage.speaker, stage.text())
			session.advance()
		elif session.choose(0):
			return
