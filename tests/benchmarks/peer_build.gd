extends SceneTree
## Does what Dialogue Manager's editor plugin does on import, as that plugin also goes online.


func _initialize() -> void:
	quit()
	var paths := Array(DirAccess.get_files_at("res://story")).map("res://story/".path_join)
	for path: String in paths:
		var id := ResourceUID.create_id()
		var remap := ConfigFile.new()
		remap.set_value("remap", "importer", "dialogue_manager")
		remap.set_value("remap", "type", "Resource")
		remap.set_value("remap", "uid", ResourceUID.id_to_text(id))
		remap.set_value("remap", "path", path + ".tres")
		remap.save(path + ".import")
		ResourceUID.add_id(id, path)
	paths.reverse()  # Each file imports only those that sort after it.
	var ids := {}
	for path: String in paths:
		var result := DMCompiler.compile_string(FileAccess.get_file_as_string(path), path)
		assert(result.errors.is_empty(), str(result.errors))
		var resource := DialogueResource.new()
		for part: String in ["using_states", "cues", "first_cue", "character_names", "lines"]:
			resource.set(part, result.get(part))
		DMCache.add_file(path, result)
		ResourceSaver.save(resource, path + ".tres")
		ids[ResourceUID.path_to_uid(path)] = path
	FileAccess.open("res://uids.json", FileAccess.WRITE).store_string(JSON.stringify(ids))
	print("figures: {}")
