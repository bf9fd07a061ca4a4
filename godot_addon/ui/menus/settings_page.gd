extends VBoxContainer
## A row for each of the reader's settings.

const Context := preload("context.gd")
const Language := preload("../language.gd")
const Parts := preload("../parts.gd")
const Settings := preload("../settings.gd")
const Speech := preload("../speech.gd")
const Voice := preload("../../view/voice.gd")
const VoiceControls := preload("voice_controls.gd")
const Words := preload("../words.gd")

const _LANGUAGES_A_ROW := 3
const _TEXT_SIZES := {"100%": 1.0, "125%": 1.25, "150%": 1.5, "200%": 2.0}

var _context: Context
var _settings: Settings


func _init(context: Context) -> void:
	_context = context
	_settings = context.playthrough.settings
	add_theme_constant_override("separation", 0)
	var off_on := {Words.of("Off"): false, Words.of("On"): true}
	var skips := {Words.of("Read text"): false, Words.of("All text"): true}
	_add_languages()
	_add_slider(Words.of("Text speed"), "text_speed", 0.25)
	_add_slider(Words.of("Auto mode delay"), "auto_delay", 0.25)
	_add_switch(Words.of("Text size"), "text_size", _TEXT_SIZES)
	_add_switch(Words.of("Skip"), "skip_unread", skips)
	_add_slider(Words.of("Music"), "music_volume", 0.05)
	_add_slider(Words.of("Sound effects"), "sound_volume", 0.05)
	_add_slider(Words.of("Voices"), "voice_volume", 0.05)
	var cast := VoiceControls.cast(context)
	for actor: String in cast:
		_add_slider(cast[actor], Voice.volume_setting(actor), 0.05)
	_add_switch(Words.of("Reduce motion"), "reduced_motion", off_on)
	if Speech.is_available():
		_add_switch(Words.of("Read aloud"), "speech", off_on)
	if context.allows.call("fullscreen"):
		_add_switch(Words.of("Full screen"), "fullscreen", off_on)


func _add_languages() -> void:
	var session := _context.playthrough.session
	var names := Language.offered(session)
	for first in range(0, names.size() if names.size() > 1 else 0, _LANGUAGES_A_ROW):
		var codes := {}
		for code: String in names.keys().slice(first, first + _LANGUAGES_A_ROW):
			codes[str(names[code])] = code
		_add_switch("" if first else Words.of("Language"), "language", codes)


func _add_slider(caption: String, setting: String, step: float) -> void:
	var slider := HSlider.new()
	var figure := Parts.label("", "KagNote")
	figure.custom_minimum_size.x = _context.em * 3
	figure.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	slider.name = setting
	slider.accessibility_name = caption
	slider.scrollable = false
	slider.step = step
	slider.min_value = Settings.RANGES[Settings.kind_of(setting)].x
	slider.max_value = Settings.RANGES[Settings.kind_of(setting)].y
	slider.value = _settings.value(setting)
	slider.value_changed.connect(_slide.bind(setting, figure))
	_slide(slider.value, setting, figure)
	_add_row(caption, [Parts.expanded(slider), figure])


func _slide(value: float, setting: String, figure: Label) -> void:
	_settings.change(setting, value)
	var is_instant: bool = setting == "text_speed" and value == Settings.RANGES[setting].y
	figure.text = Words.of("Instant") if is_instant else "%d%%" % roundi(value * 100)


func _add_switch(caption: String, setting: String, values: Dictionary) -> void:
	var group := ButtonGroup.new()
	var buttons := []
	var current: Variant = _settings.value(setting)
	if setting == "language":
		current = Language.shown(_context.playthrough.session)
	for text: String in values:
		var button := Parts.button(text, "KagSwitch", _settings.change.bind(setting, values[text]))
		button.name = "%s_%d" % [setting, buttons.size()]
		button.accessibility_name = "%s: %s" % [caption, text]
		button.mouse_filter = MOUSE_FILTER_PASS
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = current == values[text]
		buttons.append(Parts.expanded(button))
	_add_row(caption, buttons)


func _add_row(caption: String, controls: Array) -> void:
	var holder := Parts.expanded(Parts.holding(HBoxContainer.new(), controls))
	holder.size_flags_stretch_ratio = 1.7
	holder.custom_minimum_size.y = _context.em * 1.6
	var row := Parts.holding(HBoxContainer.new(), [Parts.label(caption, "", true), holder])
	var inset := Parts.holding(PanelContainer.new(), [row], "KagInset")
	inset.mouse_filter = MOUSE_FILTER_PASS
	add_child(inset)
