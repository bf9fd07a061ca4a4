extends Node2D
## Keeps a view for each layer of the fore page, in their order. Each child has a `rank`.

const Attrs := preload("attrs.gd")
const Kit := preload("kit.gd")
const LayerView := preload("layer_view.gd")
const Stage := preload("../runtime/stage.gd")
const Transition := preload("transition.gd")
const WindowView := preload("window_view.gd")

## By key, such as `fore/0`.
var layers := {}

var _kit: Kit
## A stage that no tag has touched: it describes the layers that a scene lacks.
var _blank: Stage
var _made := 0


func _init(kit: Kit, settings: Dictionary) -> void:
	_kit = kit
	_blank = Stage.new(settings)


## KAG's order: the base, the numbered layers, the message windows. Then Tyrano's `fix`.
static func usual_index(layer_name: String) -> float:
	var number := layer_name.trim_prefix("message").left(3).to_int()
	if layer_name.begins_with("message"):
		return 1_000_000 + number * 1000
	return {"base": -INF, "fix": INF}.get(layer_name, (number + 1) * 1000)


## Add a view that is no layer, over the layer of that name or, with none, under the windows.
func add_above(view: Node, layer_name: String) -> void:
	_made += 1
	view.set("rank", [usual_index(layer_name) if layer_name else 999_999.0, INF, _made])
	add_child(view)
	LayerView.sort_children(self)


## A scene is the stage's `layers`, its `cameras`, the keys of its `windows`, and its `mood`.
func show_scene(scene: Dictionary, texts: Dictionary) -> void:
	var records: Dictionary = scene["layers"]
	var keys: Array = [Stage.FIRST_WINDOW] + records.keys() + layers.keys() + scene["windows"]
	var seen := {}
	for key: String in keys:
		if key.begins_with("fore/") and key not in seen:
			seen[key] = true
			var record: Dictionary = records[key] if key in records else _blank.layer(key)
			_show_layer(key, record, scene, texts.get(key, []))
	LayerView.sort_children(self)


func clear() -> void:
	for view: LayerView in layers.values():
		LayerView.discard(view)
	layers.clear()


func _show_layer(key: String, record: Dictionary, scene: Dictionary, runs: Array) -> void:
	var view: LayerView = layers.get(key)
	if view and _needs_replacing(view, record, runs):
		Transition.new(_kit, view, _linger(view, record))
		view = null
	if view:
		_dress(view, key, record, scene)
		return
	view = WindowView.new(_kit) if "/message" in key else LayerView.new(_kit, key == "fore/base")
	layers[key] = view
	_made += 1
	view.rank = [0.0, float(_made)]
	add_child(view)
	# A layer that is new comes in as one.
	_kit.animator.with_cue(Kit.Animator.Cue.new(), _dress.bind(view, key, record, scene))
	var window := view as WindowView
	if window and _kit.animator.cue.effect == "trans":
		window.show_runs(runs)
		window.text.complete()
	if _kit.animator.cue.effect in ["trans", "fade"]:
		Transition.new(_kit, view)


func _dress(view: LayerView, key: String, record: Dictionary, scene: Dictionary) -> void:
	var layer_name := Stage.name_of(key)
	var mood: Dictionary = scene["mood"]
	var cameras: Dictionary = scene["cameras"]
	view.rank[0] = Attrs.number(record, "index", usual_index(layer_name))
	if view is WindowView or layer_name == "fix":
		view.show_layer(record, Stage.without(mood, ["filter"]))
	else:
		view.show_layer(record, mood)
		view.aim(cameras.get("camera/" + layer_name, cameras.get("camera", {})))


## Whether the layer as it was must go out whole, under the layer as it is.
func _needs_replacing(view: LayerView, record: Dictionary, runs: Array) -> bool:
	match _kit.animator.cue.effect:
		"trans":
			var window := view as WindowView
			return record != view.layer or (window and not window.text.holds(runs))
		"fade":
			return Attrs.point(record, "left", "top") != Attrs.point(view.layer, "left", "top")
	return false


static func _linger(view: LayerView, record: Dictionary) -> float:
	if not Attrs.flag(record, "visible"):
		return Transition.UNCOVERED
	if view is WindowView:
		return Transition.UNDER_WINDOW
	return Transition.UNDER_PICTURE if record["items"] else Transition.UNCOVERED
