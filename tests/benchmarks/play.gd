extends SceneTree
## Plays a story.json to its end with no view, always picking the first option. Prints the times.

const Interpreter := preload("res://addons/kagpy/runtime/interpreter.gd")
const Story := preload("res://addons/kagpy/runtime/story.gd")


func _initialize() -> void:
	quit()  # It takes effect on return, so that not even a script error can leave Godot running.
	var started := Time.get_ticks_usec()
	var story := Story.new()
	if story.open(OS.get_cmdline_user_args()[0]):
		push_error(story.fault)
		return
	var player := Interpreter.new(story)
	player.on_problem.connect(func(problem: Dictionary) -> void: push_error(problem))
	player.start()
	var first_line := Time.get_ticks_usec()
	var lines := _play(player)
	var ended := Time.get_ticks_usec()
	var report := {
		"to_first_line": (first_line - started) / 1e6,
		"to_end": (ended - first_line) / 1e6,
		"lines": lines.size(),
		"digest": "\n".join(lines).sha256_text(),
	}
	print("kagpy: played ", JSON.stringify(report))


func _play(player: Interpreter) -> PackedStringArray:
	var lines := PackedStringArray()
	while true:
		if player.state == Interpreter.State.MESSAGE_WAIT:
			lines.append(player.stage.speaker + ":" + player.stage.text())
			player.advance()
		elif player.state == Interpreter.State.CHOICE_WAIT:
			player.choose(0)
		else:
			break
	return lines
