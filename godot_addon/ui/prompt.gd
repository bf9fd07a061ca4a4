extends "column.gd"
## A question of the player's own, with a button for each answer.

const Look := preload("look.gd")


## Show the question until `answered` has been called with one of the `answers`.
func ask(question: String, answers: Array, answered: Callable) -> void:
	clear()
	mouse_filter = MOUSE_FILTER_STOP
	var text_size := Look.font_size(_screen)
	var heading := Look.label(text_size, Look.INK.lightened(0.15))
	heading.text = question
	heading.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	add_row(heading)
	var buttons: Array[Control] = []
	for answer: String in answers:
		var button := Look.text_button(answer, text_size)
		button.custom_minimum_size.x = _screen.x * 0.3
		button.pressed.connect(clear)
		button.pressed.connect(answered.bind(answer))
		Look.follow_mouse(button)
		add_row(button)
		buttons.append(button)
	Look.ring_focus(buttons)
	if is_visible_in_tree():
		buttons[0].grab_focus()
