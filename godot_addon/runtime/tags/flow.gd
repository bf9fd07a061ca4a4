extends "group.gd"
## Tags for the flow that VNLE's own nodes cannot express.

const TAGS := ["goto", "macro_enter", "macro_exit", "clearstack"]


## `mode` is `jump`, `call`, or `return` to drop the newest call first.
func _goto(attrs: Dictionary) -> void:
	var entry := world.cursor.destination(attrs)
	var mode := Stage.text_of(attrs, "mode")
	if mode == "call":
		world.cursor.call_entry(entry)
		return
	if mode == "return" and not Slot.error:
		world.cursor.leave_call()
	world.cursor.jump(entry, Values.js_truth(attrs.get("keep_frames")))


func _macro_enter(attrs: Dictionary) -> void:
	var arguments: Dictionary = attrs["arguments"] if attrs.get("arguments") is Dictionary else {}
	world.cursor.enter_macro(arguments, Stage.text_of(attrs, "entry"))


func _macro_exit(_attrs: Dictionary) -> void:
	world.cursor.leave_macro()


func _clearstack(attrs: Dictionary) -> void:
	var stack := Stage.text_of(attrs, "stack", "all")
	if stack == "all" or stack == "call":
		world.cursor.calls.clear()
	if stack == "all" or stack == "macro":
		world.memory.frames.clear()
