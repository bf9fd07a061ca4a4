extends Control
## Lays a control over the stage for each option and field that the reader can reach.

signal picked(option: Dictionary)
signal filled(field_id: int, value: Variant)
## Enter was pressed in the last field, and there is no option to go on to.
signal submitted
signal sounded(path: String)

const Attrs := preload("../view/attrs.gd")
const Captions := preload("menus/captions.gd")
const Column := preload("column.gd")
const FieldControls := preload("field_controls.gd")
const Focus := preload("focus.gd")
const Kit := preload("../view/kit.gd")
const OptionButtons := preload("option_buttons.gd")
const Parts := preload("parts.gd")
const Stage := preload("../runtime/stage.gd")
const StageView := preload("../view/stage_view.gd")

## By id. A link has a button for each of its lines.
var buttons := {}
## By id.
var fields := {}
## True while the focus is being given, and not moved by the reader.
var is_giving_focus := false

var _kit: Kit
var _stage: Stage
var _column: Column
## Each option that has buttons, and where its link's lines are.
var _built := []
var _offer := []
var _ring: Array[Control] = []
## The buttons that stay through the text, which keys reach only on request.
var _fixed: Array[Control] = []


func _init(kit: Kit, stage: Stage) -> void:
	_kit = kit
	_stage = stage
	_column = Column.new(kit.screen)
	mouse_filter = MOUSE_FILTER_IGNORE
	add_child(_column)


## Nothing can be picked unless `is_waiting`, and the keyboard has the options only if `is_choice`.
## While `is_reading`, text is still to come, and what belongs after it is held back.
func refresh(view: StageView, is_waiting: bool, is_choice: bool, is_reading: bool) -> void:
	var wanted := []
	for option in _stage.options:
		var follows_text := Attrs.text(option, "kind") in ["link", "glink"]
		if _stage.is_shown(option) and not (follows_text and is_reading):
			wanted.append([option, _link_rects(view, option)])
	if wanted != _built:
		_build(view, wanted)
	_refresh_fields(view, is_reading)
	var offer := [is_waiting, is_choice, is_reading, fields.keys(), is_visible_in_tree()]
	if offer != _offer:
		_offer = offer
		_enable(is_waiting, is_choice, is_reading)


## Give the keyboard to the first field or option, if there is one.
func take_focus() -> void:
	var first := _ring.find_custom(func(control: Control) -> bool: return control not in _fixed)
	if first >= 0 and Focus.can_take(_ring[first]):
		is_giving_focus = true
		_ring[first].grab_focus()
		is_giving_focus = false


## Give the keyboard to the fixed buttons. Down gives it back to the text.
func focus_fixed_buttons() -> void:
	if _fixed and not _ring:
		Focus.ring(_fixed)
		for button in _fixed:
			button.gui_input.connect(_leave_fixed_buttons, CONNECT_REFERENCE_COUNTED)
		_fixed[0].grab_focus()


## Make every button again at the next refresh.
func rebuild() -> void:
	_built = [[{}, []]]


## Make the fields again too, as what they hold may have changed.
func forget() -> void:
	rebuild()
	fields.values().map(Parts.discard)
	fields = {}


func _leave_fixed_buttons(event: InputEvent) -> void:
	if event.is_action_pressed("ui_down") and not _ring:
		accept_event()
		for button in _fixed:
			button.focus_mode = FOCUS_NONE


func _link_rects(view: StageView, option: Dictionary) -> Array:
	var window := view.window(option["window"])
	if not window or Attrs.text(option, "kind") != "link":
		return []
	return window.text.layout.link_rects(option["id"]).map(
		func(rect: Rect2) -> Rect2: return Rect2(rect.position + window.text_origin(), rect.size)
	)


func _build(view: StageView, wanted: Array) -> void:
	for made: Array in buttons.values():
		for button: BaseButton in made:
			Parts.discard(button)
	buttons = {}
	_built = wanted
	_offer = []
	_column.clear()
	_column.stay_above(view.text_top())
	for entry: Array in wanted:
		var option: Dictionary = entry[0]
		var rects: Array = entry[1]
		var made := rects.map(_add_link_line.bind(option))
		if not made and not (option["kind"] == "link" and option.get("locked")):
			made = [_add_button(view, option)]
		for button: BaseButton in made:
			button.tooltip_text = Attrs.text(option, "hint")
			button.pressed.connect(_sound.bind(option, "clickse"))
			button.pressed.connect(picked.emit.bind(option))
			button.mouse_entered.connect(_sound.bind(option, "enterse"))
			button.mouse_exited.connect(_sound.bind(option, "leavese"))
			button.accessibility_name = _caption(option)
			button.mouse_default_cursor_shape = CURSOR_POINTING_HAND
			Focus.follow_mouse(button)
		buttons[option["id"]] = made


func _add_link_line(rect: Rect2, link: Dictionary) -> BaseButton:
	var button := OptionButtons.link_line(link)
	add_child(button)
	button.position = rect.position
	button.size = rect.size
	return button


## One with no place goes in the column, and so does a link whose text is on an earlier page.
func _add_button(view: StageView, option: Dictionary) -> BaseButton:
	var button := OptionButtons.make(_kit, option, _caption(option))
	var has_x := Attrs.has_number(option, "x")
	var is_placed: bool = has_x or Attrs.has_number(option, "y") or option["kind"] == "area"
	if not is_placed or (option["kind"] == "glink" and not Attrs.has_number(option, "y")):
		_column.add_row(button)
		return button
	add_child(button)
	button.reset_size()
	button.position = _origin(view, option) + Attrs.point(option, "x", "y")
	if option["kind"] == "glink" and not has_x:
		button.position.x = (_kit.screen.x - button.size.x) / 2
	return button


func _caption(option: Dictionary) -> String:
	var caption := _stage.caption(option)
	if Attrs.text(option, "text") or option["kind"] == "link":
		return caption
	caption = caption if caption else Attrs.text(option, "target")
	return Captions.option(caption) if caption else Attrs.text(option, "role")


static func _origin(view: StageView, record: Dictionary) -> Vector2:
	var window := view.window(record["window"])
	return window.text_origin() if window else Vector2.ZERO


## A field that stays keeps its control, and so its caret and any half-composed text.
func _refresh_fields(view: StageView, is_reading: bool) -> void:
	var gone := fields
	var below := 0.0
	fields = {}
	for field in _stage.fields:
		var id: int = field["id"]
		if not _stage.is_shown(field) or (is_reading and id not in gone):
			continue
		fields[id] = gone[id] if id in gone else _add_field(field)
		gone.erase(id)
		var control: Control = fields[id]
		var window := view.window(field["window"])
		var place := Vector2(0, below)
		if window and "x" not in field and "y" not in field:
			place += window.text.layout.cursor.position
			below += control.size.y + 4
		control.position = _origin(view, field) + Attrs.point(field, "x", "y", place)
	for control: Control in gone.values():
		Parts.discard(control)


func _add_field(field: Dictionary) -> Control:
	var id: int = field["id"]
	var fill := func(value: Variant) -> void: filled.emit(id, value)
	var control := FieldControls.make(_kit, field, fill, _leave_field.bind(id))
	add_child(control)
	control.reset_size()
	return control


func _leave_field(id: int) -> void:
	var next := _ring.find(fields.get(id)) + 1
	while next < _ring.size() and _ring[next] in _fixed:
		next += 1
	if next < _ring.size():
		_ring[next].grab_focus()
	else:
		submitted.emit()


func _enable(is_waiting: bool, is_choice: bool, is_reading: bool) -> void:
	var live := _stage.live_options()
	_ring.assign(fields.values())
	_fixed = []
	for entry: Array in _built:
		var option: Dictionary = entry[0]
		var is_furniture := Attrs.flag(option, "fix") or Attrs.flag(option, "role")
		var works: bool = (
			is_waiting and not option.get("locked") and (is_furniture or not is_reading)
		)
		for button: BaseButton in buttons[option["id"]]:
			button.disabled = not works
			button.mouse_filter = MOUSE_FILTER_STOP if works else MOUSE_FILTER_IGNORE
			button.focus_mode = FOCUS_NONE
		if works and buttons[option["id"]]:
			var button: Control = buttons[option["id"]][0]
			if is_furniture:
				_fixed.append(button)
			if is_choice and not is_reading and (is_furniture or option in live):
				_ring.append(button)
	Focus.ring(_ring)
	if not _ring.any(func(control: Control) -> bool: return control.has_focus()):
		take_focus()


func _sound(option: Dictionary, field: String) -> void:
	if option.get(field):
		sounded.emit(Attrs.text(option, field))
