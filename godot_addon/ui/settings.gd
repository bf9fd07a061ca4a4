## The reader's settings, kept as JSON.

signal changed(name: String)

const Disk := preload("../runtime/disk.gd")
const Values := preload("../runtime/values.gd")

const DEFAULTS := {
	"text_speed": 1.0,
	"auto_delay": 1.0,
	"text_size": 1.0,
	"music_volume": 1.0,
	"sound_volume": 1.0,
	"voice_volume": 1.0,
	"skip_unread": false,
	"reduced_motion": false,
	"speech": false,
	"fullscreen": false,
	"language": "",
}
## The least and the most of each number. At the most `text_speed`, text appears at once.
const RANGES := {
	"text_speed": Vector2(0.25, 3),
	"auto_delay": Vector2(0.25, 3),
	"text_size": Vector2(1, 2),
	"music_volume": Vector2(0, 1),
	"sound_volume": Vector2(0, 1),
	"voice_volume": Vector2(0, 1),
}

var _values := DEFAULTS.duplicate()
var _path := ""
var _is_saved := true


## `voice_volume:NAME`, the volume of one character, is of the kind `voice_volume`.
static func kind_of(name: String) -> String:
	return "voice_volume" if name.begins_with("voice_volume:") else name


func value(name: String) -> Variant:
	return _values.get(name, DEFAULTS.get(kind_of(name)))


## Return false if there is no such setting, or the value is of another type.
func change(name: String, to: Variant) -> bool:
	var kind := kind_of(name)
	if kind in RANGES and (to is int or (to is float and is_finite(to))):
		to = clampf(to, RANGES[kind].x, RANGES[kind].y)
	elif name in RANGES or name not in DEFAULTS or typeof(to) != typeof(DEFAULTS[name]):
		return false
	if value(name) != to:
		_values[name] = to
		_is_saved = false
		changed.emit(name)
	return true


## Whatever the file lacks, or has wrong, stays as it is.
func load_from(path: String) -> void:
	_path = path
	var json := JSON.new()
	if FileAccess.file_exists(path):
		json.parse(FileAccess.get_file_as_bytes(path).get_string_from_ascii())
	for name: String in json.data if json.data is Dictionary else {}:
		change(name, json.data[name])
	_is_saved = true


## Return why the file cannot be written, or "".
func save() -> String:
	if _is_saved or not _path:
		return ""
	_is_saved = true
	DirAccess.make_dir_recursive_absolute(_path.get_base_dir())
	Disk.write_whole(_path, JSON.stringify(_values, "\t").to_utf8_buffer())
	var reason := Values.take_message()
	return "the settings cannot be saved: " + reason if reason else ""
