extends "group.gd"
## Tags that put pictures and captions on layers, and copy layers between pages.

const TAGS := [
	"image",
	"pimage",
	"ptext",
	"freeimage",
	"free",
	"layopt",
	"backlay",
	"copylay",
	"trans",
	"clearlayers",
	"tempsave",
	"tempload",
	"laycount"
]
const _PLACEMENT := ["left", "top", "opacity", "index"]


## Items are drawn by `zindex`, then in order. The `item` becomes the layer's own.
static func add_item(into: World, key: String, item: Dictionary) -> void:
	var to := into.stage
	var items := to.items(key)
	if into.evaluator.count_elements(items.size()):
		item["id"] = to.next_id()
		var behind := is_same(item.get("depth"), "back")
		to.change(key, {"items": [item] + items if behind else items + [item]})


func remove_items(key: String, name: String) -> void:
	var is_kept := func(item: Dictionary) -> bool: return not Stage.is_named(item, name)
	stage.change(key, {"items": stage.items(key).filter(is_kept)})


## Copy the layer that the tag names or, if it names none, all of them.
func copy_page(source: String, target: String, attrs: Dictionary) -> void:
	var pairs := len(stage.layers) * (len(stage.options) + len(stage.fields))
	var runs := 0
	for window: Array in stage.texts.values():
		runs += len(window)
	if not world.evaluator.count_elements(runs + pairs):
		return
	var keys := [stage.key(attrs)]
	if "layer" not in attrs:
		keys = stage.layers.keys() + stage.texts.keys() + [stage.window]
		for option in stage.options:
			keys.append(option["window"])
	var names := {}
	for key: String in keys:
		if "/" in key:
			names[Stage.name_of(key)] = true
	for name: String in names:
		stage.copy_layer(source + "/" + name, target + "/" + name)


## With `replace`, the picture is the whole layer, which takes its place and opacity.
func _image(attrs: Dictionary) -> bool:
	var key := stage.key(attrs)
	var replaces := true if attrs.get("replace") else false
	var changes := {}
	var item := {}
	for name: String in attrs:
		if name == "visible" or (replaces and name in _PLACEMENT):
			changes[name] = attrs[name]
		elif name != "replace" and name not in ADDRESS:
			item[name] = attrs[name]
	if replaces and "center" in attrs:
		changes.merge({"left": 0, "top": 0}, true)
	if replaces or key.ends_with("/base"):
		changes["items"] = []
	stage.change(key, changes)
	if attrs.get("storage"):
		item["kind"] = "image"
		add_item(world, key, item)
	return clock.animate("fade", attrs)


func _pimage(attrs: Dictionary) -> void:
	add_item(world, stage.key(attrs), Stage.with(Stage.without(attrs, ADDRESS), {"kind": "image"}))


func _ptext(attrs: Dictionary) -> bool:
	var key := stage.key(attrs)
	var name := Stage.text_of(attrs, "name")
	var item := Stage.with(Stage.without(attrs, ADDRESS + ["overwrite"]), {"kind": "text"})
	var old := stage.items(key).filter(Stage.is_named.bind(name))
	if name and old and attrs.get("overwrite"):
		item = Stage.with(old[0], item)
		remove_items(key, name)
	add_item(world, key, item)
	return clock.animate("fade", attrs)


func _freeimage(attrs: Dictionary) -> bool:
	var key := stage.key(attrs)
	var hides: bool = attrs.get("hide") and not key.ends_with("/base")
	stage.change(key, {"items": [], "visible": false} if hides else {"items": []})
	return clock.animate("fade", attrs)


func _free(attrs: Dictionary) -> bool:
	remove_items(stage.key(attrs), Stage.text_of(attrs, "name"))
	return clock.animate("fade", attrs)


func _layopt(attrs: Dictionary) -> void:
	stage.change(stage.key(attrs), Stage.without(attrs, ADDRESS + Stage.CONTENTS))


func _backlay(attrs: Dictionary) -> void:
	copy_page("fore", "back", attrs)


func _copylay(attrs: Dictionary) -> void:
	var source := {"layer": attrs.get("srclayer", "base"), "page": attrs.get("srcpage", "fore")}
	var target := {"layer": attrs.get("destlayer", "base"), "page": attrs.get("destpage", "fore")}
	stage.copy_layer(stage.key(source), stage.key(target))


## The base layer's `children` are all of the others.
func _trans(attrs: Dictionary) -> bool:
	var whole: bool = attrs.get("children") and is_same(attrs.get("layer"), "base")
	copy_page("back", "fore", {} if whole else attrs)
	return clock.animate("trans", attrs)


## Empty every picture layer of a page.
func _clearlayers(attrs: Dictionary) -> void:
	for key: String in stage.layers.keys():
		if key.begins_with(Stage.text_of(attrs, "page")) and "/message" not in key:
			stage.change(key, {"items": [], "visible": key.ends_with("/base")})


func _tempsave(attrs: Dictionary) -> void:
	var kept := {"layers": stage.layers.duplicate(), "audio": stage.audio.duplicate()}
	stage.kept[Stage.text_of(attrs, "place")] = kept


## With `backlay`, what was on the fore page comes back on the back page.
func _tempload(attrs: Dictionary) -> void:
	var kept: Dictionary = stage.kept.get(Stage.text_of(attrs, "place"), {})
	if not kept:
		return
	for key: String in stage.layers.merged(stage.texts):
		if key.begins_with("back/") or not attrs.get("backlay"):
			stage.layers.erase(key)
			stage.clear_window(key)
	for key: String in kept["layers"]:
		if not attrs.get("backlay"):
			stage.layers[key] = kept["layers"][key]
		elif key.begins_with("fore/"):
			stage.layers[key.replace("fore/", "back/")] = kept["layers"][key]
	var audio: Dictionary = kept["audio"]
	for channel: String in stage.audio.merged(audio):
		if attrs.get("bgm" if channel == "bgm" else "se"):
			stage.audio[channel] = audio.get(channel, {"volume": 100, "storage": ""})


## Layers come into being when they are used, so only those past the count matter.
func _laycount(attrs: Dictionary) -> void:
	for key: String in stage.layers.merged(stage.texts):
		var name := Stage.name_of(key)
		var count: Variant = attrs.get("messages" if name.begins_with("message") else "layers")
		var number := name.trim_prefix("message")
		if number.is_valid_int() and number.to_int() >= Values.js_number(count):
			stage.layers.erase(key)
			stage.clear_window(key)
