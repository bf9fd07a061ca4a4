## Shows the stage's words in the reader's language, and again in another.
##
## Only a story with translations has one. It decides what is shown and nothing else: variables,
## styles and waits are the source text's in every language, and so are saves and rollback. To that
## end all it shows keeps its source. A text's first run has its `origin`; the others are `more`.

const Backlog := preload("backlog.gd")
const Locales := preload("locales.gd")
const Stage := preload("stage.gd")
const TagTable := preload("tags/table.gd")
const Tones := preload("tags/tones.gd")
const Values := preload("values.gd")
const World := preload("world.gd")

const INLINE := ["font", "resetfont", "config", "ruby", "graph", "locate"]
## The inline tags that reach beyond the text that holds them.
const LASTING := ["font", "resetfont", "config"]
## The attributes that a tag shows.
const LABELS := {"option": ["text", "hint"], "ptext": ["text"], "edit": ["value", "placeholder"]}
const _BORROWED: Array[StringName] = [&"texts", &"styles", &"config", &"window", &"link"]
const _JOINS := {"joins": true}
const _NO_EXTRAS := {}

var _world: World
var _stage: Stage
var _handlers: TagTable
var _locales: Locales


func _init(world: World) -> void:
	_world = world
	_stage = world.stage
	_handlers = TagTable.new(world)
	change_locale()


func change_locale() -> void:
	_locales = Locales.new(_world.story, _world.locales)
	_stage.phrases = _locales.table("phrases")


## All that a text's runs depend on. The caller fills in its `values`.
func origin(text_id: String, segments: Array) -> Dictionary:
	return {
		"id": text_id,
		"segments": segments,
		"values": {},
		"link": _stage.link,
		"ruby": _stage.ruby,
		"style": _stage.style(_stage.window),
		"pace": Stage.only(_stage.config, ["delay", "nowait"]),
	}


func show(of_text: Dictionary) -> void:
	for run: Dictionary in _render(of_text, _stage.window, _stage.runs(_stage.window)):
		_stage.append_run(run)


## A tag's attributes, translated. What they were stands under `source`.
func labelled(tag: String, attrs: Dictionary, text_id: String) -> Dictionary:
	var words := {}
	for name: String in LABELS.get(tag, []):
		if attrs.get(name) is String:
			words[name] = attrs[name]
	if not words:
		return attrs
	words["id"] = text_id
	return _relabelled(Stage.with(attrs, {"source": words}))


## What a backlog line needs to be translated again.
func source_of_line(runs: Array, options: Array) -> Dictionary:
	var captions := []
	for option: Dictionary in options:
		captions.append([option, _stage.runs(option["window"])])
	return {"speaker": _stage.speaker_source, "runs": runs, "captions": captions}


func rewrite_line(line: Array) -> void:
	if not line[Backlog.SOURCE]:
		return
	var source: Dictionary = line[Backlog.SOURCE]
	line[Backlog.SPEAKER] = _stage.phrases.get(source["speaker"], source["speaker"])
	line[Backlog.TEXT] = ""
	line[Backlog.SHOWN] = rewritten(source["runs"], _stage.window)
	for run: Dictionary in line[Backlog.SHOWN]:
		line[Backlog.TEXT] += run["text"]
	if line[Backlog.CHOICE]:
		var captions := []
		var links := {}
		for pair: Array in source["captions"]:
			var window: String = pair[0]["window"]
			if window not in links:
				links[window] = Stage.links_in(rewritten(pair[1], _stage.window))
			captions.append(Stage.caption_in(_relabelled(pair[0]), links[window]))
		line[Backlog.CHOICE]["options"] = captions


func rewrite_stage() -> void:
	for key: String in _stage.texts.keys():
		_stage.texts[key] = rewritten(_stage.texts[key], key)
	_stage.options.assign(_stage.options.map(_relabelled))
	for number in _stage.fields.size():
		if not _stage.fields[number].get("filled"):
			_stage.fields[number] = _relabelled(_stage.fields[number])
	_stage.layers = _relabelled_layers(_stage.layers)
	for place: String in _stage.kept.keys():
		var kept: Dictionary = _stage.kept[place]
		_stage.kept[place] = Stage.with(kept, {"layers": _relabelled_layers(kept["layers"])})
	if _stage.speaker_source:
		_stage.speaker = _stage.phrases.get(_stage.speaker_source, _stage.speaker_source)
	_stage.touch()


func rewritten(runs: Array, window: String) -> Array:
	var fresh := []
	var ruby := _stage.ruby
	for run: Dictionary in runs:
		if "origin" in run:
			fresh.append_array(_render(run["origin"], window, fresh))
		elif "more" not in run:
			fresh.append(run)
	_stage.ruby = ruby
	return fresh


## Write on a borrowed stage, as the text's tags must not run on the real one again.
func _render(of_text: Dictionary, window: String, before: Array) -> Array:
	var translation: Variant = _locales.text(of_text["id"])
	var owned := _BORROWED.map(_stage.get)
	var written := [before[-1]] if before else []
	var pace: Dictionary = of_text["pace"]
	_stage.texts = {window: written}
	_stage.styles = {window: of_text["style"]}
	_stage.config = pace.duplicate()
	_stage.window = window
	_stage.link = of_text["link"]
	_stage.ruby = of_text["ruby"] if translation == null else {}
	if translation is String:
		translation = [{"text": translation, "kagpy": _JOINS}]
	var segments: Array = of_text["segments"] if translation == null else translation
	if "tones" in of_text:
		segments = _toned(segments, of_text["tones"], translation != null)
	_write(segments, of_text["values"])
	var runs := written.slice(1) if before else written
	if translation != null and not runs:
		_stage.add_run({"text": ""})
		runs = [written[-1]]
	for number in _BORROWED.size():
		_stage.set(_BORROWED[number], owned[number])
	for number in runs.size():
		if number:
			runs[number]["more"] = true
		else:
			runs[number]["origin"] = of_text
	return runs


## A rule speaks the language of the line that it rewords.
func _toned(segments: Array, rules: Array, is_translated: bool) -> Array:
	var locale := Stage.text_of(_world.story.settings, "language")
	if is_translated:
		locale = _world.locale
		rules = rules.duplicate(true)
		for rule: Dictionary in rules:
			for name: String in Stage.without(rule, ["locale"]):
				rule[name] = _stage.phrases.get(rule[name], rule[name])
	return Tones.toned(segments, rules, _stage.last_text(), locale)


func _write(segments: Array, values: Dictionary) -> void:
	for segment: Dictionary in segments:
		var extras: Dictionary = segment.get("kagpy", _NO_EXTRAS)
		for tag: Dictionary in extras["tags"] if "tags" in extras else []:
			if tag["name"] in INLINE:
				_handlers.handler(tag["name"]).call(Values.normal_members(tag["attrs"]))
		var words: String = segment.get("text", values.get(segment.get("placeholderRef"), ""))
		if is_same(words, extras.get("default")):
			words = _stage.phrases.get(words, words)
		if extras.get("page"):
			_stage.add_run({"text": words, "page": true})
		else:
			_stage.write(_stage.joined(words) if extras.get("joins") else words)


func _relabelled(record: Dictionary) -> Dictionary:
	if "source" not in record:
		return record
	var source: Dictionary = record["source"]
	var words := Stage.without(source, ["id"])
	for name: String in words:
		words[name] = _stage.phrases.get(source[name], source[name])
	var own: Variant = _locales.text(source["id"]) if "text" in words else null
	if own is String:
		words["text"] = own
	return Stage.with(record, words)


## A layer with no caption stays the same record, so that its view has nothing to do.
func _relabelled_layers(layers: Dictionary) -> Dictionary:
	var fresh := layers.duplicate()
	for key: String in layers:
		var items: Array = layers[key]["items"]
		if items.any(func(item: Dictionary) -> bool: return "source" in item):
			fresh[key] = Stage.with(layers[key], {"items": items.map(_relabelled)})
	return fresh
