@tool
extends EditorPlugin
## Adds Project > Tools > Rebuild the kagpy story.

const Rebuild := preload("rebuild.gd")

const _ITEM := "Rebuild the kagpy story"
## The editor setting that names the program. A project cannot set it, as it is run.
const _PROGRAM := "kagpy/program"

var _rebuild := Rebuild.new()


func _enter_tree() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(_PROGRAM):
		settings.set_setting(_PROGRAM, "kagpy")
	settings.set_initial_value(_PROGRAM, "kagpy", false)
	add_tool_menu_item(_ITEM, _start)
	EditorInterface.get_command_palette().add_command(_ITEM, "kagpy/rebuild", _start)
	_rebuild.finished.connect(_on_finished)


func _exit_tree() -> void:
	remove_tool_menu_item(_ITEM)
	EditorInterface.get_command_palette().remove_command("kagpy/rebuild")
	_rebuild.finished.disconnect(_on_finished)


func _process(_delta: float) -> void:
	_rebuild.poll()


func _start() -> void:
	_rebuild.start(str(EditorInterface.get_editor_settings().get_setting(_PROGRAM)))


func _on_finished(has_worked: bool, output: String) -> void:
	var toaster := EditorInterface.get_editor_toaster()
	print(output)
	if has_worked:
		toaster.push_toast("The story has been rebuilt.")
		EditorInterface.get_resource_filesystem().scan()
	else:
		toaster.push_toast("The story was not rebuilt: see Output.", EditorToaster.SEVERITY_ERROR)
