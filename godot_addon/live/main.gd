extends SceneTree
## The main loop of `kagpy run --watch`: the game's own main scene, with a reloader beside it.

const Reloader := preload("reloader.gd")


func _initialize() -> void:
	var reloader := Reloader.new()
	node_added.connect(reloader.notice_node)
	root.add_child(reloader)
	change_scene_to_file(str(ProjectSettings.get_setting("application/run/main_scene")))
