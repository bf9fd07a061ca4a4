extends "group.gd"
## Tags that start and stop tag plugins. Each instance is a record in `stage.screen`.

const TAGS := ["start_plugin", "stop_plugin"]
const PREFIX := "plugin/"
const _ADDRESS := ["id", "name", "layer"]
const _ID := r"\A[a-z0-9_]+:[a-z0-9_]+\z"


static func is_id(plugin: String) -> bool:
	return RegEx.create_from_string(_ID).search(plugin) != null


## An instance that is running keeps its `take` and its `state`, which the host writes.
func _start_plugin(attrs: Dictionary) -> void:
	var plugin := Stage.text_of(attrs, "id")
	if not is_id(plugin):
		Values.fail("`%s` is not a plugin's id, such as `kagpy:snow`" % plugin, "bad-value")
		return
	var key := PREFIX + Stage.text_of(attrs, "name", plugin)
	var old: Dictionary = stage.screen.get(key, {})
	if Stage.text_of(old, "id") != plugin:
		old = {"id": plugin, "take": stage.next_id(), "attrs": {}, "state": {}}
	var given := {"attrs": Stage.with(old.get("attrs", {}), Stage.without(attrs, _ADDRESS))}
	stage.screen[key] = Stage.with(Stage.with(old, Stage.only(attrs, ["layer"])), given)


func _stop_plugin(attrs: Dictionary) -> void:
	for key: String in stage.screen.keys():
		if key.begins_with(PREFIX):
			var record: Dictionary = stage.screen[key]
			var found := {"id": record.get("id"), "name": key.trim_prefix(PREFIX)}
			if Stage.with(found, Stage.only(attrs, ["id", "name"])) == found:
				stage.screen.erase(key)
