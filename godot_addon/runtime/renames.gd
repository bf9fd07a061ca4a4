## Gives the variables and characters of an older save the names that they have today.

const Story := preload("story.gd")

const _RENAMES := "renames"
const _CHARACTER := "#"


## A save says how many renames it has behind it, so that an old name can be used again.
static func stamp(story: Story) -> Dictionary:
	var count := story.table(_RENAMES).size()
	return {_RENAMES: count} if count else {}


## `saved` is a save or the system data, and is changed in place.
static func catch_up(story: Story, saved: Dictionary) -> void:
	var table := story.table(_RENAMES)
	var stamped: Variant = saved.get(_RENAMES, 0)
	var known: int = stamped if stamped is int or stamped is float else 0
	var scopes: Dictionary = saved["scopes"]
	for number in range(maxi(known, 0), table.size()):
		var parts := (str(table.get(str(number), "")) + "\t\t").split("\t")
		if parts[0] == _CHARACTER and "stage" in saved:
			var stage: Dictionary = saved["stage"]
			_rename_character(stage, parts[1], parts[2])
		elif scopes.get(parts[0]) is Dictionary:
			var members: Dictionary = scopes[parts[0]]
			scopes[parts[0]] = _with_key(members, parts[1], parts[2])
	saved.merge(stamp(story), true)


## The order of keys shows in `for`, so it is kept.
static func _with_key(members: Dictionary, old: String, new: String) -> Dictionary:
	if old not in members:
		return members
	var renamed := {}
	for key: String in members:
		if key != new:
			renamed[new if key == old else key] = members[key]
	return renamed


static func _rename_character(stage: Dictionary, old: String, new: String) -> void:
	var characters: Dictionary = stage["characters"]
	var character: Dictionary = characters.get(old, {})
	if stage["speaker_source"] == old and not character.get("jname"):
		stage.merge({"speaker": new, "speaker_source": new}, true)
	if stage["speaker_id"] == old:
		stage["speaker_id"] = new
	if character:
		character["name"] = new
		stage["characters"] = _with_key(characters, old, new)
	var kept: Dictionary = stage["kept"]
	for scenery: Dictionary in [stage] + kept.values():
		var layers: Dictionary = scenery["layers"]
		for layer: Dictionary in layers.values():
			for item: Dictionary in layer["items"]:
				if item["kind"] == "character" and str(item.get("name")) == old:
					item["name"] = new
