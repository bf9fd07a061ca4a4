extends SceneTree
## Times frames of an export's main scene, and clicks as soon as each line is typed.

const Player := preload("res://addons/kagpy/player.gd")


func _initialize() -> void:
	_run()


func _run() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	var player: Player = main.get_node("Story")
	player.title_screen = Player.TitleScreen.NEVER
	root.add_child(main)
	while not player.shown_text():
		await process_frame
	var busy := 0
	var clock := player.interpreter.clock
	var started := Time.get_ticks_usec()
	for frame in OS.get_cmdline_user_args()[0].to_int():
		if not player.screen.is_typing():
			player.advance()
		elif clock.effects.get("trans", 0.0) > clock.now:
			busy += 1
		await process_frame
	var seconds := (Time.get_ticks_usec() - started) / 1e6
	print("figures: ", JSON.stringify({"seconds": seconds, "busy": busy}))
	quit()
