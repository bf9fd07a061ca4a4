## Carries the reader's settings, and the author's theme and view, to a playthrough's screen.

const Look := preload("look.gd")
const Mixer := preload("../view/mixer.gd")
const NinePatch := preload("nine_patch.gd")
const Playthrough := preload("playthrough.gd")
const Session := preload("../runtime/session.gd")
const Settings := preload("settings.gd")

const _BUSES := {
	"music_volume": Mixer.MUSIC_BUS,
	"sound_volume": Mixer.EFFECTS_BUS,
	"voice_volume": Mixer.VOICE_BUS,
}

var skin: Texture2D
var has_own_view := false
## Takes a frame, and returns the current window's top left, or its whole rectangle.
var place_window := Callable()

var _playthrough: Playthrough


func _init(playthrough: Playthrough) -> void:
	_playthrough = playthrough


func set_volume(setting: String) -> void:
	var volume: float = _playthrough.settings.value(setting)
	AudioServer.set_bus_volume_linear(Mixer.bus_index(_BUSES[setting]), volume)


func set_speeds() -> void:
	var speed: float = _playthrough.settings.value("text_speed")
	var delay: float = _playthrough.settings.value("auto_delay")
	_playthrough.screen.text_speed = INF if speed == Settings.RANGES["text_speed"].y else speed
	_playthrough.pace.auto_seconds = delay
	_playthrough.pace.auto_seconds_a_character = delay * 0.04


func restyle() -> void:
	var screen := _playthrough.screen
	if not screen:
		return
	var kit := screen.kit
	kit.text_scale = _playthrough.settings.value("text_size")
	kit.reduced_motion = _playthrough.settings.value("reduced_motion")
	kit.pages_text = not has_own_view
	kit.window_skin = NinePatch.style_of(skin) if skin else null
	if skin and not kit.window_skin:
		var mistake := "%s is no nine-patch: its top and left edges need a black mark"
		_playthrough.accepts(mistake % skin.resource_path, "bad-asset")
	screen.options.theme = _playthrough.theme_at(Look.font_size(kit.screen) * kit.text_scale)
	screen.stage_view.place_window = _place if place_window.is_valid() else Callable()
	screen.restyle()


## The line as plain data, for a game's own view.
func frame() -> Dictionary:
	var session := _playthrough.session
	if not session:
		return {}
	var screen := _playthrough.screen
	var stage := session.stage
	var is_choice := session.state == Session.State.CHOICE_WAIT and not screen.is_reading()
	return {
		"speaker": stage.speaker,
		"speaker_id": stage.speaker_id,
		"text": stage.text(),
		"shown_text": screen.shown_text(),
		"is_typing": screen.is_typing(),
		"is_waiting": session.state == Session.State.MESSAGE_WAIT and not screen.is_typing(),
		"speaker_rect": screen.stage_view.character_rect(stage.speaker_id),
		"mouth": screen.voice.mouth,
		"choices": stage.live_options().map(stage.caption) if is_choice else [],
	}


func _place(rect: Rect2) -> Rect2:
	if not place_window.is_valid():
		return rect
	var place: Variant = place_window.call(frame().merged({"window_rect": rect}))
	if place is Vector2:
		return Rect2(place, rect.size)
	return place if place is Rect2 else rect
