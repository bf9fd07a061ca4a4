extends PanelContainer
## A keyboard on the screen, with which a gamepad fills in a text box.

signal closed

const Parts := preload("../parts.gd")
const Words := preload("../words.gd")

const _KEYS := "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-'."
const _COLUMNS := 13

var _edit: LineEdit
var _shown := Parts.label("", "KagHeading")
var _grid := GridContainer.new()


func _init(edit: LineEdit) -> void:
	_edit = edit
	theme_type_variation = "KagShade"
	_shown.text = edit.text
	_shown.clip_text = true
	_grid.columns = _COLUMNS
	for side: String in ["h", "v"]:
		_grid.add_theme_constant_override(side + "_separation", 2)
	for key in _KEYS:
		_grid.add_child(Parts.button(key, "KagQuickButton", _type.bind(key)))
	var ends := [
		Parts.button(Words.of("Space"), "KagSwitch", _type.bind(" ")),
		Parts.button(Words.of("Erase"), "KagSwitch", _type.bind("")),
		Parts.button(Words.of("Done"), "KagSwitch", _finish),
	]
	var rows := [_shown, _grid, Parts.holding(HBoxContainer.new(), ends.map(Parts.expanded))]
	add_child(Parts.dialog_box(rows))


func fit(em: float, room: Vector2) -> void:
	for key: Control in _grid.get_children():
		key.custom_minimum_size.x = minf(em * 2, (room.x - em * 7) / _COLUMNS)


func back_out() -> void:
	closed.emit()


## No key erases the last one.
func _type(key: String) -> void:
	_edit.text = _edit.text + key if key else _edit.text.left(-1)
	_edit.text_changed.emit(_edit.text)
	_shown.text = _edit.text


func _finish() -> void:
	closed.emit()
	_edit.text_submitted.emit(_edit.text)
