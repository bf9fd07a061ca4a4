@tool
## Runs `kagpy export` into this Godot project, without holding the editor up.

signal finished(has_worked: bool, output: String)

const _MANIFEST := "res://.kagpy-export.json"

var _process := {}
var _output := PackedByteArray()


func start(program: String) -> void:
	if _process:
		return
	var json := JSON.new()
	json.parse(FileAccess.get_file_as_string(_MANIFEST))
	var manifest: Dictionary = json.data if json.data is Dictionary else {}
	if manifest.get("source") is not String:
		finished.emit(false, "kagpy: run `kagpy export` into this project once, from a terminal")
		return
	var game := ProjectSettings.globalize_path("res://")
	var source: String = manifest["source"]
	source = source if source.is_absolute_path() else game.path_join(source)
	_output = []
	# Unlike `OS.execute`, this passes its arguments on with no shell to read them.
	_process = OS.execute_with_pipe(program, ["export", "-o", game, "--", source], false)
	if not _process:
		finished.emit(false, _advice(program))
	_process.merge({"program": program} if _process else {})


func poll() -> void:
	if not _process:
		return
	var is_running := OS.is_process_running(_process["pid"])
	for name: String in ["stdio", "stderr"]:
		var pipe: FileAccess = _process[name]
		_output.append_array(pipe.get_buffer(pipe.get_length()))
	if not is_running:
		var has_worked := OS.get_process_exit_code(_process["pid"]) == 0
		var said := _output.get_string_from_utf8().strip_edges()
		var is_missing := not has_worked and (not said or "child process" in said)
		said = _advice(_process["program"]) if is_missing else said
		_process = {}
		finished.emit(has_worked, said)


static func _advice(program: String) -> String:
	return "kagpy: `%s` could not be run; give its full path in Editor Settings > Kagpy" % program
