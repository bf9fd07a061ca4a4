## Moves views towards the stage on the story's clock, so that skipping an effect finishes it.

const Clock := preload("../runtime/clock.gd")
const Easing := preload("easing.gd")


## How the changes that one tag makes are drawn. The default draws them at once.
class Cue:
	## The clock's name for the effect. One with no name runs whatever the clock stops.
	var effect := ""
	var length := 0.0
	var delay := 0.0
	var attrs := {}
	var easing := Easing.named("")


class Motion:
	var node: Node
	var cue: Cue
	var start: float
	## Called with the share of the time that has passed, and last of all with exactly 1.
	var step: Callable
	var target: Variant


var clock: Clock
## The cue of the changes that are being drawn now.
var cue := Cue.new()
## Whether things jump to their places, and only fade.
var is_calm := false

var _motions := {}


func _init(story_clock: Clock) -> void:
	clock = story_clock


## Draw the changes that `draw` makes to another cue than the present one.
func with_cue(other: Cue, draw: Callable) -> void:
	var outer := cue
	cue = other
	draw.call()
	cue = outer


## Start a motion, in place of the one that the node has on that `track`.
func run(node: Node, track: String, step: Callable, target: Variant = null) -> void:
	var key := [node.get_instance_id(), track]
	_motions.erase(key)
	step.call(0.0 if cue.length > 0 else 1.0)
	if cue.length > 0:
		var motion := Motion.new()
		motion.node = node
		motion.cue = cue
		motion.start = clock.now + cue.delay
		motion.step = step
		motion.target = target
		_motions[key] = motion


## Bring a property to `target`, unless it is on its way there.
func glide(node: Node, property: String, target: Variant) -> void:
	var motion: Motion = _motions.get([node.get_instance_id(), property])
	if (motion.target if motion else node.get(property)) != target:
		travel(node, property, [target])


## Take a property through each of `stops`.
func travel(node: Node, property: String, stops: Array) -> void:
	var first: Variant = stops[-1] if is_calm and stops[-1] is not float else node.get(property)
	var values := [first] + ([first] if is_calm and first is not float else stops)
	run(node, property, _set_along.bind(node, property, values, cue), stops[-1])


## End the motion that the node has on a track.
func finish_track(node: Node, track: String) -> void:
	var key := [node.get_instance_id(), track]
	if key in _motions:
		_advance(key, true)


func update(is_over := false) -> void:
	for key: Array in _motions.keys():
		_advance(key, is_over)


func _advance(key: Array, is_over: bool) -> void:
	var motion: Motion = _motions[key]
	var share := maxf((clock.now - motion.start) / motion.cue.length, 0)
	var is_stopped := motion.cue.effect and motion.cue.effect not in clock.effects
	if is_over or is_stopped or share >= 1 or not is_instance_valid(motion.node):
		share = 1.0
		_motions.erase(key)
	if is_instance_valid(motion.node):
		motion.step.call(share)


static func _set_along(share: float, node: Node, property: String, values: Array, by: Cue) -> void:
	var last := values.size() - 1
	var place: float = by.easing.call(share) * last
	var leg := clampi(int(place), 0, last - 1)
	if share >= 1:
		node.set(property, values[last])
	elif by.attrs.get("spline") and values[leg] is Vector2:
		var before: Vector2 = values[maxi(leg - 1, 0)]
		var after: Vector2 = values[mini(leg + 2, last)]
		var from: Vector2 = values[leg]
		node.set(property, from.cubic_interpolate(values[leg + 1], before, after, place - leg))
	else:
		node.set(property, lerp(values[leg], values[leg + 1], place - leg))
