extends SceneTree
## Reads an export in its real player, picking at random, and prints which waits filled a window.
##
## Its arguments are a locale, how many times to read, and how many waits each time at most.

const Player := preload("res://addons/kagpy/player.gd")
const Session := preload("res://addons/kagpy/runtime/session.gd")

var _seen := []
var _last_start := 0


func _initialize() -> void:
	_run()


func _run() -> void:
	var arguments := OS.get_cmdline_user_args()
	var main: Node = load("res://main.tscn").instantiate()
	var player: Player = main.get_node("Story")
	player.autoplay = false
	player.standalone = false
	player.settings.change("language", arguments[0])
	player.settings.change("text_speed", 3)
	root.add_child(main)
	await process_frame
	for reading in int(arguments[1]):
		seed(reading)
		player.stop()
		player.start()
		for wait in int(arguments[2]):
			await _read_on(player)
	player.stop()
	await create_timer(0.3).timeout
	print("seen: ", JSON.stringify(_seen))
	quit()


func _page_start(player: Player) -> int:
	var window := player.screen.stage_view.window(player.interpreter.stage.window)
	return window.text._first if window else 0


func _read_on(player: Player) -> void:
	var session := player.interpreter
	var screen := player.screen
	screen.refresh(60)
	# A full page that the reader has already clicked past turns by itself.
	var is_full := _page_start(player) not in [0, _last_start]
	while screen.is_reading():
		for window in screen.stage_view.open_windows():
			is_full = is_full or (window.text.has_more_pages() and not window.text.layout.is_turned)
		screen.read_on()
		screen.refresh(60)
	_last_start = _page_start(player)
	var node := session.world.cursor.node
	if "text" in node or node["kind"] == "choice":
		_seen.append([node["id"], session.stage.text(), is_full])
	if session.state == Session.State.CHOICE_WAIT:
		player.choose(randi() % session.stage.live_options().size())
	elif session.state == Session.State.TIME_WAIT:
		session.skip_wait()
	elif session.state == Session.State.MESSAGE_WAIT:
		player.advance()
	else:
		return
	screen.stage_view.finish_effects()
	await process_frame
