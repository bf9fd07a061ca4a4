extends SceneTree
## Plays story.json with no view, and with rollback and the backlog on, always picking the first
## option. With `first`, it stops at the first line.

const Recorder := preload("res://addons/kagpy/runtime/recorder.gd")
const Tally := preload("tally.gd")


func _initialize() -> void:
	quit()  # It takes effect on return, so that not even a script error can leave Godot running.
	var story := Recorder.Story.new()
	story.open("res://story.json")
	var session := Recorder.new(story)
	session.on_problem.connect(func(problem: Dictionary) -> void: push_error(problem))
	session.start()
	var tally := Tally.new()
	if "first" not in OS.get_cmdline_user_args():
		_play(session, tally)
	tally.report()


func _play(session: Recorder, tally: Tally) -> void:
	var stage := session.stage
	while session.state != Recorder.State.END:
		if session.state == Recorder.State.MESSAGE_WAIT:
			tally.add(stage.speaker, stage.text())
			session.advance()
		elif session.choose(0):
			return
