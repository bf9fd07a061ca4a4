## The fonts that an export has put beside a story, as listed in its fonts/fonts.json.

var _folder: String
var _list := {}
var _loaded := {}


func _init(story_folder: String) -> void:
	_folder = story_folder.path_join("fonts")
	var path := _folder.path_join("fonts.json")
	var json := JSON.new()
	if FileAccess.file_exists(path) and json.parse(FileAccess.get_file_as_string(path)) == OK:
		_list = json.data if json.data is Dictionary else {}


## Whether the project has a font of this family name, full name or file name.
func has_face(face: String) -> bool:
	return not _listed("face " + face.to_lower()).is_empty()


## The fonts to try in turn. One that the game's theme has chosen goes before the bundled ones.
func chain(theme_font: Font, face := "") -> Array[Font]:
	var fonts := _listed("first")
	fonts.insert(fonts.size() if theme_font == ThemeDB.fallback_font else 0, theme_font)
	fonts.append_array(theme_font.fallbacks)
	return _listed("face " + face.to_lower()) + fonts + _listed("last")


## The whole chain as one font.
func font(theme_font: Font) -> Font:
	if _list.is_empty():
		return theme_font
	var fonts := chain(theme_font)
	var combined := FontVariation.new()
	combined.base_font = fonts.pop_front()
	combined.fallbacks = fonts
	return combined


func _listed(key: String) -> Array[Font]:
	var fonts: Array[Font] = []
	var names: Variant = _list.get(key)
	for name: Variant in names if names is Array else []:
		if name not in _loaded:
			_loaded[name] = _read(_folder.path_join(str(name)))
		if _loaded[name]:
			fonts.append(_loaded[name])
	return fonts


static func _read(path: String) -> Font:
	if not FileAccess.file_exists(path):
		# A pack holds only the imported form of what its owner imports.
		return load(path) as Font if ResourceLoader.exists(path) else null
	var file := FontFile.new()
	return file if file.load_dynamic_font(path) == OK else null
