extends "group.gd"
## Tags that take time. The stage holds where each effect ends; views animate towards that.

const Functions := preload("../functions.gd")
const Patterns := preload("../patterns.gd")

const TAGS := [
	"wait",
	"wc",
	"resetwait",
	"wait_effect",
	"stop_effect",
	"move",
	"anim",
	"keyframe",
	"frame",
	"kanim",
	"filter",
	"quake",
	"mask",
	"mask_off",
	"camera"
]
const _SHIFTS := {"left": "dx", "top": "dy"}


## Read `(x,y,opacity)(x,y,opacity)`.
static func path_points(path: String) -> Array[Array]:
	var numbers := []
	for found in Patterns.path_number.search_all(path):
		numbers.append(found.get_string(1).to_int())
	var points: Array[Array] = []
	for index in range(0, numbers.size() - 2, 3):
		points.append(numbers.slice(index, index + 3))
	return points


## Set an item's place, size or opacity. A value such as `+=10` is relative.
static func moved(item: Dictionary, attrs: Dictionary) -> Dictionary:
	for name: String in Stage.only(attrs, ["left", "top", "width", "height", "opacity"]):
		var text := Stage.text_of(attrs, name)
		if text.left(2) in ["+=", "-="]:
			var key: String = _SHIFTS.get(name, name)
			var old := Values.js_number(item.get(key, 255 if key == "opacity" else 0))
			var shift := Values.js_int32(Functions.to_integer(text.erase(1)))
			item = Stage.with(item, {key: Values.normal(old + shift)})
		else:
			item = Stage.without(item, [_SHIFTS.get(name, "")])
			item[name] = Values.js_int32(Functions.to_integer(text))
	return item


static func repeats(attrs: Dictionary) -> int:
	var count := Values.js_int32(Functions.to_integer(attrs.get("count", "")))
	return count if count else 1


## Change the items of the tag's `name` or, with no name, all those of its `layer`.
func animate_items(attrs: Dictionary, changes: Dictionary) -> void:
	var name := Stage.text_of(attrs, "name")
	for key: String in stage.layers.keys() if name else [stage.key(attrs)]:
		var items := stage.items(key).duplicate()
		for index in items.size():
			if not name or Stage.is_named(items[index], name):
				items[index] = Stage.with(moved(items[index], attrs), changes)
				stage.change(key, {"items": items})


func wait_until(end: float, attrs: Dictionary, effect := "") -> bool:
	return clock.wait(end, Values.js_truth(attrs.get("canskip")), effect)


func _wait(attrs: Dictionary) -> bool:
	var start := clock.mark if is_same(attrs.get("mode"), "until") else clock.now
	return wait_until(start + Clock.time_of(attrs), attrs)


## `time` counts characters.
func _wc(attrs: Dictionary) -> bool:
	var delay := Values.js_number(stage.config.get("delay", -1))
	delay = delay if delay >= 0 else Values.js_number(stage.config.get("user_delay"))
	return wait_until(clock.now + Clock.time_of(attrs, 1) * delay, attrs)


func _resetwait(_attrs: Dictionary) -> void:
	clock.mark = clock.now


func _wait_effect(attrs: Dictionary) -> bool:
	var effect := Stage.text_of(attrs, "effect") + Stage.text_of(attrs, "buf")
	return wait_until(clock.effects.get(effect, 0.0), attrs, effect)


func _stop_effect(attrs: Dictionary) -> void:
	clock.stop(Stage.text_of(attrs, "effect"))


## `time` is for each leg of the path.
func _move(attrs: Dictionary) -> void:
	var points := path_points(Stage.text_of(attrs, "path"))
	if points:
		var end := points[-1]
		stage.change(stage.key(attrs), {"left": end[0], "top": end[1], "opacity": end[2]})
		var delay := Values.js_number(attrs.get("delay", 0))
		clock.start("move", delay + Clock.time_of(attrs) * points.size())


func _anim(attrs: Dictionary) -> bool:
	animate_items(attrs, Stage.only(attrs, ["color"]))
	return clock.animate("anim", attrs)


func _keyframe(attrs: Dictionary) -> void:
	stage.config["keyframe"] = Stage.text_of(attrs, "name")
	stage.keyframes[stage.config["keyframe"]] = []


func _frame(attrs: Dictionary) -> void:
	var name := Stage.text_of(stage.config, "keyframe")
	var frames: Array = stage.keyframes.get(name, [])
	if world.evaluator.count_elements(frames.size()):
		stage.keyframes[name] = frames + [attrs]


## With no `keyframe`, the animation stops. An `infinite` one is waited for once.
func _kanim(attrs: Dictionary) -> bool:
	var animation := Stage.without(attrs, ["name", "layer", "page"])
	animation["frames"] = stage.keyframes.get(Stage.text_of(attrs, "keyframe"), [])
	animation["take"] = stage.next_id()
	animate_items(attrs, {"animation": animation})
	var length := Values.js_number(attrs.get("delay", 0)) + Clock.time_of(attrs) * repeats(attrs)
	return clock.animate("anim", Stage.with(attrs, {"time": length}))


## With neither a `name` nor a `layer`, the filter covers every layer, or ends them all.
func _filter(attrs: Dictionary) -> void:
	var look := Stage.without(attrs, ADDRESS + ["name"])
	if "name" in attrs or "layer" in attrs:
		animate_items(Stage.only(attrs, ["name", "layer", "page"]), {"filter": look})
		return
	stage.screen["filter"] = look
	for key: String in [] if look else stage.layers.keys():
		var layer := {"page": key.get_slice("/", 0), "layer": Stage.name_of(key)}
		animate_items(layer, {"filter": look})


func _quake(attrs: Dictionary) -> bool:
	return clock.animate("quake", attrs)


func _mask(attrs: Dictionary) -> bool:
	stage.screen["mask"] = Stage.without(attrs, ADDRESS)
	return clock.animate("fade", attrs)


func _mask_off(attrs: Dictionary) -> bool:
	stage.screen.erase("mask")
	return clock.animate("fade", attrs)


## A `layer` keeps a camera of its own until the next tag that is for them all.
func _camera(attrs: Dictionary) -> bool:
	var screen := stage.screen
	var key := "camera/" + Stage.text_of(attrs, "layer") if "layer" in attrs else "camera"
	var old: Dictionary = screen.get(key, screen.get("camera", {}))
	for name: String in screen.keys():
		if key == "camera" and name.begins_with("camera/"):
			screen.erase(name)
	screen[key] = Stage.with(old, Stage.only(attrs, ["x", "y", "zoom", "rotate"]))
	return clock.animate("camera", attrs)
