extends "group.gd"
## Tags that put things to pick or fill in on the stage, and what a pick does to it.

const TAGS := ["option", "endlink", "clearfix", "locklink", "edit", "commit"]


## `node` and `key` lead back to the effects of a pick. A link's caption is what follows.
static func add_option(to: Stage, attrs: Dictionary, node: String, key: String) -> void:
	var window := Stage.FREE if attrs.get("floats") else to.window
	var option := Stage.with(
		attrs, {"id": to.next_id(), "window": window, "node": node, "key": key}
	)
	if is_same(attrs.get("kind"), "link"):
		to.link = option["id"]
	else:
		option = Stage.with(located(to), option)
	wake(to, window)
	to.options.append(option)


## A new option unlocks those that its window still holds. They are locked all or none.
static func wake(on: Stage, window: String) -> void:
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


## Apply the option's `pick` rule: `lock`, `retire`, `clear` or `keep`.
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


## Each new option or field is placed among all that a loop has piled up.
func count_records() -> bool:
	var runs := len(stage.texts.get(stage.window, []))
	return world.evaluator.count_elements(stage.options.size() + stage.fields.size() + runs)


func _option(attrs: Dictionary) -> void:
	if not count_records():
		return
	add_option(stage, attrs, world.cursor.node["id"], "")


func _endlink(_attrs: Dictionary) -> void:
	stage.link = 0


func _clearfix(attrs: Dictionary) -> void:
	var name := Stage.text_of(attrs, "name")
	var is_kept := func(option: Dictionary) -> bool:
		return not option.get("fix") or (name and not Stage.is_named(option, name))
	stage.options = stage.options.filter(is_kept)


func _locklink(attrs: Dictionary) -> void:
	set_locks(stage, attrs.get("locked"))


func _edit(attrs: Dictionary) -> void:
	if not count_records():
		return
	var window := Stage.FREE if attrs.get("floats") else stage.window
	var field := Stage.with(Stage.with({"value": ""}, located(stage)), attrs)
	field.merge({"id": stage.next_id(), "window": window, "node": world.cursor.node["id"]}, true)
	stage.fields.append(field)


func _commit(_attrs: Dictionary) -> void:
	for field in stage.fields:
		if Slot.error or not world.evaluator.count_step():
			return
		if field["window"] in [Stage.FREE, stage.window]:
			world.memory.scopes["local"]["$input"] = field["value"]
			var extras: Dictionary = world.cursor.find(field["node"]).get("kagpy", {})
			world.rules.apply(extras.get("effects", []))
