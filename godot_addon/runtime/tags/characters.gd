extends "group.gd"
## Tags that register characters and stand them on layers.

const Effort := preload("../effort.gd")
const LayerTags := preload("layers.gd")
const MotionTags := preload("motion.gd")

const TAGS := [
	"chara_new",
	"chara_delete",
	"chara_face",
	"chara_mouth",
	"chara_show",
	"chara_hide",
	"chara_mod",
	"chara_move",
	"chara_layer",
	"chara_part"
]


## The character with the picture that the tag's `face` or `storage` names.
static func wearing(character: Dictionary, attrs: Dictionary) -> Dictionary:
	var face := Stage.text_of(attrs, "face")
	if face and face not in character["faces"]:
		Values.fail("`%s` has no face `%s`" % [character["name"], face], "unknown-character")
		return character
	var picture := {"storage": character["faces"][face]} if face else Stage.only(attrs, ["storage"])
	return Stage.with(Stage.with(character, picture), Stage.only(attrs, ["reflect"]))


## What of a character its item shows. `parts` are drawn over its picture, by `zindex`.
static func look_of(character: Dictionary) -> Dictionary:
	var parts := []
	for name: String in character["parts"]:
		var part: Dictionary = character["parts"][name]
		if part["id"] in part["choices"]:  # In a save, it may not be.
			parts.append(part["choices"][part["id"]])
	return Stage.with(Stage.only(character, ["storage", "reflect"]), {"parts": parts})


static func is_character(item: Dictionary, name: String) -> bool:
	return item["kind"] == "character" and (not name or name == Stage.text_of(item, "name"))


static func walked(item: Dictionary, attrs: Dictionary) -> Dictionary:
	if "slot" in attrs:
		item = Stage.with(Stage.without(item, ["left", "dx"]), Stage.only(attrs, ["slot"]))
	return MotionTags.moved(item, attrs)


## Its faces and parts count as work, as a change copies them.
static func size_of(character: Dictionary) -> int:
	var size := len(character["faces"])
	var parts: Dictionary = character["parts"]
	for part: Dictionary in parts.values():
		size += Effort.RECORD + len(part["choices"])
	return size


## The character that the tag names or, after a failure, a blank one.
func character_of(attrs: Dictionary) -> Dictionary:
	var name := Stage.text_of(attrs, "name")
	if name not in stage.characters:
		Values.fail("no [chara_new] has named a character `%s`" % name, "unknown-character")
	elif world.evaluator.count_elements(size_of(stage.characters[name])):
		return stage.characters[name]
	return {"name": name, "faces": {}, "parts": {}}


func change_shown(name: String, change: Callable) -> void:
	for key: String in stage.layers.keys():
		var items := stage.items(key).duplicate()
		for index in items.size():
			if is_character(items[index], name):
				items[index] = change.call(items[index])
				stage.change(key, {"items": items})


## Return whether nothing has failed, and so the character was stored.
func store(character: Dictionary) -> bool:
	if not Slot.error:
		stage.characters[character["name"]] = character
		change_shown(character["name"], Stage.with.bind(look_of(character)))
	return not Slot.error


## Space out those who have no `left` and no `slot`: the newest stands leftmost.
func spread(key: String) -> void:
	var items := stage.items(key).duplicate()
	var unplaced := []
	for item: Dictionary in items:
		if is_character(item, "") and not Stage.only(item, ["left", "slot"]):
			unplaced.append(item["id"])
	unplaced.sort()
	for index in items.size():
		var rank := unplaced.find(items[index]["id"])
		if rank >= 0:
			var center := (unplaced.size() - rank) / (unplaced.size() + 1.0)
			items[index] = Stage.with(items[index], {"center": center})
	stage.change(key, {"items": items})


func _chara_new(attrs: Dictionary) -> void:
	var name := Stage.text_of(attrs, "name")
	var fresh := {"name": name, "faces": {"default": attrs.get("storage", "")}, "parts": {}}
	stage.characters[name] = Stage.with(Stage.with({"storage": ""}, attrs), fresh)


func _chara_delete(attrs: Dictionary) -> void:
	stage.characters.erase(Stage.text_of(attrs, "name"))


func _chara_face(attrs: Dictionary) -> void:
	var character := character_of(attrs)
	var face := {Stage.text_of(attrs, "face"): attrs.get("storage", "")}
	if not Slot.error:
		var faces := Stage.with(character["faces"], face)
		stage.characters[character["name"]] = Stage.with(character, {"faces": faces})


## Mouths are kept by the picture that they fit, and under "" for any other.
func _chara_mouth(attrs: Dictionary) -> void:
	var character := character_of(attrs)
	var picture := Stage.text_of(wearing(character, attrs), "storage") if attrs.get("face") else ""
	if not Slot.error:
		var mouths: Dictionary = (
			character["mouths"] if character.get("mouths") is Dictionary else {}
		)
		mouths = Stage.with(mouths, {picture: Stage.only(attrs, ["half", "open"])})
		stage.characters[character["name"]] = Stage.with(character, {"mouths": mouths})


func _chara_show(attrs: Dictionary) -> bool:
	var key := stage.key(attrs)
	var character := wearing(character_of(attrs), attrs)
	if Slot.error or stage.items(key).any(is_character.bind(character["name"])):
		return false
	stage.characters[character["name"]] = character
	var item := Stage.only(character, ["width", "height"])
	item.merge(Stage.without(attrs, ADDRESS + ["face"]), true)
	item.merge(
		Stage.with(look_of(character), {"kind": "character", "name": character["name"]}), true
	)
	LayerTags.add_item(world, key, item)
	stage.change(key, {"visible": true})
	if stage.config.get("pos_mode", true):
		spread(key)
	return clock.animate("fade", attrs)


## With no name, everyone on the layer leaves.
func _chara_hide(attrs: Dictionary) -> bool:
	var key := stage.key(attrs)
	var name := Stage.text_of(attrs, "name")
	var items := stage.items(key)
	var staying := []
	for item: Dictionary in items:
		if not is_character(item, name):
			staying.append(item)
		elif item.get("name") in stage.characters and not stage.config.get("memory"):
			var character: Dictionary = stage.characters[item["name"]]
			stage.characters[item["name"]] = wearing(character, {"face": "default"})
	stage.change(key, {"items": staying})
	if attrs.get("pos_mode", true) and stage.config.get("pos_mode", true):
		spread(key)
	return staying.size() < items.size() and clock.animate("fade", attrs)


func _chara_mod(attrs: Dictionary) -> bool:
	var timed := Stage.with({"time": stage.config.get("face_time", 0)}, attrs)
	return store(wearing(character_of(attrs), attrs)) and clock.animate("fade", timed)


func _chara_move(attrs: Dictionary) -> bool:
	var name: String = character_of(attrs)["name"]
	if Slot.error:
		return false
	change_shown(name, walked.bind(attrs))
	return clock.animate("anim", attrs)


## Register one look of a part. A part's first look is the one that it starts with.
func _chara_layer(attrs: Dictionary) -> void:
	var character := character_of(attrs)
	var parts: Dictionary = character["parts"]
	var name := Stage.text_of(attrs, "part")
	var look := Stage.text_of(attrs, "id")
	var old: Dictionary = parts.get(name, {"id": look, "choices": {}})
	var choices := Stage.with(old["choices"], {look: Stage.only(attrs, ["storage", "zindex"])})
	parts = Stage.with(parts, {name: Stage.with(old, {"choices": choices})})
	store(Stage.with(character, {"parts": parts}))


## An attribute that names a part picks its look. With `reset`, all take their first.
func _chara_part(attrs: Dictionary) -> bool:
	var character := character_of(attrs)
	var parts := {}
	for name: String in character["parts"]:
		var part: Dictionary = character["parts"][name]
		var choices: Dictionary = part["choices"]
		var look: Variant = choices.keys()[0] if attrs.get("reset") else attrs.get(name)
		parts[name] = Stage.with(part, {"id": look}) if look is String and look in choices else part
	return store(Stage.with(character, {"parts": parts})) and clock.animate("fade", attrs)
