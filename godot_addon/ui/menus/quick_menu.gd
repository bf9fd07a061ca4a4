extends PanelContainer
## The row of small buttons that stands over the story. Keys and gamepads have shortcuts instead.

const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Parts := preload("../parts.gd")

const _ACTIONS: Array[String] = ["rollback", "backlog", "auto", "skip", "save", "window", "menu"]

var _context: Context
var _is_low := false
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


## A story that has buttons with roles needs only the way into the menu. The row moves to
## the other corner on the right if it would cover text or a button, and stays there until it does.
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
	if _covers_story(_is_low) and not _covers_story(not _is_low):
		_is_low = not _is_low
	position = _corner(_is_low)


func _corner(is_low: bool) -> Vector2:
	var margin := _context.em * 0.5
	var farthest := _context.size - size - Vector2.ONE * margin
	return farthest if is_low else Vector2(farthest.x, margin)


func _covers_story(is_low: bool) -> bool:
	var screen := _context.playthrough.screen
	return screen.is_busy_at(screen.get_transform().affine_inverse() * Rect2(_corner(is_low), size))
