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
	var tally := preload("tally.gd").new()
	while line and "first" not in OS.get_cmdline_user_args():
		if line.text:
			tally.add(line.character, line.text)
		var next: String = line.responses[0].next_id if line.responses else line.next_id
		line = await manager.get_next_dialogue_line(story, next, [self])
	tally.report()
