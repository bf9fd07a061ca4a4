extends "actor.gd"
## Draws one layer's items, bringing in those that are new and taking out those that are gone.

const Attrs := preload("attrs.gd")
const ItemView := preload("item_view.gd")
const Kit := preload("kit.gd")
const Mood := preload("mood.gd")
const Stage := preload("../runtime/stage.gd")
const Transition := preload("transition.gd")

var layer := {}
## By id.
var items := {}
## Where the view looks: `x` to the right, `y` upwards, the zoom, and the turn in degrees.
var camera := Vector4(0, 0, 1, 0):
	set(value):
		camera = value
		var seen := pose("camera")
		seen.scale = Vector2.ONE * value.z
		seen.turn = value.w
		seen.offset = Vector2(-value.x, value.y).rotated(deg_to_rad(value.w)) * value.z
		settle()

var _kit: Kit
var _is_base: bool
var _mood := {}
var _holder := Node2D.new()
## The node that the layer's `left` and `top` move.
var _body := _holder


func _init(kit: Kit, is_base := false) -> void:
	super()
	_kit = kit
	_is_base = is_base
	size = kit.screen
	_holder.use_parent_material = true
	add_child(_holder)


## `mood` is what Mood says of the stage.
func show_layer(record: Dictionary, mood := {}) -> void:
	if record == layer and mood == _mood:
		return
	layer = record
	_mood = mood
	_kit.animator.glide(self, "opacity", _alpha(layer))
	_kit.animator.glide(_body, "position", Attrs.point(layer, "left", "top"))
	_show_items()


func aim(view: Dictionary) -> void:
	var at := Attrs.point(view, "x", "y")
	var target := Vector4(at.x, at.y, Attrs.number(view, "zoom", 1), Attrs.number(view, "rotate"))
	_kit.animator.glide(self, "camera", target)


## Go through points of `[left, top, opacity]`.
func follow(points: Array) -> void:
	var places := []
	var alphas := []
	for point: Array in points:
		places.append(Vector2(point[0], point[1]))
		alphas.append(_alpha(Stage.with(layer, {"opacity": point[2]})))
	_kit.animator.travel(_body, "position", places)
	_kit.animator.travel(self, "opacity", alphas)


static func _alpha(record: Dictionary) -> float:
	return Attrs.alpha(record) if Attrs.flag(record, "visible") else 0.0


func _show_items() -> void:
	var gone := items
	var new_views: Array[ItemView] = []
	items = {}
	for record: Dictionary in layer["items"]:
		var item := Mood.dressed(record, _mood)
		var view: ItemView = gone.get(item["id"])
		if view and view.looks_like(item):
			gone.erase(item["id"])
		else:
			view = ItemView.new(_kit, item, _is_base)
			_holder.add_child(view)
			new_views.append(view)
		view.rank = [Attrs.number(item, "zindex", 1), float(items.size())]
		view.show_item(item)
		items[item["id"]] = view
	for view in new_views:
		Transition.new(_kit, view)
	for view: ItemView in gone.values():
		view.rank[1] -= 0.5
		var is_covered := new_views.any(_covers.bind(view))
		Transition.new(_kit, view, Transition.UNDER_PICTURE if is_covered else Transition.UNCOVERED)
	sort_children(_holder)


static func _covers(view: ItemView, old: ItemView) -> bool:
	return view.pictures and Rect2(view.place, view.size).has_point(old.place + old.size / 2)
