extends Node2D
## A view that several effects may move and fade at once, each through a pose of its own.

const Pose := preload("pose.gd")

const _PAINT := preload("paint.gdshader")

## Views are drawn in the order of these.
var rank := []
var place := Vector2.ZERO:
	set(value):
		place = value
		settle()
var size := Vector2.ZERO:
	set(value):
		size = value
		settle()
		queue_redraw()
var opacity := 1.0:
	set(value):
		opacity = value
		settle()
## By the effect's name. Call `settle` after changing one.
var poses := {}


func _init() -> void:
	use_parent_material = true


## Put children that have a `rank` in its order. `z_index` would reach outside the player.
static func sort_children(parent: Node) -> void:
	var views := parent.get_children()
	views.sort_custom(func(a: Node, b: Node) -> bool: return a.get("rank") < b.get("rank"))
	for view: Node in views:
		parent.move_child(view, -1)


## Take a view away now: `queue_free` alone would leave it in view for the frame.
static func discard(view: Node) -> void:
	if view.get_parent():
		view.get_parent().remove_child(view)
	view.queue_free()


func pose(effect: String) -> Pose:
	if effect not in poses:
		poses[effect] = Pose.new()
	return poses[effect]


func drop_pose(effect: String) -> void:
	poses.erase(effect)
	settle()


func settle() -> void:
	var posed := Transform2D.IDENTITY
	var alpha := opacity
	for each: Pose in poses.values():
		posed = each.transform() * posed
		alpha *= each.alpha
	transform = posed.translated_local(-size / 2).translated(place + size / 2)
	modulate.a = clampf(alpha, 0, 1)


## The view's own material, for a wipe or a filter. Until it needs one, it has its parent's.
func paint() -> ShaderMaterial:
	if not material:
		var own := ShaderMaterial.new()
		own.shader = _PAINT
		material = own
		use_parent_material = false
	return material
