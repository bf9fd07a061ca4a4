## What is on screen and what is playing, as plain data. Views only draw it.
##
## A record inside the stage (a layer, item, option, character) is never changed, only replaced, and
## a window's runs are only added to. So a view sees a change by identity (`is_same`), and a copy is
## shallow.

const Values := preload("values.gd")

const FIRST_WINDOW := "fore/message0"
## In place of a window: the option or field floats above them all, until `[cm]`.
const FREE := "free"
## The fields of a layer that no attribute may set.
const CONTENTS := ["items", "font"]
const _SCENERY := ["layers", "characters", "audio", "keyframes", "kept", "config"]
const _COLLECTIONS := ["styles", "screen", "options", "fields"]
const _SCALARS := ["window", "speaker", "speaker_id", "speaker_source", "link", "ruby", "serial"]
const _EMPTY := {}
const _NONE := []

## By page and name, such as `fore/0`. One that is absent is as `layer` describes it.
var layers := {}
## Each window's runs: `text` and `style`; maybe `speed`, `ruby`, `link`, `graph`, `at`.
var texts := {}
## The style that a window writes in, where that is not its layer's `font`.
var styles := {}
var window := FIRST_WINDOW
## The speaker's name as shown.
var speaker := ""
## The registered character who speaks, if any.
var speaker_id := ""
## The speaker's name before translation.
var speaker_source := ""
## The translations of names and other short texts.
var phrases := {}
var options: Array[Dictionary] = []
var fields: Array[Dictionary] = []
var characters := {}
## By channel: `bgm`, or `se` and a buffer's name.
var audio := {}
## The `mask`, `camera` and `filter` that cover or move everything.
var screen := {}
var keyframes := {}
## By place, the `layers` and `audio` that `[tempsave]` kept.
var kept := {}
var config := {}
## The id of the option whose caption is being written, or 0.
var link := 0
## The attributes of a `[ruby]` that waits for its base.
var ruby := _EMPTY
var serial := 0

var _scenery := []
var _links := {}
var _untouched := {}
var _first_look: Dictionary
var _first_font: Dictionary


func _init(settings: Dictionary) -> void:
	config.merge(settings.get("config", {}))
	_first_look = settings.get("window", {})
	_first_font = _first_look.get("font", {})


## Whether a line end between these texts parts two words of a script that uses spaces.
static func needs_space(left: String, right: String) -> bool:
	if not left or not right:
		return false
	return _spacing(left.unicode_at(left.length() - 1)) * _spacing(right.unicode_at(0)) >= 2


static func only(record: Dictionary, keys: Array) -> Dictionary:
	var part := {}
	for name: String in keys:
		if name in record:
			part[name] = record[name]
	return part


static func without(record: Dictionary, keys: Array) -> Dictionary:
	var part := record.duplicate()
	for name: String in keys:
		part.erase(name)
	return part


## Python's `record | changes`.
static func with(record: Dictionary, changes: Dictionary) -> Dictionary:
	return record.merged(changes, true)


## A field that ought to be text, as text whatever a damaged story holds.
static func text_of(record: Dictionary, field: String, omitted := "") -> String:
	return Values.js_text(record[field]) if field in record else omitted


## A record may have several names, parted by commas.
static func is_named(record: Dictionary, name: String) -> bool:
	return name in text_of(record, "name").split(",")


## The layer's name in a key such as `fore/0`.
static func name_of(layer_key: String) -> String:
	return layer_key.substr(layer_key.get_slice("/", 0).length() + 1)


static func snapshot_of(of_scenery: Array, of_page: Array) -> Dictionary:
	var names := _SCENERY + _COLLECTIONS + _SCALARS
	var parts := of_scenery + of_page
	var whole := {"texts": {}}
	for index in names.size():
		whole[names[index]] = parts[index]
	for index in range(names.size(), parts.size(), 3):
		var shared: Array = parts[index + 1]
		whole["texts"][parts[index]] = shared.slice(0, parts[index + 2])
	return whole


## Say that the scenery may change.
func touch() -> void:
	_scenery = _NONE


## How many records a tag may have to go through.
func crowd() -> int:
	var count := len(layers) + len(characters) + len(audio) + len(screen)
	for held: Dictionary in layers.values():
		count += len(held["items"])
	return count + len(options) + len(fields)


## A copy of the parts that only a tag changes. Lines with no tag between share one.
func scenery() -> Array:
	if not _scenery:
		_scenery = [layers, characters, audio, keyframes, kept, config]
		for index in _scenery.size():
			var part: Dictionary = _scenery[index]
			_scenery[index] = part.duplicate() if part else _EMPTY
	return _scenery


## A copy of the rest. Runs are only added to, so each window's are shared, with a key and a length.
func page() -> Array:
	var copy := [
		styles.duplicate() if styles else _EMPTY,
		screen.duplicate() if screen else _EMPTY,
		options.duplicate() if options else _NONE,
		fields.duplicate() if fields else _NONE,
		window,
		speaker,
		speaker_id,
		speaker_source,
		link,
		ruby,
		serial,
	]
	for layer_key: String in texts:
		var written: Array = texts[layer_key]
		copy.append(layer_key)
		copy.append(written)
		copy.append(written.size())
	return copy


func snapshot() -> Dictionary:
	return snapshot_of(scenery(), page())


## Ids are never given twice, so that a view cannot take a new record for an old one.
func restore(whole: Dictionary) -> void:
	for name: String in _SCENERY + ["styles", "screen"]:
		var part: Dictionary = whole[name]
		set(name, part.duplicate())
	for name: String in _SCALARS:
		set(name, maxi(serial, whole[name]) if name == "serial" else whole[name])
	options = Array(whole["options"], TYPE_DICTIONARY, "", null).duplicate()
	fields = Array(whole["fields"], TYPE_DICTIONARY, "", null).duplicate()
	texts = {}
	for layer_key: String in whole["texts"]:
		var written: Array = whole["texts"][layer_key]
		texts[layer_key] = written.duplicate()
	touch()


func next_id() -> int:
	serial += 1
	return serial


## The layer that a tag's `layer` and `page` address. With neither, the current window.
func key(attrs: Dictionary) -> String:
	if "layer" not in attrs and "page" not in attrs:
		return window
	var name := text_of(attrs, "layer", "message")
	return text_of(attrs, "page", "fore") + "/" + (name_of(window) if name == "message" else name)


func layer(layer_key: String) -> Dictionary:
	if layer_key in layers:
		return layers[layer_key]
	if layer_key in _untouched:
		return _untouched[layer_key]
	var name := name_of(layer_key)
	var fresh := {
		"visible": name in ["base", "fix", "message0"], "left": 0, "top": 0, "opacity": 255
	}
	if name.begins_with("message"):
		fresh["font"] = _first_font
		fresh.merge(_first_look, true)
	fresh["items"] = []
	_untouched[layer_key] = fresh
	return fresh


func items(layer_key: String) -> Array:
	return layers[layer_key]["items"] if layer_key in layers else []


func font(layer_key: String) -> Dictionary:
	if layer_key in layers:
		return layers[layer_key]["font"] if "font" in layers[layer_key] else _EMPTY
	return _first_font if "/message" in layer_key else _EMPTY


func change(layer_key: String, changes: Dictionary) -> void:
	layers[layer_key] = layer(layer_key).merged(changes, true)


func style(layer_key: String) -> Dictionary:
	return styles[layer_key] if layer_key in styles else font(layer_key)


func runs(layer_key: String) -> Array:
	return texts.get(layer_key, _NONE)


## The current window's text.
func text() -> String:
	var whole := ""
	for run: Variant in texts.get(window, _NONE):
		whole += run["text"]
	return whole


func last_text() -> String:
	return texts[window][-1]["text"] if texts.get(window) else ""


func write(words: String) -> void:
	if ruby:
		words = _write_base(words)
	if words:
		add_run({"text": words})


## Write the start of the text under the waiting reading, and return the rest.
func _write_base(whole: String) -> String:
	var words := whole.lstrip(" \n")
	if not words:
		return whole
	if words != whole:
		add_run({"text": whole.left(-words.length())})
	var length := maxi(Values.js_int32(ruby.get("length", 1)), 1)
	var base := words.get_slice("\n", 0).left(length)
	add_run({"text": base, "ruby": text_of(ruby, "text")})
	ruby = _EMPTY
	return words.substr(base.length())


## A line end of the script comes before these words. Return them, with a space if they need one.
func joined(words: String) -> String:
	if window not in texts or not needs_space(last_text(), words):
		return words
	var last: Dictionary = texts[window][-1]
	if not link or is_same(last.get("link"), link):
		return " " + words
	var opened := link
	link = 0  # The space is no part of a link that has just begun.
	add_run({"text": " "})
	link = opened
	return words


## The first text after a `line_end` uses it up.
func after_line_end(segments: Array) -> Array:
	touch()
	config.erase("line_end")
	var first: Dictionary = segments[0]
	var extras := with(first.get("kagpy", {}), {"joins": true})
	return [with(first, {"kagpy": extras})] + segments.slice(1)


func add_run(run: Dictionary) -> void:
	run["style"] = style(window)
	if "nowait" in config and config["nowait"]:
		run["speed"] = 0
	elif "delay" in config and Values.js_number(config["delay"]) >= 0:
		run["speed"] = config["delay"]
	if link:
		run["link"] = link
	append_run(run)


func append_run(run: Dictionary) -> void:
	if window in texts:
		var written: Array = texts[window]
		written.append(run)
	else:
		texts[window] = [run]
	if "withback" in config and config["withback"]:
		var other := ("back/" if window.begins_with("fore/") else "fore/") + name_of(window)
		var mirrored: Array = texts.get_or_add(other, [])
		mirrored.append(run)


## A character is known by the name it was registered under, or by the one it shows.
func set_speaker(name: String) -> void:
	speaker = name
	speaker_source = name
	speaker_id = ""
	if not characters and not phrases:
		return
	speaker_id = name if name in characters else ""
	for other: String in characters:
		var character: Dictionary = characters[other]
		if name and not speaker_id and is_same(character.get("jname"), name):
			speaker_id = other
	if speaker_id:
		var shown := text_of(characters[speaker_id], "jname")
		speaker = shown if shown else speaker_id
	speaker_source = speaker
	if speaker in phrases:
		speaker = phrases[speaker]


## Empty a window of its text, options and fields. Its style stays.
func clear_text(layer_key: String) -> void:
	texts.erase(layer_key)
	if options or fields:
		options = _outside(options, layer_key)
		fields = _outside(fields, layer_key)
	link = 0
	ruby = _EMPTY


func clear_window(layer_key: String) -> void:
	clear_text(layer_key)
	styles.erase(layer_key)


func clear_windows() -> void:
	texts.clear()
	if styles or fields:
		styles = {}
		fields = []
	if options:
		retire_options()
	link = 0
	ruby = _EMPTY


## Remove all options but the fixed ones.
func retire_options() -> void:
	options = options.filter(func(option: Dictionary) -> Variant: return option.get("fix"))


func copy_layer(source: String, target: String) -> void:
	if source == target:
		return
	layers[target] = layer(source)
	texts[target] = runs(source).duplicate()
	styles[target] = style(source)
	options = _copied(options, source, target)
	fields = _copied(fields, source, target)


## Whether an option or field is where the player can reach it.
func is_shown(record: Dictionary) -> bool:
	var place: String = record["window"]
	return place == FREE or (place.begins_with("fore/") and layer(place)["visible"])


## The options that `[s]` offers, in script order.
func live_options() -> Array[Dictionary]:
	var live: Array[Dictionary] = []
	for option in options:
		if (
			not (option.get("locked") or option.get("fix") or option.get("role"))
			and is_shown(option)
		):
			live.append(option)
	return live


## A window's links are gathered once, for all of a menu's options.
func caption(option: Dictionary) -> String:
	var written := runs(option["window"])
	var known: Array = _links.get(option["window"], _NONE)
	if not known or not is_same(known[0], written) or known[1] != written.size():
		known = [written, written.size(), links_in(written)]
		_links[option["window"]] = known
	return caption_in(option, known[2])


static func links_in(written: Array) -> Dictionary:
	var links := {}
	for run: Dictionary in written:
		if "link" in run:
			var id: int = run["link"]
			links[id] = links.get(id, "") + run["text"]
	return links


static func caption_in(option: Dictionary, links: Dictionary) -> String:
	if text_of(option, "kind") == "link":
		var id: int = option["id"]
		return links.get(id, "")
	for name: String in ["text", "hint", "graphic"]:
		if option.get(name):
			return text_of(option, name)
	return ""


## 2 for letters and marks of such scripts; 1 for punctuation that Chinese uses too.
static func _spacing(code: int) -> int:
	if code > 0x20 and code < 0xE00:
		return 2
	if (code >= 0x1E00 and code < 0x2000) or (code >= 0xAC00 and code < 0xD7A4):
		return 2
	return 1 if code >= 0x2010 and code < 0x2028 else 0


static func _outside(records: Array[Dictionary], place: String) -> Array[Dictionary]:
	return records.filter(func(record: Dictionary) -> bool: return record["window"] != place)


static func _copied(
	records: Array[Dictionary], source: String, target: String
) -> Array[Dictionary]:
	var result := _outside(records, target)
	for record in records:
		if record["window"] == source:
			result.append(with(record, {"window": target}))
	return result
