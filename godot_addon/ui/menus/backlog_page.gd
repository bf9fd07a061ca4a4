extends VBoxContainer
## What has been read, newest last. Pressing a line that rollback can reach goes back to it.

const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Parts := preload("../parts.gd")
const VoiceControls := preload("voice_controls.gd")
const Words := preload("../words.gd")

var first: Control

var _context: Context


func _init(context: Context) -> void:
	_context = context
	for entry: Dictionary in context.playthrough.session.backlog.entries():
		add_child(VoiceControls.with_replay(context, entry, _row(entry)))
	if not first:
		add_child(Parts.label(Words.of("Nothing has been read yet."), "", true))


func _row(entry: Dictionary) -> Control:
	var is_choice: bool = entry["kind"] == "choice"
	var speaker := Parts.label(Words.of("Choice") if is_choice else entry["speaker"], "KagSpeaker")
	speaker.custom_minimum_size.x = _context.em * 6
	speaker.size_flags_vertical = SIZE_SHRINK_BEGIN
	speaker.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	speaker.visible = speaker.text != "" or not _context.is_narrow()
	var lines := Parts.expanded(VBoxContainer.new())
	var texts: Array = entry["options"] if is_choice else [str(entry["text"]).strip_edges()]
	texts = texts.map(Captions.option) if is_choice else texts
	for number in texts.size():
		var is_passed_over := is_choice and not is_same(entry["chosen"], number)
		lines.add_child(Parts.label(texts[number], "KagNote" if is_passed_over else "", true))
	var button := Parts.button("", "KagRow", _context.perform.bind("jump_back", entry))
	button.accessibility_name = "%s %s" % [speaker.text, ". ".join(texts)]
	if not _context.playthrough.session.steps_back_to(entry):
		button.disabled = true
		button.mouse_default_cursor_shape = CURSOR_ARROW
	first = button
	var layout := BoxContainer.new()
	layout.vertical = _context.is_narrow()
	return Parts.card(button, Parts.holding(layout, [speaker, lines]))
