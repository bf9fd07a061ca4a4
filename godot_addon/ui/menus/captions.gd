## What the button for each action says.

const Words := preload("../words.gd")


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
		return Words.of("Autosave")
	return Words.of("Slot {number}", {"number": which}) if which else Words.of("Quick save")
