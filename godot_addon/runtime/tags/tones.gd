extends "group.gd"
## Tone rules, which reword each line as it is shown.
##
## The stage keeps only a rule's name and position. Its attributes are evaluated anew for each line.

const Functions := preload("../functions.gd")
const Positions := preload("../positions.gd")

const TAGS := ["tone", "cleartone"]
const _BLANK := " \n\u3000"


## What a line shows under the rules that hold now. Values in it stay as they are.
static func toned(within: World, node: Dictionary, segments: Array, locale: String) -> Array:
	for tone: Dictionary in _tones(within):
		var source := Positions.new(within.story).node(Stage.text_of(tone, "position"))
		if source.get("commandRef") == "tone" and not Slot.error:
			var rule := within.rules.arguments(source["arguments"])
			if not Slot.error and _holds(within, rule, locale):
				segments = _reworded(within, node, segments, rule)
	return segments


static func _tones(within: World) -> Array:
	var tones: Array = (
		within.stage.config["tones"] if within.stage.config.get("tones") is Array else []
	)
	return tones.filter(func(tone: Variant) -> bool: return tone is Dictionary)


static func _holds(within: World, rule: Dictionary, locale: String) -> bool:
	var wanted := Functions.lower_ascii(Stage.text_of(rule, "locale")).replace("-", "_") + "_"
	var spoken := Functions.lower_ascii(locale).replace("-", "_") + "_"
	var speaker := within.stage.speaker_id if within.stage.speaker_id else within.stage.speaker
	if "locale" in rule and not spoken.begins_with(wanted):
		return false
	if "speaker" in rule and Stage.text_of(rule, "speaker") != speaker:
		return false
	return Values.js_truth(rule.get("exp"))


## A prefix opens a paragraph, and a suffix comes before a click.
static func _reworded(within: World, node: Dictionary, given: Array, rule: Dictionary) -> Array:
	var segments := given.map(_replaced.bind(rule))
	var worded := range(segments.size()).filter(
		func(n: int) -> bool: return Stage.text_of(segments[n], "text", "{}").lstrip(_BLANK) != ""
	)
	if not worded:
		return segments
	if node["kind"] == "dialogue":
		_attach(segments, worded[-1], Stage.text_of(rule, "suffix"), false)
	var before := within.stage.text()
	for segment: Dictionary in segments.slice(0, worded[0]):
		before += Stage.text_of(segment, "text")
	var first := Stage.text_of(segments[worded[0]], "text")
	before += first.left(first.length() - first.lstrip(_BLANK).length())
	if not before.substr(before.rfind("\n") + 1).lstrip(_BLANK):
		_attach(segments, worded[0], Stage.text_of(rule, "prefix"), true)
	return segments


static func _replaced(segment: Dictionary, rule: Dictionary) -> Dictionary:
	var find := Stage.text_of(rule, "find")
	var replacement := Stage.text_of(rule, "replace")
	if not find or segment["kind"] != "text":
		return segment
	var text: String = segment["text"]
	Values.check_length(text.length() + text.count(find) * (replacement.length() - find.length()))
	return segment if Slot.error else Stage.with(segment, {"text": text.replace(find, replacement)})


## It goes inside the white space around the words, and never under their reading.
static func _attach(segments: Array, index: int, affix: String, is_prefix: bool) -> void:
	var segment: Dictionary = segments[index]
	if not affix:
		return
	var text := Stage.text_of(segment, "text")
	var lead := text.length() - text.lstrip(_BLANK).length()
	var cut := lead if is_prefix else text.rstrip(_BLANK).length()
	if cut:
		segments[index] = Stage.with(segment, {"text": text.left(cut) + affix + text.substr(cut)})
	else:
		segments.insert(index if is_prefix else index + 1, {"kind": "text", "text": affix})
		if is_prefix:
			var extras := Stage.with(segment.get("kagpy", {}), {"joins": false})
			segments[index + 1] = Stage.with(segment, {"kagpy": extras})


## A rule takes the place of one of its name, and otherwise comes last.
func _tone(attrs: Dictionary) -> void:
	var name := Stage.text_of(attrs, "name")
	var fresh := {"name": name, "position": Positions.position_of(world.cursor.node)}
	var tones := _tones(world).map(
		func(old: Dictionary) -> Dictionary: return fresh if is_same(old.get("name"), name) else old
	)
	stage.config = Stage.with(stage.config, {"tones": tones if fresh in tones else tones + [fresh]})


## With no name, every rule ends.
func _cleartone(attrs: Dictionary) -> void:
	var kept := _tones(world).filter(
		func(old: Dictionary) -> bool:
			return "name" in attrs and not is_same(old.get("name"), attrs["name"])
	)
	stage.config = Stage.with(stage.config, {"tones": kept})
