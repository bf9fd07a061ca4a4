## How far a view is from its rest: moved, scaled and turned about its middle, and faded.

var offset := Vector2.ZERO
var scale := Vector2.ONE
## In degrees.
var turn := 0.0
var alpha := 1.0


## Become the pose that lies a share of the way between two others.
func blend(from: RefCounted, to: RefCounted, share: float) -> void:
	offset = lerp(from.get("offset"), to.get("offset"), share)
	scale = lerp(from.get("scale"), to.get("scale"), share)
	turn = lerpf(from.get("turn"), to.get("turn"), share)
	alpha = clampf(lerpf(from.get("alpha"), to.get("alpha"), share), 0, 1)


func transform() -> Transform2D:
	# A scale of 0 has no inverse, which Godot needs.
	var safe := Vector2(scale.x if scale.x else 0.001, scale.y if scale.y else 0.001)
	return Transform2D(deg_to_rad(turn), safe, 0, offset)
