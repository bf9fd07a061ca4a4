extends PanelContainer
## The row of small buttons that stands over the story. Keys and gamepads have shortcuts instead.

const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Parts := preload("../parts.gd")

const _ACTIONS: Array[String] = ["rollback", "backlog", "auto", "skip", "save", "window", "menu"]

var _context: Context
var _buttons: Dictionary[String, Button] = {}


func _init(context: Context) -> void:
	_context = context
	theme_type_variation = "KagQuickMenu"
	for action in _ACTIONS:
		var caption: String = Captions.all()[action]
		var button := Parts.button(caption, "KagQuickButton", context.perform.bind(action))
		button.focus_mode = FOCUS_ACCESSIBILITY
		button.toggle_mode = action in ["auto", "skip"]
		_buttons[action] = button
	var row := Parts.holding(HBoxContainer.new(), _buttons.values())
	row.add_theme_constant_override("separation", 0)
	add_child(row)


## A story that has buttons with roles needs only the way into the menu.
func refresh() -> void:
	var playthrough := _context.playthrough
	var has_own: bool = playthrough.session.stage.options.any(
		func(option: Dictionary) -> bool: return "role" in option
	)
	for action in _buttons:
		_buttons[action].visible = action == "menu" or not has_own
		_buttons[action].disabled = not _context.allows.call(action)
	_buttons["auto"].set_pressed_no_signal(playthrough.pace.auto)
	_buttons["skip"].set_pressed_no_signal(playthrough.pace.skip != "off")
	reset_size()
	position = Vector2(_context.size.x - size.x, 0) + Vector2(-1, 1) * _context.em * 0.5
