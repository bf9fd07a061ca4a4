extends VBoxContainer
## What has been read, newest last. Pressing a line that rollback can reach goes back to it.

const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Parts := preload("../parts.gd")
const RubyLabel := preload("ruby_label.gd")
const VoiceControls := preload("voice_controls.gd")
const Words := preload("../words.gd")

## A row takes about a millisecond to make, so older ones wait until they are asked for.
const _ROWS_AT_ONCE := 30

var first: Control

var _context: Context
## The entries that have no row yet.
var _earlier: Array[Dictionary]
var _more := Parts.button(Words.of("Earlier lines"), "KagSwitch", _show_earlier)


func _init(context: Context) -> void:
	_context = context
	_earlier = context.playthrough.session.backlog.entries()
	add_child(_more)
	_add_rows()
	if not first:
		add_child(Parts.label(Words.of("Nothing has been read yet."), "", true))


func _add_rows() -> void:
	var start := maxi(_earlier.size() - _ROWS_AT_ONCE, 0)
	for number in range(start, _earlier.size()):
		var row := VoiceControls.with_replay(_context, _earlier[number], _row(_earlier[number]))
		add_child(row)
		move_child(row, 1 + number - start)
	_earlier.resize(start)
	_more.visible = start > 0


func _show_earlier() -> void:
	_add_rows()
	first.grab_focus()


func _row(entry: Dictionary) -> Control:
	var is_choice: bool = entry["kind"] == "choice"
	var speaker := Parts.label(Words.of("Choice") if is_choice else entry["speaker"], "KagSpeaker")
	speaker.custom_minimum_size.x = _context.em * 6
	speaker.size_flags_vertical = SIZE_SHRINK_BEGIN
	speaker.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	speaker.visible = speaker.text != "" or not _context.is_narrow()
	var lines := Parts.expanded(VBoxContainer.new())
	var texts: Array = entry["options"]
	texts = texts.map(Captions.option)
	for number in texts.size():
		var is_chosen := is_same(entry["chosen"], number)
		lines.add_child(Parts.label(texts[number], "" if is_chosen else "KagNote", true))
	if not is_choice:
		lines.add_child(_words(entry))
		texts = [str(entry["text"]).strip_edges()]
	var button := Parts.button("", "KagRow", _context.perform.bind("jump_back", entry))
	button.accessibility_name = "%s %s" % [speaker.text, ". ".join(texts)]
	if not _context.playthrough.session.steps_back_to(entry):
		button.disabled = true
		button.mouse_default_cursor_shape = CURSOR_ARROW
	first = button
	var layout := BoxContainer.new()
	layout.vertical = _context.is_narrow()
	return Parts.card(button, Parts.holding(layout, [speaker, lines]))


func _words(entry: Dictionary) -> Label:
	var text: String = entry["text"]
	var lead := text.length() - text.strip_edges(true, false).length()
	var readings := []
	for reading: Array in entry["ruby"]:
		readings.append([reading[0] - lead] + reading.slice(1))
	var label := RubyLabel.new(text.strip_edges(), readings, _context.em)
	label.language = _context.playthrough.screen.kit.fonts.language(text)
	return label
