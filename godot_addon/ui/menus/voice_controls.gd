## What the menus show of a story's recordings.

const Context := preload("context.gd")
const Language := preload("../language.gd")
const Parts := preload("../parts.gd")
const Words := preload("../words.gd")


## The name to show for each character who has a volume of their own.
static func cast(context: Context) -> Dictionary:
	var screen := context.playthrough.screen
	var names := screen.voice.cast().duplicate() if screen else {}
	names.erase("")  # The narrator follows the volume of all voices.
	for actor: String in names:
		names[actor] = Language.phrase(context.playthrough.session, names[actor])
	return names


## A row of the backlog, with a button beside it if its line has a recording.
static func with_replay(context: Context, entry: Dictionary, row: Control) -> Control:
	var voice := context.playthrough.screen.voice
	if not voice.has_clip(entry["id"]):
		return row
	var button := Parts.button(Words.of("Play voice"), "KagSwitch", voice.replay.bind(entry["id"]))
	button.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	button.mouse_filter = Control.MOUSE_FILTER_PASS
	row.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return Parts.holding(HBoxContainer.new(), [row, button])
