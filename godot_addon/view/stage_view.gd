extends Node2D
## Draws the stage's fore page. All that it writes to the stage is the state of tag plugins.

const Attrs := preload("attrs.gd")
const Cues := preload("cues.gd")
const Kit := preload("kit.gd")
const LayerView := preload("layer_view.gd")
const Mood := preload("mood.gd")
const Pile := preload("pile.gd")
const PluginHost := preload("plugin_host.gd")
const Stage := preload("../runtime/stage.gd")
const Video := preload("video.gd")
const WindowView := preload("window_view.gd")

## The levels at which a mouth changes its picture.
const _HALF_OPEN := 0.15
const _OPEN := 0.55
const _AUTOWC := ["autowc", "autowc_characters", "autowc_times"]

## By key, such as `fore/0`.
var layers: Dictionary
var mask: LayerView
var video: Video
var plugins: PluginHost
var are_windows_hidden := false
## If set, it is called each frame with the rectangle that the story gives the current window, and
## returns the one to use.
var place_window := Callable()

var _kit: Kit
var _stage: Stage
var _pile: Pile
var _shaken := Node2D.new()
## The stage before the newest tag: what that tag's effect starts from.
var _before := {}
var _scene := {}
var _has_moved_lips := false


## `overlay` goes above the layers, and under the mask.
func _init(kit: Kit, stage: Stage, settings: Dictionary, overlay: Control) -> void:
	_kit = kit
	_stage = stage
	kit.canvas = self
	_pile = Pile.new(kit, settings)
	layers = _pile.layers
	mask = LayerView.new(kit, true)
	video = Video.new(kit, stage, _pile)
	plugins = PluginHost.new(kit, stage, _pile)
	_before = _snapshot()
	_shaken.add_child(_pile)
	_shaken.add_child(overlay)
	for part: Node in [_shaken, mask, video, plugins]:
		add_child(part)


## Hear of a tag that has just changed the stage. If it takes time, so does the drawing.
func on_tag(tag: String, attrs: Dictionary) -> void:
	var cue := Cues.of(tag, attrs, _stage.config)
	var now := _snapshot()
	if now["autowc"] != _before["autowc"]:
		_show(Stage.with(now, Stage.only(_before, ["autowc"])))  # The text so far has the old pauses.
	if tag == "video":
		video.refresh()
	elif tag == "stop_effect" or cue:
		_kit.animator.update()
	if cue:
		# Text and speakers change with no tag to tell of it.
		_before["scene"]["mood"] = now["scene"]["mood"]
		_show(_before if tag == "trans" else Stage.with(_before, {"texts": now["texts"]}))
		_kit.animator.with_cue(cue, _perform.bind(tag, now))
	_before = now


## Catch up with the stage, and move each effect on.
func refresh() -> void:
	_before = _snapshot()
	_show(_before)
	_kit.animator.update()
	video.refresh()
	plugins.refresh()


## Bring every running effect to its end.
func finish_effects() -> void:
	_kit.animator.update(true)


## Draw the stage afresh, as after a load: no effect plays, and each window shows its last page.
func reset() -> void:
	finish_effects()
	_pile.clear()
	_scene = {}
	video.reset()
	plugins.reset()
	refresh()
	for view in open_windows():
		view.text.skip_to_end()


## Take up a change of the kit's settings or of the theme. The text stays typed as far as it is.
func restyle() -> void:
	_kit.restyle()
	for view: LayerView in layers.values():
		if view is WindowView:
			(view as WindowView).restyle()
	refresh()


func window(key: String) -> WindowView:
	return layers.get(key) if "/message" in key else null


## The windows that the story shows.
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


## Where a character or a named picture is on the screen now. It is empty if there is none.
func character_rect(item_name: String) -> Rect2:
	for layer: LayerView in layers.values():
		for view: LayerView.ItemView in layer.items.values():
			if Stage.is_named(view.item, item_name):
				return view.get_relative_transform_to_parent(self) * Rect2(Vector2.ZERO, view.size)
	return Rect2()


## Open the speaker's mouth, from 0 to 1, and close that of whoever spoke before.
func show_mouth(level: float) -> void:
	var character: Dictionary = _stage.characters.get(_stage.speaker_id, {})
	var mouths := Attrs.record(character, "mouths")
	if not (mouths or _has_moved_lips):
		return
	_has_moved_lips = not mouths.is_empty()
	var is_open := level >= _HALF_OPEN and not _kit.reduced_motion
	for layer: LayerView in layers.values():
		for view: LayerView.ItemView in layer.items.values():
			var face := Attrs.text(view.item, "storage")
			var shapes := Attrs.record(mouths, face if face in mouths else "")
			var shape := "half" if level < _OPEN and "half" in shapes else "open"
			var speaks := is_open and Stage.is_named(view.item, _stage.speaker_id)
			view.mouth = _kit.picture(shapes, shape) if speaks else null


func _snapshot() -> Dictionary:
	var cameras := {}
	for key: String in _stage.screen:
		if key.begins_with("camera"):
			cameras[key] = _stage.screen[key]
	var scene := {
		"layers": _stage.layers.duplicate(),
		"windows": _stage.texts.keys(),
		"cameras": cameras,
		"mask": _stage.screen.get("mask", {}),
		"mood": Mood.of(_stage),
	}
	var autowc := Stage.only(_stage.config, _AUTOWC)
	return {"scene": scene, "texts": _stage.texts.duplicate(), "autowc": autowc}


func _perform(tag: String, snapshot: Dictionary) -> void:
	var cue := _kit.animator.cue
	var moved: LayerView = layers.get(_stage.key(cue.attrs))
	if tag == "move" and moved and cue.length > 0:
		moved.follow(Cues.path(cue.attrs))
	elif tag == "quake":
		_kit.animator.travel(_shaken, "position", Cues.shakes(cue))
	_show(snapshot)


func _show(snapshot: Dictionary) -> void:
	var scene: Dictionary = snapshot["scene"]
	var texts: Dictionary = snapshot["texts"]
	if scene != _scene or _kit.animator.cue.effect == "trans":
		_scene = scene.duplicate()
		_pile.show_scene(scene, texts)
		_show_mask(scene["mask"])
	for key: String in layers:
		var view := window(key)
		if view:
			_show_window(view, key, texts.get(key, []), snapshot["autowc"])


func _show_window(view: WindowView, key: String, runs: Array, autowc: Dictionary) -> void:
	var is_open := Attrs.flag(view.layer, "visible")
	view.visible = not are_windows_hidden
	var given := view.given_rect()
	var is_placed := is_open and key == _stage.window and place_window.is_valid()
	view.stand_at(place_window.call(given) if is_placed else given)
	view.show_runs(runs, autowc)
	var is_speaking := not _kit.is_tyrano and key == _stage.window and runs
	view.show_speaker(Mood.speaker(_stage) if is_speaking else {})
	if not is_open:
		view.text.complete()


func _show_mask(record: Dictionary) -> void:
	var cover := {"id": 0, "storage": Attrs.text(record, "graphic")}
	cover["fill"] = "" if cover["storage"] else record.get("color", "#000000")
	mask.show_layer({"visible": true, "items": [cover] if record else []})
