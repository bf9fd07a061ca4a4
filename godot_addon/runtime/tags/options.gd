extends "group.gd"
## Tags that put things to pick or fill in on the stage.

const Menu := preload("../menu.gd")

const TAGS := ["option", "endlink", "clearfix", "locklink", "edit", "commit"]


## Each new option or field is placed among all that a loop has piled up.
func count_records() -> bool:
	var runs := len(stage.texts.get(stage.window, []))
	return world.evaluator.count_elements(stage.options.size() + stage.fields.size() + runs)


func _option(attrs: Dictionary) -> void:
	if not count_records():
		return
	Menu.add_option(stage, attrs, world.cursor.node["id"], "")


func _endlink(_attrs: Dictionary) -> void:
	stage.link = 0


func _clearfix(attrs: Dictionary) -> void:
	var name := Stage.text_of(attrs, "name")
	var is_kept := func(option: Dictionary) -> bool:
		return not option.get("fix") or (name and not Stage.is_named(option, name))
	stage.options = stage.options.filter(is_kept)


func _locklink(attrs: Dictionary) -> void:
	Menu.set_locks(stage, attrs.get("locked"))


func _edit(attrs: Dictionary) -> void:
	if not count_records():
		return
	var window := Stage.FREE if attrs.get("floats") else stage.window
	var field := Stage.with(Stage.with({"value": ""}, Menu.located(stage)), attrs)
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
