extends SceneTree
## Plays story.json with no view, and with rollback and the backlog on, always picking the first
## option. With `first`, it stops at the first line.

const Recorder := preload("res://addons/kagpy/runtime/recorder.gd")


func _initialize() -> void:
	quit()  # It takes effect on return, so that not even a script error can leave Godot running.
	var story := Recorder.Story.new()
	story.open("res://story.json")
	var session := Recorder.new(story)
	session.on_problem.connect(func(problem: Dictionary) -> void: push_error(problem))
	session.start()
	var started := Time.get_ticks_usec()
	var lines := PackedStringArray() if "first" in OS.get_cmdline_user_args() else _play(session)
	var seconds := (Time.get_ticks_usec() - started) / 1e6
	var digest := "\n".join(lines).sha256_text()
	print("figures: ", JSON.stringify({"to_end": seconds, "lines": lines.size(), "digest": digest}))


func _play(session: Recorder) -> PackedStringArray:
	var lines := PackedStringArray()
	var stage := session.stage
	while true:
		if session.state == Recorder.State.MESSAGE_WAIT:
			lines.append(stage.speaker + ":" + stage.text())
			session.advance()
		elif session.state == Recorder.State.CHOICE_WAIT:
			session.choose(0)
		else:
			break
	return lines
