extends Node2D
## Draws one layer's items, fading in those that are new and out those that are gone.

const Attrs := preload("attrs.gd")
const ItemView := preload("item_view.gd")
const Kit := preload("kit.gd")
const Stage := preload("../runtime/stage.gd")

var layer := {}
## Views are drawn in the order of these.
var rank := []
## By id.
var items := {}

var _kit: Kit
var _is_base: bool
var _captions := {}
var _holder := Node2D.new()
## The node that the layer's `left` and `top` move.
var _body := _holder


func _init(kit: Kit, is_base := false) -> void:
	_kit = kit
	_is_base = is_base
	modulate.a = 0
	add_child(_holder)


## Put children that have a `rank` in its order. `z_index` would reach outside the player.
static func sort_children(parent: Node) -> void:
	var views := parent.get_children()
	views.sort_custom(func(a: Node, b: Node) -> bool: return a.get("rank") < b.get("rank"))
	for view: Node in views:
		parent.move_child(view, -1)


## `captions` holds the text to show in place of their own, for the items of some names.
func show_layer(record: Dictionary, captions := {}) -> void:
	if record == layer and captions == _captions:
		return
	var is_first := layer.is_empty()
	var length := _kit.animator.length
	layer = record
	_captions = captions
	_kit.animator.glide(self, "modulate:a", _alpha(layer))
	# A layer that is new fades in as one.
	_kit.animator.length = 0.0 if is_first else length
	_kit.animator.glide(_body, "position", Attrs.point(layer, "left", "top"))
	_show_items()
	_kit.animator.length = length


## Go through points of `[left, top, opacity]`.
func follow(points: Array, curve: float, delay: float) -> void:
	var places := []
	var alphas := []
	for point: Array in points:
		places.append(Vector2(point[0], point[1]))
		alphas.append(_alpha(Stage.with(layer, {"opacity": point[2]})))
	_kit.animator.travel(_body, "position", places, curve, delay)
	_kit.animator.travel(self, "modulate:a", alphas, curve, delay)


static func _alpha(record: Dictionary) -> float:
	return Attrs.alpha(record) if Attrs.flag(record, "visible") else 0.0


func _show_items() -> void:
	var gone := items
	var has_new := false
	items = {}
	var records: Array = layer["items"]
	for item: Dictionary in records.map(_captioned):
		var view: ItemView = gone.get(item["id"])
		if view and view.looks_like(item):
			gone.erase(item["id"])
		else:
			view = ItemView.new(_kit, item, _is_base)
			_holder.add_child(view)
			has_new = true
		view.rank = [Attrs.number(item, "zindex", 1), float(items.size())]
		view.place(item)
		items[item["id"]] = view
	for view: ItemView in gone.values():
		view.rank[1] -= 0.5
		_kit.animator.retire(view, has_new)
	sort_children(_holder)


func _captioned(item: Dictionary) -> Dictionary:
	for item_name: String in _captions:
		if Attrs.text(item, "kind") == "text" and Stage.is_named(item, item_name):
			return Stage.with(item, _captions[item_name])
	return item
