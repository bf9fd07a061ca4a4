extends Node2D
## Draws the stage's fore page. It changes nothing on the stage.

const Attrs := preload("attrs.gd")
const Clock := preload("../runtime/clock.gd")
const Kit := preload("kit.gd")
const LayerView := preload("layer_view.gd")
const MotionTags := preload("../runtime/tags/motion.gd")
const Stage := preload("../runtime/stage.gd")
const WindowView := preload("window_view.gd")

## The clock's name for the effect of each tag that takes time.
const _EFFECTS := {
	"image": "fade",
	"ptext": "fade",
	"freeimage": "fade",
	"free": "fade",
	"chara_show": "fade",
	"chara_hide": "fade",
	"chara_mod": "fade",
	"chara_part": "fade",
	"mask": "fade",
	"mask_off": "fade",
	"anim": "anim",
	"chara_move": "anim",
	"trans": "trans",
	"move": "move",
	"quake": "quake",
}
const _SHAKE_MILLISECONDS := 45.0
const _MOST_SHAKES := 2000

## By key, such as `fore/0`.
var layers := {}
var mask: LayerView
var are_windows_hidden := false

var _kit: Kit
var _stage: Stage
## A stage that no tag has touched: it describes the layers that a snapshot lacks.
var _blank: Stage
var _pile := Node2D.new()
## The stage before the newest tag: what that tag's effect starts from.
var _before := {}
var _made := 0


## `overlay` goes above the layers, and under the mask.
func _init(kit: Kit, stage: Stage, settings: Dictionary, overlay: Control) -> void:
	_kit = kit
	_stage = stage
	_blank = Stage.new(settings)
	_before = _snapshot()
	mask = LayerView.new(kit, true)
	for part: Node in [_pile, overlay, mask]:
		add_child(part)


## Hear of a tag that has just changed the stage. If it takes time, so does the drawing.
func on_tag(tag: String, attrs: Dictionary) -> void:
	var animator := _kit.animator
	var face_time := Attrs.number(_stage.config, "face_time") if tag == "chara_mod" else 0.0
	var length := Clock.time_of(attrs, int(face_time)) if tag in _EFFECTS else 0.0
	var now := _snapshot()
	if tag == "stop_effect" or length > 0:
		animator.update()
	if length > 0:
		_draw_snapshot(_before)
		animator.effect = _EFFECTS[tag]
		animator.length = length
		if tag == "move":
			_move(attrs)
		elif tag == "quake":
			_quake(attrs)
		_draw_snapshot(now)
		animator.effect = ""
		animator.length = 0
	_before = now


## Catch up with the stage, and move each effect on.
func refresh() -> void:
	_before = _snapshot()
	_draw_snapshot(_before)
	_kit.animator.update()


func window(key: String) -> WindowView:
	return layers.get(key) if "/message" in key else null


## The windows that the reader can see.
func open_windows() -> Array[WindowView]:
	var open: Array[WindowView] = []
	for view: LayerView in layers.values():
		if view is WindowView and Attrs.flag(view.layer, "visible"):
			open.append(view)
	return open


## The top of the current window, or the screen's bottom if that is hidden.
func text_top() -> float:
	var view := window(_stage.window)
	return view.frame_rect().position.y if view in open_windows() else _kit.screen.y


func _snapshot() -> Dictionary:
	return {
		"layers": _stage.layers.duplicate(),
		"texts": _stage.texts.duplicate(),
		"mask": _stage.screen.get("mask", {}),
	}


func _draw_snapshot(snapshot: Dictionary) -> void:
	var records: Dictionary = snapshot["layers"]
	var texts: Dictionary = snapshot["texts"]
	var keys := {Stage.FIRST_WINDOW: true}.merged(records).merged(layers).merged(texts)
	var has_changed := false
	for key: String in keys:
		if key.begins_with("fore/"):
			var record: Dictionary = records[key] if key in records else _blank.layer(key)
			has_changed = _draw_layer(key, record, texts.get(key, [])) or has_changed
	if has_changed:
		LayerView.sort_children(_pile)
	_draw_mask(snapshot["mask"])


## Return whether its place in the pile may have changed.
func _draw_layer(key: String, record: Dictionary, runs: Array) -> bool:
	var view: LayerView = layers.get(key)
	if view and _needs_crossfade(view, record, runs):
		var is_covered: bool = record["visible"] and (record["items"] or view is WindowView)
		_kit.animator.retire(view, is_covered)
		view = null
	var is_new := view == null
	if is_new:
		view = (
			WindowView.new(_kit) if "/message" in key else LayerView.new(_kit, key == "fore/base")
		)
		layers[key] = view
		_pile.add_child(view)
		_made += 1
	var old_rank := view.rank
	view.rank = [Attrs.number(record, "index", _usual_index(key)), _made if is_new else old_rank[1]]
	view.show_layer(record, _captions())
	if view is WindowView:
		_draw_window(view, key, runs, is_new and _kit.animator.effect == "trans")
	return view.rank != old_rank


## Whether the layer as it was must fade out whole, under the layer as it is.
func _needs_crossfade(view: LayerView, record: Dictionary, runs: Array) -> bool:
	match _kit.animator.effect:
		"trans":
			var box := view as WindowView
			return record != view.layer or (box and not box.text.holds(runs))
		"fade":
			return Attrs.point(record, "left", "top") != Attrs.point(view.layer, "left", "top")
	return false


func _draw_window(view: WindowView, key: String, runs: Array, is_revealed: bool) -> void:
	view.visible = not are_windows_hidden
	view.show_runs(runs)
	var is_speaking := _kit.has_name_plate and key == _stage.window and runs
	view.show_speaker(_speaker() if is_speaking else {})
	if is_revealed or not view.layer["visible"]:
		view.text.complete()


func _speaker() -> Dictionary:
	var character: Dictionary = _stage.characters.get(_stage.speaker_id, {})
	return Stage.only(character, ["color"]).merged({"text": _stage.speaker})


func _captions() -> Dictionary:
	var item := Attrs.text(_stage.config, "speaker_item")
	return {item: _speaker()} if item else {}


## KAG's order: the base, the numbered layers, the message windows. Then Tyrano's `fix`.
static func _usual_index(key: String) -> float:
	var layer_name := Stage.name_of(key)
	var number := layer_name.trim_prefix("message").left(3).to_int()
	if layer_name.begins_with("message"):
		return 1_000_000 + number * 1000
	return {"base": -INF, "fix": INF}.get(layer_name, (number + 1) * 1000)


func _draw_mask(record: Dictionary) -> void:
	var cover := {"id": 0, "storage": Attrs.text(record, "graphic")}
	cover["fill"] = "" if cover["storage"] else record.get("color", "#000000")
	mask.show_layer({"visible": true, "items": [cover] if record else []})


func _move(attrs: Dictionary) -> void:
	var points: Array = MotionTags.path_points(Attrs.text(attrs, "path"))
	var key := _stage.key(attrs)
	if points and key in layers:
		var accel := Attrs.number(attrs, "accel")
		var curve := accel if accel > 1 else (-1 / accel if accel < -1 else 1.0)
		_kit.animator.length *= points.size()
		var view: LayerView = layers[key]
		view.follow(points, curve, Attrs.number(attrs, "delay"))


func _quake(attrs: Dictionary) -> void:
	var reach := Attrs.point(attrs, "hmax", "vmax")
	var stops := []
	for shake in mini(int(_kit.animator.length / _SHAKE_MILLISECONDS) + 1, _MOST_SHAKES):
		stops.append(reach * Vector2(sin(shake * 2.4 + 1), cos(shake * PI)))
	_kit.animator.travel(_pile, "position", stops + [Vector2.ZERO])
