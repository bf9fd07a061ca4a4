extends MarginContainer
## The title screen.

const Backdrop := preload("backdrop.gd")
const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Focus := preload("../focus.gd")
const Language := preload("../language.gd")
const Parts := preload("../parts.gd")

const _ACTIONS: Array[String] = ["continue", "new_game", "load", "settings", "quit"]
## A title of more characters than this, or on a cramped screen, is set smaller.
const _SHORT_TITLE := 24.0

var _context: Context
var _backdrop: Backdrop
var _buttons: Array[Control] = []


func _init(context: Context) -> void:
	_context = context
	mouse_filter = MOUSE_FILTER_STOP
	layout_direction = LAYOUT_DIRECTION_LTR  # The picture is dark on the left in every locale.
	var column := Parts.holding(VBoxContainer.new(), [_heading(), Parts.gap(context.em)])
	column.size_flags_vertical = SIZE_SHRINK_CENTER
	for action in _ACTIONS:
		if context.allows.call(action):
			column.add_child(_button(action))
	var margin := Parts.holding(MarginContainer.new(), [column])
	margin.add_theme_constant_override("margin_left", int(context.size.x * 0.07))
	var right := 0.07 if context.is_narrow() else 0.25
	margin.add_theme_constant_override("margin_right", int(context.size.x * right))
	Parts.holding(self, [_picture(), margin])


func _ready() -> void:
	Focus.ring(_buttons)


func _process(delta: float) -> void:
	if _backdrop and not _context.playthrough.settings.value("reduced_motion"):
		_backdrop.drift(delta)


func _heading() -> Control:
	var title := str(_context.playthrough.story_setting("title", ""))
	title = Language.phrase(_context.playthrough.session, title)
	var label := Parts.label(title, "KagTitle", true)
	label.max_lines_visible = 3
	if title.length() > _SHORT_TITLE or _context.size.y < _context.em * 28:
		label.theme_type_variation = "KagHeading"
	return Parts.holding(HBoxContainer.new(), [Parts.gap(_context.em * 0.45), label])


func _button(action: String) -> Button:
	var caption: String = Captions.all()[action]
	var button := Parts.button(caption, "KagTitleButton", _context.perform.bind(action))
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.size_flags_horizontal = SIZE_SHRINK_BEGIN
	button.custom_minimum_size.x = _context.em * 11
	Focus.follow_mouse(button)
	_buttons.append(button)
	return button


## The author's picture is shaded on the left, so that the words can be read on any.
func _picture() -> Control:
	if not _context.title_picture:
		_backdrop = Backdrop.new()
		return _backdrop
	var fade := GradientTexture2D.new()
	fade.gradient = Gradient.new()
	fade.gradient.colors = [Color(0, 0, 0, 0.75), Color(0, 0, 0, 0)]
	var layers := [TextureRect.new(), TextureRect.new()]
	for layer: TextureRect in layers:
		layer.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	layers[0].texture = _context.title_picture
	layers[0].stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_COVERED
	layers[1].texture = fade
	return Parts.holding(MarginContainer.new(), layers)
