## Finds a text's translation: in the exact locale, then in its language.
##
## Each locale is a file beside the story, and only the tables of it that are asked for are parsed.

const Lazy := preload("lazy.gd")
const Parts := preload("parts.gd")
const Story := preload("story.gd")
const Values := preload("values.gd")

## For each locale: its `file`, where its `body` starts, its `digits`, `index` and parsed `tables`.
var _locales: Array[Dictionary] = []


func _init(story: Story, chain: Array) -> void:
	for code: String in chain:
		if code in story.settings.get("languages", {}):
			_open("%s.%s.json" % [story.path.get_basename(), code])


## The locales to try before the story's own language, such as `pt_BR` and `pt`.
static func locale_chain(code: String, default: String) -> Array[String]:
	var chain: Array[String] = []
	while code and code != default:
		chain.append(code)
		code = code.left(maxi(code.rfind("_"), 0))
	return chain


## Plain words, or segments. Either may be empty on purpose; null is a missing one.
func text(text_id: String) -> Variant:
	for locale in _locales:
		var digits: int = locale["digits"]
		var shard := _table_of(locale, "texts " + text_id.left(digits))
		if text_id in shard:
			return shard[text_id]
	return null


## The `phrases`, the `menus`, or the `assets` that stand in for others.
func table(name: String) -> Dictionary:
	var merged := {}
	for locale in _locales:
		merged.merge(_table_of(locale, name))
	return merged


func _open(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		push_warning("kagpy: %s cannot be opened, so its language is not shown" % path)
		return
	var head := _parsed(file.get_line().trim_suffix(",") + "}")
	var locale := {"file": file, "body": file.get_position(), "tables": {}}
	if head.get("digits") is float and head.get("index") is Dictionary:
		locale.merge(head)
	else:
		_read_whole(locale)
	_locales.append(locale)


func _table_of(locale: Dictionary, name: String) -> Dictionary:
	var tables: Dictionary = locale["tables"]
	if name not in tables and name in locale["index"]:
		var span: Array = locale["index"][name]
		var file: FileAccess = locale["file"]
		file.seek(locale["body"] + span[0])
		var json := file.get_buffer(span[1])
		if json and Parts.md5(json) == span[2]:
			tables[name] = _parsed(json.get_string_from_utf8())
		else:
			_read_whole(locale)
	return tables.get(name, {})


## The file has been reformatted or damaged. Whatever of it has the right shape is used.
func _read_whole(locale: Dictionary) -> void:
	var file: FileAccess = locale["file"]
	var document := _parsed(file.get_as_text())
	var shapes := Lazy.script("shapes.gd")
	var segments := [shapes.get_script_constant_map()["SEGMENT"]]
	var tables: Dictionary = locale["tables"]
	locale.merge({"digits": Values.js_int32(document.get("digits")), "index": {}}, true)
	if not document:
		push_warning("kagpy: %s is damaged, so its language is not shown" % file.get_path())
	for name: String in document:
		tables[name] = {}
		for key: String in document[name] if document[name] is Dictionary else {}:
			var words: Variant = document[name][key]
			var is_text := name.begins_with("texts ")
			if words is String or (is_text and not shapes.call("fault", words, segments)):
				tables[name][key] = words


static func _parsed(json_text: String) -> Dictionary:
	var json := JSON.new()
	return json.data if json.parse(json_text) == OK and json.data is Dictionary else {}
