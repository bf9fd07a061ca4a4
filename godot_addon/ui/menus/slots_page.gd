extends GridContainer
## A card for each slot, to save into or to load from.

const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Parts := preload("../parts.gd")
const Saves := preload("../saves.gd")
const Words := preload("../words.gd")

const _CARD_EMS := 11.5
const _LEAST_ROWS := 3

var first: Control

var _context: Context
var _saves: Saves


## `page` is "save" or "load". There is always a row of free slots to save into.
func _init(context: Context, page: String) -> void:
	_context = context
	_saves = context.playthrough.saves
	var room := context.size.x / context.em - (3.0 if context.is_narrow() else 12.0)
	columns = maxi(int(room / _CARD_EMS), 1)
	var infos: Array = _saves.with_autosave()
	var is_used := func(info: Dictionary) -> bool: return info["exists"]
	if page == "save":
		infos = infos.slice(2)
		var rows := maxi(floori(float(infos.rfind_custom(is_used)) / columns) + 2, _LEAST_ROWS)
		infos = infos.slice(0, rows * columns)
	else:
		infos = infos.filter(is_used)
	var start: Variant = _saves.newest() if page == "load" else null
	for info: Dictionary in infos:
		var action := _context.perform.bind(page + "_slot", {"place": info["slot"], "ask": true})
		var button := Parts.button("", "KagCard", action)
		button.name = "%s_%s" % [page, info["slot"]]
		add_child(_card(button, info, room / columns * context.em))
		if not first and (is_same(info["slot"], start) or not info["exists"]):
			first = button
	if not infos:
		add_child(Parts.label(Words.of("Nothing has been saved yet."), "", true))
	for filler in maxi(columns - infos.size(), 0) if infos else 0:
		add_child(_sharing_width(Parts.gap(0)))


func _card(button: Button, info: Dictionary, width: float) -> Control:
	var caption := Captions.slot(info["slot"])
	var time := Parts.label(_time(info), "KagNote")
	time.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	time.clip_text = true
	var heading := [Parts.label(caption, "KagSpeaker"), _sharing_width(time)]
	var text := Parts.label(_summary(info), "KagNote")
	text.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var rows := [_picture(info, width), Parts.holding(HBoxContainer.new(), heading), text]
	var card := Parts.card(button, Parts.holding(VBoxContainer.new(), rows))
	button.accessibility_name = "%s. %s" % [caption, text.text]
	if info["exists"]:
		var erase := _context.perform.bind("delete_slot", {"place": info["slot"], "ask": true})
		button.gui_input.connect(_erase_on_key.bind(erase))
		card.add_child(_eraser(erase))
	return _sharing_width(card)


func _picture(info: Dictionary, width: float) -> Control:
	var picture := TextureRect.new()
	picture.texture = _saves.picture(info["slot"]) if info["exists"] else null
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_COVERED
	var well := ColorRect.new()
	well.color = Color(0, 0, 0, 0.25)
	var shape := maxf(_context.playthrough.screen.size.aspect(), 4.0 / 3)
	well.custom_minimum_size.y = (width - _context.em * 1.7) / shape
	return Parts.holding(MarginContainer.new(), [well, picture])


## Keys and gamepads have `_erase_on_key` instead, so that it is not in their way.
func _eraser(erase: Callable) -> Control:
	var button := Parts.button("×", "KagQuickButton", erase)
	button.accessibility_name = Words.of("Delete")
	button.focus_mode = FOCUS_ACCESSIBILITY
	var plate := Parts.holding(PanelContainer.new(), [button], "KagQuickMenu")
	plate.size_flags_horizontal = SIZE_SHRINK_END
	plate.size_flags_vertical = SIZE_SHRINK_BEGIN
	var inset := Parts.holding(PanelContainer.new(), [plate], "KagInset")
	inset.mouse_filter = MOUSE_FILTER_IGNORE
	return inset


static func _erase_on_key(event: InputEvent, erase: Callable) -> void:
	var is_key: bool = event is InputEventKey and event.get("keycode") == KEY_DELETE
	var is_pad: bool = event is InputEventJoypadButton and event.get("button_index") == JOY_BUTTON_X
	if (is_key or is_pad) and event.is_pressed():
		erase.call()


static func _sharing_width(control: Control) -> Control:
	control.size_flags_horizontal = SIZE_EXPAND_FILL
	return control


static func _summary(info: Dictionary) -> String:
	if info["error"]:
		return Words.of("Unreadable: {reason}", {"reason": info["error"]})
	if not info["exists"]:
		return Words.of("Empty")
	var text := str(info["text"]).strip_edges().replace("\n", " ")
	return "%s: %s" % [info["speaker"], text] if info["speaker"] and text else text


static func _time(info: Dictionary) -> String:
	if "save_time" not in info:
		return ""
	var local: int = info["save_time"] + Time.get_time_zone_from_system()["bias"] * 60
	return Time.get_datetime_string_from_unix_time(local, true).left(-3)
