## What the button for each action says.

const Slots := preload("../../runtime/slots.gd")
const Words := preload("../words.gd")

const _PICTURE_FORMATS := ["png", "jpg", "jpeg", "webp", "bmp", "gif", "svg", "tga"]


static func all() -> Dictionary:
	return {
		"continue": Words.of("Continue"),
		"new_game": Words.of("New game"),
		"save": Words.of("Save"),
		"load": Words.of("Load"),
		"backlog": Words.of("Backlog"),
		"settings": Words.of("Settings"),
		"title": Words.of("Title"),
		"quit": Words.of("Quit"),
		"close": Words.of("Return"),
		"rollback": Words.of("Back"),
		"auto": Words.of("Auto"),
		"skip": Words.of("Skip"),
		"window": Words.of("Hide"),
		"menu": Words.of("Menu"),
	}


static func slot(which: Variant) -> String:
	if which is String:
		return Words.of("Autosave") if which == Slots.AUTO_SLOT else which
	return Words.of("Slot {number}", {"number": which}) if which else Words.of("Quick save")


## A picture button with no words of its own is known by its picture's path, and shown by its name.
static func option(caption: String) -> String:
	var is_picture := caption.get_extension().to_lower() in _PICTURE_FORMATS
	return caption.get_file().get_basename() if is_picture else caption
