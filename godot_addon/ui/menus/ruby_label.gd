extends Label
## A wrapping label with small readings over some of its characters.

const _READING_SCALE := 0.5

## For each, in order: the index of its base, the base's length, and its words.
var _readings: Array


func _init(words: String, readings: Array, em: float) -> void:
	set_deferred("text", words)  # While its page is put together, a label reshapes many times.
	_readings = readings
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	size_flags_horizontal = SIZE_EXPAND_FILL
	if readings:
		var headroom := StyleBoxEmpty.new()
		headroom.content_margin_top = ceilf(em * _READING_SCALE)
		add_theme_stylebox_override("normal", headroom)
		add_theme_constant_override("line_spacing", ceili(em * _READING_SCALE))


## Each reading with the box that it is centred on. Neighbours in a row share one, or they collide.
func placed_readings() -> Array[Dictionary]:
	var placed: Array[Dictionary] = []
	for reading: Array in _readings:
		var box := _first_row(reading[0], reading[1])
		var last: Rect2 = placed[-1]["box"] if placed else Rect2()
		if placed and last.position.y == box.position.y and box.position.x - last.end.x < 1:
			placed[-1] = {"box": last.merge(box), "text": placed[-1]["text"] + reading[2]}
		else:
			placed.append({"box": box, "text": reading[2]})
	return placed


func _first_row(start: int, length: int) -> Rect2:
	var box := get_character_bounds(start)
	for index in range(start + 1, start + length):
		var next := get_character_bounds(index)
		box = box.merge(next) if next.position.y == box.position.y else box
	return box


func _draw() -> void:
	var font := get_theme_font("font")
	var small := ceili(get_theme_font_size("font_size") * _READING_SCALE)
	var color := get_theme_color("font_color")
	for reading in placed_readings():
		var box: Rect2 = reading["box"]
		var words: String = reading["text"]
		var width := font.get_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, -1, small).x
		var pen := Vector2(box.get_center().x - width / 2, box.position.y + small * 0.3)
		draw_string(font, pen, words, HORIZONTAL_ALIGNMENT_LEFT, -1, small, color)
