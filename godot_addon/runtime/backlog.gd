## What the player has read since the game was started or loaded.

## An entry was added. docs/saves.md lists its keys.
signal on_entry(entry: Dictionary)

## The fields of a line: an array that says what a node showed. Python's `Line` explains them.
enum { NODE, SPEAKER, TEXT, VALUES, SERIAL, RUNS, STYLE, CHOICE, SHOWN, SOURCE }

const Cursor := preload("cursor.gd")

var limit := 256
## Past the limit, `trim` drops the oldest entries and `keep` drops none.
var policy := "trim"

## Keyed from `_first` up to `_end`: an array would move every line to drop its first.
var _lines := {}
var _first := 0
var _end := 0


static func entry_of(line: Array) -> Dictionary:
	var node: Dictionary = line[NODE]
	var values: Array = line[VALUES]
	var entry := {
		"kind": "dialogue" if node["kind"] == "dialogue" else "screen_text",
		"id": node["text"]["textRef"] if "text" in node else Cursor.position_of(node),
		"speaker": line[SPEAKER],
		"text": line[TEXT],
		"values": values.duplicate(),
		"ruby": _readings(line[SHOWN]),
		"options": [],
		"option_ids": [],
		"chosen": null,
		"serial": line[SERIAL],
	}
	return entry.merged(Cursor.place_of(node)).merged(line[CHOICE], true)


static func _readings(runs: Array) -> Array:
	var found := []
	var index := 0
	for run: Dictionary in runs:
		if "ruby" in run:
			found.append([index, len(run["text"]), run["ruby"]])
		index += len(run["text"])
	return found


## Oldest first.
func entries(offset := 0) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for line: Array in _lines.values().slice(offset):
		found.append(entry_of(line))
	return found


func lines() -> Array:
	return _lines.values()


func size() -> int:
	return _end - _first


func clear() -> void:
	_lines = {}
	_first = _end


func add(line: Array) -> void:
	_lines[_end] = line
	_end += 1
	while _end - _first > limit and _lines and policy == "trim":
		_lines.erase(_first)
		_first += 1
	if on_entry.has_connections():
		on_entry.emit(entry_of(line))


## If the newest entry is a choice, say which of its options was picked, from 0, or null.
func note_pick(chosen: Variant) -> void:
	if _lines and _lines[_end - 1][CHOICE]:
		_lines[_end - 1][CHOICE]["chosen"] = chosen


func drop_after(serial: int) -> void:
	while _lines and _lines[_end - 1][SERIAL] > serial:
		_end -= 1
		_lines.erase(_end)
	if _lines and _lines[_end - 1][SERIAL] == serial:
		note_pick(null)
