## Reads lines, choices and menus aloud with the system's voice.

const Captions := preload("menus/captions.gd")

var is_on := false:
	set(value):
		if is_on and not value:
			voice.call("")
		is_on = value
## Says a text in place of whatever it was saying. A game may put its own here.
var voice: Callable = _system_voice
## That of the text on show. With "", Godot's own.
var locale := ""


static func is_available() -> bool:
	return DisplayServer.has_feature(DisplayServer.FEATURE_TEXT_TO_SPEECH)


func say(text: String) -> void:
	if is_on and text:
		voice.call(text)


## Say an entry of the backlog.
func say_entry(entry: Dictionary) -> void:
	var speaker: String = entry["speaker"] + ": " if entry["speaker"] else ""
	var options: Array = entry["options"]
	say(". ".join(options.map(Captions.option)) if options else speaker + entry["text"])


func say_control(control: Control) -> void:
	var button := control as Button
	say(control.accessibility_name if control.accessibility_name or not button else button.text)


func _system_voice(text: String) -> void:
	if not is_available():
		return
	var language := (locale if locale else TranslationServer.get_locale()).get_slice("_", 0)
	var voices := DisplayServer.tts_get_voices_for_language(language)
	if not voices:
		voices = DisplayServer.tts_get_voices_for_language("")
	if voices:
		var plain := text.replace("<", " ").replace(">", " ")  # Windows and Linux read SSML.
		DisplayServer.tts_speak(plain, voices[0], 80, 1.0, 1.0, 0, true)
