## What the stage as a whole does to single items: the speaker's caption, the focus, the filter.

const Attrs := preload("attrs.gd")
const Stage := preload("../runtime/stage.gd")


## The speaker's name as `text`, and perhaps its `color`.
static func speaker(stage: Stage) -> Dictionary:
	var character: Dictionary = stage.characters.get(stage.speaker_id, {})
	return Stage.only(character, ["color"]).merged({"text": stage.speaker})


## Plain data, so that two moods can be compared.
static func of(stage: Stage) -> Dictionary:
	var config := stage.config
	var mood := {}
	if config.get("speaker_item"):
		mood["caption"] = [Attrs.text(config, "speaker_item"), speaker(stage)]
	if stage.screen.get("filter"):
		mood["filter"] = stage.screen["filter"]
	match Attrs.text(config, "talk_focus") if stage.speaker_id else "":
		"brightness":
			var shade := Attrs.number(config, "brightness_value", 60) / 100
			mood["focus"] = [stage.speaker_id, {"shade": shade}]
		"blur":
			var look := {"blur": Attrs.number(config, "blur_value", 2)}
			mood["focus"] = [stage.speaker_id, {"filter": look}]
	return mood


static func dressed(item: Dictionary, mood: Dictionary) -> Dictionary:
	var kind := Attrs.text(item, "kind")
	var look := Attrs.record(item, "filter").merged(mood.get("filter", {}))
	if kind == "text" and "caption" in mood and Stage.is_named(item, mood["caption"][0]):
		item = Stage.with(item, mood["caption"][1])
	if kind == "character" and "focus" in mood and not Stage.is_named(item, mood["focus"][0]):
		item = Stage.with(item, mood["focus"][1])
		look.merge(Attrs.record(item, "filter"))
	return Stage.with(item, {"filter": look}) if look else item
