extends Control
## All that one run of a story shows and sounds, at the story's own screen size.

const Attrs := preload("attrs.gd")
const Interpreter := preload("../runtime/interpreter.gd")
const Kit := preload("kit.gd")
const Options := preload("../ui/options.gd")
const Prompt := preload("../ui/prompt.gd")
const Sound := preload("sound.gd")
const StageView := preload("stage_view.gd")
const TextView := preload("text_view.gd")

var stage_view: StageView
var options: Options
var sound: Sound
var prompt: Prompt
## Whether the reader has put the text away to see the picture.
var is_text_hidden := false

var _interpreter: Interpreter


func _init(kit: Kit, interpreter: Interpreter) -> void:
	_interpreter = interpreter
	size = kit.screen
	clip_contents = true
	mouse_filter = MOUSE_FILTER_IGNORE
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	options = Options.new(kit, interpreter.stage)
	stage_view = StageView.new(kit, interpreter.stage, interpreter.world.story.settings, options)
	sound = Sound.new(kit.assets, interpreter.stage, interpreter.clock)
	prompt = Prompt.new(kit.screen)
	for part: Node in [stage_view, sound, prompt]:
		add_child(part)
	interpreter.on_tag.connect(stage_view.on_tag)
	interpreter.on_tag.connect(sound.on_tag)
	options.sounded.connect(sound.play_once)


## Catch up with the interpreter, and type for some seconds.
func refresh(seconds := 0.0) -> void:
	var stage := _interpreter.stage
	var state := _interpreter.state
	var wait := _wait_kind()
	stage_view.are_windows_hidden = is_text_hidden or wait == "hidden"
	stage_view.refresh()
	sound.refresh()
	var unread := _unread_text()
	if unread:
		unread.type(seconds * 1000, Attrs.number(stage.config, "user_delay", 30))
		unread = _unread_text()
	for window in stage_view.open_windows():
		var mark := ""
		if window.text == unread:
			mark = "" if unread.is_typing() else "page"
		elif not unread and window == stage_view.window(stage.window) and wait in ["line", "page"]:
			mark = wait
		window.show_mark(mark, stage.config)
	var is_waiting := (
		state in [Interpreter.State.MESSAGE_WAIT, Interpreter.State.CHOICE_WAIT]
		and not prompt.visible
	)
	options.visible = not stage_view.are_windows_hidden
	options.refresh(
		stage_view,
		is_waiting,
		is_waiting and state == Interpreter.State.CHOICE_WAIT,
		unread != null
	)
	prompt.stay_above(stage_view.text_top())


## Whether there is text still to be typed, or a full window to be clicked past.
func is_reading() -> bool:
	return _unread_text() != null


## Spend a click on the text. Return false if the text had no use for it.
func read_on() -> bool:
	var unread := _unread_text()
	if is_text_hidden:
		is_text_hidden = false
	elif unread and not unread.is_typing():
		unread.turn_page()
	elif unread and _interpreter.stage.config.get("click_skip", true):
		unread.complete()
	elif not unread:
		if _interpreter.state == Interpreter.State.MESSAGE_WAIT:
			for window in stage_view.open_windows():
				window.text.mark_read()
		return false
	return true


func _unread_text() -> TextView:
	for window in stage_view.open_windows():
		if window.text.is_typing() or window.text.has_more_pages():
			return window.text
	return null


## "line", "page", "click" or "hidden" while the story waits for a click, and otherwise "".
func _wait_kind() -> String:
	if _interpreter.state != Interpreter.State.MESSAGE_WAIT:
		return ""
	var extras: Dictionary = _interpreter.world.cursor.node.get("kagpy", {})
	return str(extras.get("wait", "page"))
