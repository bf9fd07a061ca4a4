extends Logger
## Notices the errors of a call, which GDScript has no way to catch. A release build logs fewer.

var _first := ""


## Make the call, and return the first error that it logged, or "".
func watch(step: Callable) -> String:
	_first = ""
	OS.add_logger(self)
	step.call()
	OS.remove_logger(self)
	return _first


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var is_ours := OS.get_thread_caller_id() == OS.get_main_thread_id()
	if is_ours and error_type != ERROR_TYPE_WARNING and not _first:
		var place := " (%s:%d)" % [file, line] if file.begins_with("res://") else ""
		_first = (rationale if rationale else code) + place
