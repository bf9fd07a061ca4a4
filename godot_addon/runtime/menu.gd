## Puts options on the stage, and says what picking one does.

const Cursor := preload("cursor.gd")
const Slot := preload("slot.gd")
const Stage := preload("stage.gd")
const Values := preload("values.gd")


## `node` and `key` lead back to the effects of a pick. A link's caption is what follows.
static func add_option(to: Stage, attrs: Dictionary, node: String, key: String) -> void:
	var window := Stage.FREE if attrs.get("floats") else to.window
	var option := attrs.merged(
		{"id": to.next_id(), "window": window, "node": node, "key": key}, true
	)
	if is_same(attrs.get("kind"), "link"):
		to.link = option["id"]
	else:
		option = Stage.with(located(to), option)
	_wake(to, window)
	to.options.append(option)


## A new option unlocks those that its window still holds. They are locked all or none.
static func _wake(on: Stage, window: String) -> void:
	for index in range(on.options.size() - 1, -1, -1):
		if on.options[index]["window"] == window:
			if not on.options[index].get("locked"):
				return
			on.options[index] = Stage.with(on.options[index], {"locked": false})


## Where `[locate]` last put the window's cursor.
static func located(on: Stage) -> Dictionary:
	var place := {}
	var runs := on.runs(on.window)
	for index in range(runs.size() - 1, -1, -1):
		if "at" in runs[index]:
			place = Stage.with(runs[index]["at"], place)
		if place.size() == 2:
			break
	return place


## The record that holds an option's `effects` and `continuation`, in the node that added it.
static func actions_of(option: Dictionary, origin: Dictionary) -> Dictionary:
	if origin["kind"] == "choice" and option["key"] in origin["options"]:
		return origin["options"][option["key"]]
	return origin.get("kagpy", {})


## Go where a picked option leads, if anywhere. A fixed one is a call, back to `waiting`.
static func follow(
	cursor: Cursor, option: Dictionary, actions: Dictionary, waiting: String
) -> bool:
	if "continuation" in actions:
		cursor.follow(actions["continuation"])
	elif "storage" not in option and "target" not in option:
		return false
	elif option.get("fix"):
		cursor.call_entry(cursor.destination(option))
		if not Slot.error:
			cursor.calls[-1]["waiting"] = waiting
	else:
		cursor.jump(cursor.destination(option), Values.js_truth(option.get("keep_frames")))
	return not Slot.error


## Apply the option's `pick` rule: `lock`, `unlink`, `retire`, `clear` or `keep`.
static func settle_pick(on: Stage, option: Dictionary) -> void:
	match option.get("pick"):
		"lock":
			set_locks(on, true)
		"unlink":
			var stays := func(o: Dictionary) -> bool: return not is_same(o.get("kind"), "link")
			on.options = on.options.filter(stays)
		"retire":
			on.retire_options()
		"clear":
			on.clear_windows()


static func set_locks(on: Stage, locked: Variant) -> void:
	var options: Array[Dictionary] = []
	options.assign(on.options.map(Stage.with.bind({"locked": locked})))
	on.options = options
