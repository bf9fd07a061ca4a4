## Moves views towards the stage on the story's clock, so that skipping an effect finishes it.

const Clock := preload("../runtime/clock.gd")

## An `ease` curve that holds the old picture up while the new one fades in over it.
const LINGER := 8.0


class Motion:
	var node: Node
	var property: NodePath
	var values: Array
	var effect: String
	var start: float
	var length: float
	var curve: float
	var frees := false


## The effect that the changes now being drawn belong to, and its milliseconds. 0 is at once.
var effect := ""
var length := 0.0

var _clock: Clock
var _motions := {}


func _init(clock: Clock) -> void:
	_clock = clock


## Bring a property to `target`, unless it is on its way there.
func glide(node: Node, property: String, target: Variant) -> void:
	var motion: Motion = _motions.get([node.get_instance_id(), property])
	if (motion.values[-1] if motion else node.get_indexed(property)) != target:
		travel(node, property, [target])


## Take a property through each of `stops`, the first `delay` milliseconds standing still.
func travel(node: Node, property: String, stops: Array, curve := 1.0, delay := 0.0) -> Motion:
	var motion := Motion.new()
	motion.node = node
	motion.property = property
	motion.values = [node.get_indexed(property)] + stops
	motion.effect = effect
	motion.start = _clock.now + delay
	motion.length = length
	motion.curve = curve
	var key := [node.get_instance_id(), property]
	_motions.erase(key)
	if length > 0:
		_motions[key] = motion
	else:
		node.set_indexed(property, stops[-1])
	return motion


## Fade a view out, and free it.
func retire(node: Node, is_replaced: bool) -> void:
	travel(node, "modulate:a", [0.0], LINGER if is_replaced else 1.0).frees = true
	if length <= 0:
		_free(node)


func update() -> void:
	for key: Array in _motions.keys():
		var motion: Motion = _motions[key]
		if not is_instance_valid(motion.node):
			_motions.erase(key)
			continue
		var share := (_clock.now - motion.start) / motion.length
		if share < 1 and motion.effect in _clock.effects:
			var place := ease(share, motion.curve) * (motion.values.size() - 1)
			var leg := mini(int(place), motion.values.size() - 2)
			var value: Variant = lerp(motion.values[leg], motion.values[leg + 1], place - leg)
			motion.node.set_indexed(motion.property, value)
			continue
		_motions.erase(key)
		motion.node.set_indexed(motion.property, motion.values[-1])
		if motion.frees:
			_free(motion.node)


static func _free(node: Node) -> void:
	if node.get_parent():
		node.get_parent().remove_child(node)
	node.queue_free()
