extends Control
## Holds a story's session, screen and saves together, and moves them on in time.

## There is a new session and screen.
signal opened
## A load or a rollback has replaced the stage.
signal restored
signal reported(details: Dictionary)

const BundledFonts := preload("../view/bundled_fonts.gd")
const Kit := preload("../view/kit.gd")
const Language := preload("language.gd")
const Pace := preload("../runtime/pace.gd")
const Parts := preload("parts.gd")
const Photographer := preload("photographer.gd")
const Saves := preload("saves.gd")
const Screen := preload("screen.gd")
const Session := preload("../runtime/session.gd")
const Settings := preload("settings.gd")
const Story := preload("../runtime/story.gd")
const Themes := preload("themes.gd")

## These are null until a story is open. The last two stay so if there is no folder for saves.
var session: Session
var screen: Screen
var pace: Pace
var saves: Saves
var photographer: Photographer
var settings := Settings.new()
var is_playing := false
## Whether a menu or a question stands over the story.
var is_paused := false:
	set(value):
		is_paused = value
		if photographer:
			photographer.cover(value)

## The arguments of the newest `open`.
var _source := []
var _fonts: BundledFonts
var _page_seconds := 0.0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	resized.connect(_fit)


func _exit_tree() -> void:
	keep()


func _notification(what: int) -> void:
	# A phone or a browser may end a game that is out of sight with no other warning.
	if what in [NOTIFICATION_APPLICATION_PAUSED, NOTIFICATION_WM_WINDOW_FOCUS_OUT]:
		keep()


## Whether input is the story's. While a game command is pending, it is the game's.
func is_listening() -> bool:
	return is_playing and not is_paused and (not session.request or screen.is_reading())


## Do nothing if that story is open already. Return whether it is open.
func open(path: String, random_seed: int, save_folder: String) -> bool:
	if session and _source == [path, random_seed, save_folder]:
		return true
	close()
	if save_folder and save_folder not in _source:
		settings.load_from(save_folder.path_join("settings.json"))
	_source = [path, random_seed, save_folder]
	var story := Story.new()
	if not accepts(story.open(path), "bad-story"):
		return false
	session = Session.new(story, random_seed if random_seed else randi())
	pace = Pace.new(session)
	_fonts = BundledFonts.new(path.get_base_dir())
	saves = Saves.new(session, save_folder) if save_folder else null
	_add_screen(story.settings, path.get_base_dir().path_join("assets"))
	photographer = Photographer.new(screen, session, saves) if saves else null
	Language.apply(session, screen.kit.assets, settings.value("language"))
	session.on_problem.connect(reported.emit)
	session.on_restore.connect(_on_restore)
	opened.emit()
	accepts(saves.last_error if saves else "", "bad-save")
	return true


func close() -> void:
	if session:
		keep()
		session.state = Session.State.END  # A listener may be stopping it from inside its loop.
		session.request = null
		Parts.discard(screen)
	is_playing = false
	session = null
	screen = null
	pace = null
	saves = null
	photographer = null


## Open the story afresh. Only `sf` and the read marks stay.
func reset() -> void:
	var old := session
	close()
	if old and callv("open", _source):
		session.world.memory.replace_scope("sf", old.world.memory.scope("sf"))
		session.read.add_bytes(old.read.to_bytes())


## Take up the `language` setting. The line stays, and is shown whole.
func change_language() -> void:
	if Language.apply(session, screen.kit.assets, settings.value("language")):
		screen.stage_view.reset()
	screen.stage_view.refresh()
	for window in screen.stage_view.open_windows():
		window.text.complete()


## Write all that would be lost if the game ended now.
func keep() -> void:
	accepts(settings.save(), "bad-save")
	if saves and screen.visible:
		if is_playing and session.state in Session.RESTS:
			saves.save_game(Saves.AUTO_SLOT)
			photographer.shoot()
		accepts("" if saves.save_system() else saves.last_error, "bad-save")


## `file` is a path in the kagpy project, or in the first script's folder; "" is that script.
func start(file: String, label: String) -> void:
	var story := session.world.story
	var first := str(story.start["entryRef"]).get_slice("*", 0)
	if label and not file:
		file = first
	elif file and not story.entry(Story.entry_id(file)):
		file = first.get_base_dir().path_join(file)
	_begin()
	session.start(file, label.trim_prefix("*"))
	refresh()


func update(seconds: float) -> void:
	if photographer:
		photographer.update()
	var is_held := is_paused or screen.is_text_hidden
	is_held = is_held and session.state not in [Session.State.END, Session.State.COMMAND_WAIT]
	screen.stage_view.video.hold(is_held)
	if is_held:
		refresh()
		return
	if session.state == Session.State.TIME_WAIT and screen.is_reading() and pace.skip == "off":
		session.clock.until += seconds * 1000  # A pause begins when its text has been typed.
	if pace.auto or pace.skip != "off":
		_read_by_itself(seconds)
	var is_spoken := screen.sound.is_voice_playing() or screen.voice.is_playing()
	pace.update(seconds, screen.is_reading() or is_spoken)
	refresh(seconds)


## A listener may have stopped the story meanwhile.
func refresh(seconds := 0.0) -> void:
	if screen:
		var is_new := session.state == Session.State.MESSAGE_WAIT and not session.was_read
		screen.is_skipping = pace.skip == "all" or (pace.skip == "read" and not is_new)
		screen.refresh(seconds)


## Do what a click does.
func advance() -> void:
	if not is_playing or is_paused:
		return
	if pace.auto or pace.skip != "off":
		stop_pace()
	elif not screen.read_on():
		if session.state == Session.State.CHOICE_WAIT:
			screen.options.take_focus()
		session.advance()
	refresh()


func stop_pace() -> void:
	pace.auto = false
	pace.skip = "off"


## Call a method of `saves` for the game, which hears of a failure as a problem.
func use_slot(method: String, slot: Variant) -> bool:
	if not saves:
		return accepts("set `save_folder` before saving or loading", "bad-save")
	return saves.call(method, slot) or accepts(saves.last_error, "bad-save")


## The theme for controls whose text is `em` pixels high, with a font that covers the story.
func theme_at(em: float) -> Theme:
	var made := Themes.new(em).under_those_of(self)
	if _fonts:
		made.default_font = _fonts.font(get_theme_default_font())
	return made


func story_setting(key: String, omitted: Variant) -> Variant:
	return session.world.story.settings.get(key, omitted) if session else omitted


## Return whether there is no mistake, and report it if there is.
func accepts(mistake: String, code: String) -> bool:
	if mistake:
		reported.emit({"code": code, "message": mistake, "file": "", "line": 0})
	return not mistake


func _add_screen(story_settings: Dictionary, asset_folder: String) -> void:
	var kit := Kit.new(story_settings, asset_folder, self, session.clock)
	kit.assets.failed.connect(accepts.bind("bad-asset"))
	kit.faulted.connect(accepts)
	screen = Screen.new(kit, session)
	screen.hide()
	screen.voice.setting = settings.value
	screen.options.filled.connect(session.fill)
	screen.options.submitted.connect(advance)
	add_child(screen)
	_fit()


func _begin() -> void:
	is_playing = true
	screen.show()


func _on_restore() -> void:
	_begin()
	stop_pace()
	screen.restore()
	restored.emit()


## The story knows nothing of full windows, so auto mode turns their pages here.
func _read_by_itself(seconds: float) -> void:
	var is_full := screen.is_reading() and not screen.is_typing()
	_page_seconds = _page_seconds + seconds if is_full else 0.0
	var letters := screen.shown_text().length() if is_full else 0
	if _page_seconds > pace.auto_seconds + pace.auto_seconds_a_character * letters:
		screen.read_on()
	elif not screen.is_reading():
		screen.mark_read()


func _fit() -> void:
	if screen:
		var ratio := size / screen.size
		screen.scale = Vector2.ONE * maxf(minf(ratio.x, ratio.y), 0.001)
		screen.position = ((size - screen.size * screen.scale) / 2).round()
		screen.propagate_call("queue_redraw")  # Glyphs are drawn for one scale.
