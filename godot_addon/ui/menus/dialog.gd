extends PanelContainer
## A question over a shaded screen, with a button for each answer.

## It is done with, and the answer's own work is about to begin.
signal closed

const Focus := preload("../focus.gd")
const Parts := preload("../parts.gd")

const _LONGEST := 400

## What Escape answers. If it is "", there is no backing out.
var _way_out := ""
var _answers: Dictionary
var _buttons: Array[Control] = []
var _label: Label


## `answers` has a Callable for each caption, or null if that answer does nothing.
func _init(question: String, answers: Dictionary) -> void:
	_answers = answers
	theme_type_variation = "KagShade"
	_label = Parts.label(question.left(_LONGEST), "", true)
	_label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_label.max_lines_visible = 8
	for caption: String in answers:
		var button := Parts.button(caption, "", _answer.bind(caption))
		button.accessibility_name = caption if _buttons else "%s %s" % [_label.text, caption]
		Focus.follow_mouse(button)
		_buttons.append(button)
		_way_out = _way_out if answers[caption] else caption
	var row := HFlowContainer.new()
	row.alignment = FlowContainer.ALIGNMENT_CENTER
	add_child(Parts.dialog_box([_label, Parts.gap(8), Parts.holding(row, _buttons)]))


func _ready() -> void:
	Focus.ring(_buttons)


func fit(em: float, room: Vector2) -> void:
	_label.custom_minimum_size.x = minf(em * 20, room.x - em * 6)


func back_out() -> void:
	if _way_out:
		_answer(_way_out)


func _answer(caption: String) -> void:
	closed.emit()
	if _answers[caption]:
		var work: Callable = _answers[caption]
		work.call()
