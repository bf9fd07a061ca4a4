extends SceneTree
## Plays Dialogue Manager's story as play.gd plays ours. With `first`, it stops at the first line.

var x := 0


func background(_place: String) -> void:
	pass


func sprite(_actor: String, _mood: String) -> void:
	pass


func _initialize() -> void:
	quit()
	var ids: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://uids.json"))
	for id: String in ids:
		ResourceUID.add_id(ResourceUID.text_to_id(id), ids[id])


func _process(_delta: float) -> bool:
	_play()
	return true


func _play() -> void:
	var manager := root.get_node("DialogueManager")
	var story := load("res://story/chapter_001.dialogue")
	var line: Object = await manager.get_next_dialogue_line(story, "", [self])
	var started := Time.get_ticks_usec()
	var lines := PackedStringArray()
	while line and "first" not in OS.get_cmdline_user_args():
		if line.text:
			lines.append(line.character + ":" + line.text)
		var next: String = line.responses[0].next_id if line.responses else line.next_id
		line = await manager.get_next_dialogue_line(story, next, [self])
	var seconds := (Time.get_ticks_usec() - started) / 1e6
	var digest := "\n".join(lines).sha256_text()
	print("figures: ", JSON.stringify({"to_end": seconds, "lines": lines.size(), "digest": digest}))
