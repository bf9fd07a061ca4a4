extends Control
## All that one run of a story shows and sounds, at the story's own screen size.

const Attrs := preload("../view/attrs.gd")
const Kit := preload("../view/kit.gd")
const Options := preload("options.gd")
const Session := preload("../runtime/session.gd")
const Sound := preload("../view/sound.gd")
const StageView := preload("../view/stage_view.gd")
const TextView := preload("../view/text_view.gd")
const Voice := preload("../view/voice.gd")

var kit: Kit
var stage_view: StageView
var options: Options
var sound: Sound
var voice: Voice
## Whether the reader has put the text away to see the picture.
var is_text_hidden := false
## Whether text and effects finish at once.
var is_skipping := false
## Multiplies the story's usual speed of typing. With INF, no `[delay]` holds a page back either.
var text_speed := 1.0

var _session: Session


func _init(shared: Kit, session: Session) -> void:
	kit = shared
	_session = session
	size = kit.screen
	clip_contents = true
	mouse_filter = MOUSE_FILTER_IGNORE
	options = Options.new(kit, session.stage)
	stage_view = StageView.new(kit, session.stage, session.world.story.settings, options)
	sound = Sound.new(kit.assets, session.stage, session.clock)
	voice = Voice.new(kit.assets, session, stage_view)
	for part: Node in [stage_view, sound, voice]:
		add_child(part)
	session.on_tag.connect(stage_view.on_tag)
	session.on_tag.connect(sound.on_tag)
	options.sounded.connect(sound.play_once)


## Catch up with the session, and type for some seconds.
func refresh(seconds := 0.0) -> void:
	var state := _session.state
	var wait := _wait_kind()
	stage_view.are_windows_hidden = is_text_hidden or wait == "hidden" or not kit.pages_text
	sound.is_muted = is_skipping
	if is_skipping:
		stage_view.finish_effects()
	stage_view.refresh()
	sound.refresh()
	var unread := _type(seconds)
	voice.refresh(is_skipping, unread != null and unread.is_typing())
	_show_marks(unread, wait)
	var is_choice := state == Session.State.CHOICE_WAIT
	options.visible = not stage_view.are_windows_hidden
	options.refresh(
		stage_view, is_choice or state == Session.State.MESSAGE_WAIT, is_choice, unread != null
	)


## Draw a stage that a load or a rollback has replaced, and play no effect again.
func restore() -> void:
	is_text_hidden = false
	stage_view.reset()
	sound.reset()
	voice.restore()
	options.forget()


## Take up a new theme or text size. The line stays.
func restyle() -> void:
	stage_view.restyle()
	options.rebuild()


## Whether there is text still to be typed, or a full window to be clicked past.
func is_reading() -> bool:
	return _unread_text() != null


func is_typing() -> bool:
	var unread := _unread_text()
	return unread != null and unread.is_typing()


## Whether text or a button stands in a rectangle of the story's screen.
func is_busy_at(rect: Rect2) -> bool:
	for window in stage_view.open_windows():
		if window.text.touches(Rect2(rect.position - window.text_origin(), rect.size)):
			return true
	for control: Control in options.get_children():
		if control is not Container and control.visible and control.get_rect().intersects(rect):
			return true
	return false


## What has been typed so far in the current window.
func shown_text() -> String:
	var window := stage_view.window(_session.stage.window)
	return window.text.shown_text() if window else ""


## Spend a click on the text, or on a wait under `[clickskip]`. Return false if it is the story's.
func read_on() -> bool:
	var unread := _unread_text()
	var may_hurry: Variant = _session.stage.config.get("click_skip", true)
	if is_text_hidden:
		is_text_hidden = false
	elif unread and not unread.is_typing():
		unread.turn_page()
	elif unread and may_hurry:
		unread.complete()
	elif not unread:
		mark_read()
		return _session.state == Session.State.TIME_WAIT and not may_hurry
	return true


## The reader is done with the text that is there, so a full window need not stop at it again.
func mark_read() -> void:
	if _session.state == Session.State.MESSAGE_WAIT:
		for window in stage_view.open_windows():
			window.text.mark_read()


## Return the text that is still unread, if any.
func _type(seconds: float) -> TextView:
	var unread := _unread_text()
	while unread and is_skipping:
		unread.skip_to_end()
		unread = _unread_text()
	if not unread:
		return null
	var delay := Attrs.number(_session.stage.config, "user_delay", 30)
	unread.type(seconds * 1000, delay / text_speed)
	if text_speed == INF:
		unread.complete()
	return _unread_text()


func _show_marks(unread: TextView, wait: String) -> void:
	var stage := _session.stage
	for window in stage_view.open_windows():
		var mark := ""
		if window.text == unread:
			mark = "" if unread.is_typing() else "page"
		elif not unread and window == stage_view.window(stage.window) and wait in ["line", "page"]:
			mark = wait
		window.show_mark(mark, stage.config)


func _unread_text() -> TextView:
	for window in stage_view.open_windows():
		if window.text.is_typing() or window.text.has_more_pages():
			return window.text
	return null


## "line", "page", "click" or "hidden" while the story waits for a click, and otherwise "".
func _wait_kind() -> String:
	if _session.state != Session.State.MESSAGE_WAIT:
		return ""
	var extras: Dictionary = _session.world.cursor.node.get("kagpy", {})
	return str(extras.get("wait", "page"))
