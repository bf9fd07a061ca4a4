extends "group.gd"
## Tone rules, which reword each line as it is shown.
##
## The stage keeps only a rule's name and position. Its attributes are evaluated anew for each line.

const Functions := preload("../functions.gd")
const Positions := preload("../positions.gd")

const TAGS := ["tone", "cleartone"]
const _BLANK := " \n\u3000"
const _WORDING := ["locale", "prefix", "find", "replace"]


## The rules that hold for the running node's text, in any language. An option has none.
static func tones_of(within: World) -> Array:
	var node := within.cursor.node
	var speaker := within.stage.speaker_id if within.stage.speaker_id else within.stage.speaker
	var rules := []
	for tone: Dictionary in _active(within) if "text" in node and not within.stage.link else []:
		var source := Positions.new(within.story).node(Stage.text_of(tone, "position"))
		var is_rule: bool = source.get("commandRef") == "tone" and not Slot.error
		var rule := within.rules.arguments(source["arguments"]) if is_rule else {}
		if Values.js_truth(rule.get("exp")) and Stage.text_of(rule, "speaker", speaker) == speaker:
			rules.append(
				Stage.only(rule, _WORDING + (["suffix"] if node["kind"] == "dialogue" else []))
			)
	return [] if Slot.error else rules


## `before` is the text that these follow. The values in them stay as they are.
static func toned(segments: Array, rules: Array, before: String, locale: String) -> Array:
	for rule: Dictionary in rules:
		if (
			"locale" not in rule
			or _spelt(locale).begins_with(_spelt(Stage.text_of(rule, "locale")))
		):
			segments = _reworded(segments, rule, before)
	return segments


static func _active(within: World) -> Array:
	var config := within.stage.config
	var tones: Array = config["tones"] if config.get("tones") is Array else []
	return tones.filter(func(tone: Variant) -> bool: return tone is Dictionary)


static func _spelt(locale: String) -> String:
	return Functions.lower_ascii(locale).replace("-", "_") + "_"


## A prefix only opens a paragraph.
static func _reworded(given: Array, rule: Dictionary, before: String) -> Array:
	var segments := given.map(_replaced.bind(rule))
	var worded := range(segments.size()).filter(
		func(n: int) -> bool: return Stage.text_of(segments[n], "text", "{}").lstrip(_BLANK) != ""
	)
	if not worded:
		return segments
	_attach(segments, worded[-1], Stage.text_of(rule, "suffix"), false)
	for segment: Dictionary in segments.slice(0, worded[0]):
		before += Stage.text_of(segment, "text")
	var first := Stage.text_of(segments[worded[0]], "text")
	before += first.left(first.length() - first.lstrip(_BLANK).length())
	if not before.substr(before.rfind("\n") + 1).lstrip(_BLANK):
		_attach(segments, worded[0], Stage.text_of(rule, "prefix"), true)
	return segments


## A rule that would make a line longer than a string may be is passed over.
static func _replaced(segment: Dictionary, rule: Dictionary) -> Dictionary:
	var text := Stage.text_of(segment, "text")
	var find := Stage.text_of(rule, "find")
	var replacement := Stage.text_of(rule, "replace")
	if (
		not (text and find)
		or text.length() + text.count(find) * replacement.length() > Values.MAX_LENGTH
	):
		return segment
	return Stage.with(segment, {"text": text.replace(find, replacement)})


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
	var fresh := {"name": name, "position": World.Cursor.position_of(world.cursor.node)}
	var tones := _active(world).map(
		func(old: Dictionary) -> Dictionary: return fresh if is_same(old.get("name"), name) else old
	)
	stage.config = Stage.with(stage.config, {"tones": tones if fresh in tones else tones + [fresh]})


## With no name, every rule ends.
func _cleartone(attrs: Dictionary) -> void:
	var kept := _active(world).filter(
		func(old: Dictionary) -> bool:
			return "name" in attrs and not is_same(old.get("name"), attrs["name"])
	)
	stage.config = Stage.with(stage.config, {"tones": kept})
