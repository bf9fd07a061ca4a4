extends Node2D
## Types runs of text into a rectangle, a page at a time.

const Actor := preload("actor.gd")
const Attrs := preload("attrs.gd")
const Kit := preload("kit.gd")
const LineView := preload("line_view.gd")
const TextLayout := preload("text_layout.gd")

var layout: TextLayout
## Call `lay_out` after changing it.
var is_vertical := false

var _kit: Kit
var _is_in_window: bool
var _room := Vector2.ZERO
var _runs := []
var _text := ""
## The milliseconds of each character, or -1 for the reader's own speed.
var _delays := PackedFloat32Array()
## For some characters, how many characters' time passes before they are typed.
var _pauses := {}
var _first := 0
var _typed := 0:
	set(value):
		_typed = value
		for line: LineView in get_children():
			line.show_up_to(value)
## How much had been typed when the reader last clicked on.
var _read := 0
var _saved_time := 0.0


func _init(kit: Kit, is_in_window := false) -> void:
	_kit = kit
	_is_in_window = is_in_window
	use_parent_material = true
	lay_out()


## Text that was there before stays as it is, and the rest waits to be typed.
## `autowc` is what that tag has put in the stage's config.
func show_runs(runs: Array, room: Vector2, autowc := {}) -> void:
	if holds(runs) and room == _room:
		return
	if not _is_continued_by(runs):
		_forget()
	var added := runs.slice(_runs.size())
	for run: Dictionary in added:
		_add_run(run, autowc)
	if _typed > _first and room == _room and not layout.is_floating():
		layout.extend(added)
		_add_lines()
	else:
		_room = room
		lay_out()
	while has_more_pages() and not _text.substr(_read, maxi(layout.end - _read, 0)).strip_edges():
		turn_page()  # The reader has clicked past all that this page holds.


func holds(runs: Array) -> bool:
	return runs.size() == _runs.size() and _is_continued_by(runs)


## What has been typed of this page.
func shown_text() -> String:
	return _text.substr(_first, _typed - _first)


## Whether a line of this page reaches into a rectangle.
func touches(rect: Rect2) -> bool:
	return get_children().any(func(line: LineView) -> bool: return line.bounds.intersects(rect))


func is_typing() -> bool:
	return _typed < layout.end


func has_more_pages() -> bool:
	return layout.end < _text.length()


## `own_delay` is the reader's milliseconds for a character, where the story has set none.
func type(milliseconds: float, own_delay: float) -> void:
	_saved_time = _saved_time + milliseconds if is_typing() else 0.0
	var next := _typed
	while next < layout.end:
		var delay := _delays[next] if _delays[next] >= 0 else own_delay
		delay *= _pauses.get(next, 1.0)
		if _saved_time < delay:
			break
		_saved_time -= delay
		next += 1
	if next != _typed:
		_typed = next


func complete() -> void:
	if is_typing():
		_typed = layout.end


## Show the last page whole, as if the reader had clicked through the others.
func skip_to_end() -> void:
	while has_more_pages():
		turn_page()
	complete()


func mark_read() -> void:
	_read = _typed
	_pauses.erase(_typed)  # The wait for the click was the pause.


## Links that the page's end would part from their fellows go on to the next page too.
func turn_page() -> void:
	var next := maxi(layout.end, _first + 1)
	for glyph in layout.glyphs:
		if "link" in glyph.run:
			next = glyph.character if glyph.character > _first and _links_follow() else next
			break
	_first = next
	_typed = next
	_read = maxi(_read, next)
	lay_out()


## Set the page afresh.
func lay_out() -> void:
	get_children().map(Actor.discard)
	layout = TextLayout.new(_kit, _first, _room, _is_in_window, is_vertical)
	layout.extend(_runs)
	_add_lines()


func _add_lines() -> void:
	for glyphs: Array in layout.lines.slice(get_child_count()):
		add_child(LineView.new(glyphs))
	_typed = mini(_typed, layout.end)


func _forget() -> void:
	_runs = []
	_text = ""
	_delays.clear()
	_pauses.clear()
	_saved_time = 0
	_read = 0
	_first = 0
	_typed = 0


func _add_run(run: Dictionary, autowc: Dictionary) -> void:
	var words := "\ufffc" if "graph" in run else Attrs.text(run, "text")
	var delays := PackedFloat32Array()
	delays.resize(words.length())
	delays.fill(Attrs.number(run, "speed", -1))
	_delays.append_array(delays)
	if autowc.get("autowc"):
		_add_pauses(words, autowc)
	_text += words
	_runs.append(run)


## Each of the listed characters has its own time, or else the last one that is given.
func _add_pauses(words: String, autowc: Dictionary) -> void:
	var listed := Attrs.text(autowc, "autowc_characters")
	var times := Attrs.text(autowc, "autowc_times").split_floats(",", false)
	for number in words.length() if times else 0:
		var found := listed.find(words[number])
		if found >= 0:
			_pauses[_text.length() + number + 1] = maxf(times[mini(found, times.size() - 1)], 0)


func _links_follow() -> bool:
	var start := 0
	for run: Dictionary in _runs:
		start += TextLayout.length_of(run)
		if start > layout.end and "link" in run:
			return true
	return false


func _is_continued_by(runs: Array) -> bool:
	var last := _runs.size() - 1
	return last < 0 or (last < runs.size() and is_same(runs[last], _runs[last]))
