extends SceneTree
## Traces stories for `kagpy trace --engine godot`:
##
##     godot --headless -s res://addons/kagpy/tools/trace.gd -- RUNS.json
##
## The file lists runs, each with the path of its `story`, its `options`, and the path of its
## `output`. That file gets the trace, and then the exit status as one more digit. A save goes
## to that path with `.save` added.

const Story := preload("../runtime/story.gd")
const Tracer := preload("../runtime/trace.gd")


func _initialize() -> void:
	quit()  # It takes effect on return, so that not even a script error can leave Godot running.
	for run: Dictionary in JSON.parse_string(
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	):
		var story := Story.new()
		# A story that cannot be played says so in its trace.
		story.open(run["story"])
		var output := FileAccess.open(run["output"], FileAccess.WRITE)
		var tracer := Tracer.new(story, run["options"], output.store_string)
		output.store_string(str(tracer.run()))
		output.close()
		if tracer.save:
			FileAccess.open(run["output"] + ".save", FileAccess.WRITE).store_buffer(tracer.save)
	print("kagpy: traced")
