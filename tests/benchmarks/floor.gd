extends SceneTree
## Does only what no way of playing can avoid. With `first`, it compiles the scripts that a first line
## needs. Else it also parses every chunk of story.json, and plays none.

const Recorder := preload("res://addons/kagpy/runtime/recorder.gd")
const Tally := preload("tally.gd")


func _initialize() -> void:
	quit()
	load("res://addons/kagpy/runtime/tags/layers.gd")  # As the first picture would.
	var tally := Tally.new()
	if "first" not in OS.get_cmdline_user_args():
		_parse(Recorder.Story.Parts.new(FileAccess.open("res://story.json", FileAccess.READ)))
	tally.report()


func _parse(parts: Recorder.Story.Parts) -> void:
	var flows: Array = parts.index["flows"].keys()
	for flow in flows.size():
		for number in len(parts.flow(flows[flow])["chunks"]):
			if not parts.chunk(Vector2i(flow, number)):
				push_error("a chunk was not read")
