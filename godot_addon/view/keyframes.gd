## The poses that a `[kanim]` takes an item through.

const Attrs := preload("attrs.gd")
const Easing := preload("easing.gd")
const MotionTags := preload("../runtime/tags/motion.gd")
const Pose := preload("pose.gd")

var animation: Dictionary
var is_endless: bool

## Each frame's share of a round, in order, and its pose.
var _shares: Array[float] = []
var _poses: Array[Pose] = []
var _easing: Callable


func _init(record: Dictionary) -> void:
	animation = record
	is_endless = Attrs.text(record, "count") == "infinite"
	_easing = Easing.named(Attrs.text(record, "easing"))
	var frames := {0.0: {}, 1.0: {}}
	for frame: Dictionary in Attrs.records(record, "frames"):
		var written := Attrs.text(frame, "p")
		frames[1.0 if written == "to" else clampf(written.to_float() / 100, 0, 1)] = frame
	frames.sort()
	_shares.assign(frames.keys())
	_poses.assign(frames.values().map(_pose_of))


## Take the pose at a share of the whole animation, which has an end.
func pose_at_share(pose: Pose, share: float) -> void:
	if share >= 1 and Attrs.text(animation, "mode") in ["none", "backwards"]:
		pose.blend(Pose.new(), Pose.new(), 0)
	else:
		_pose_after(pose, share * MotionTags.repeats(animation))


## Take the pose at some milliseconds from the tag.
func pose_at_time(pose: Pose, time: float) -> void:
	var length := maxf(Attrs.number(animation, "time"), 1)
	_pose_after(pose, maxf(time - Attrs.number(animation, "delay"), 0) / length)


func _pose_after(pose: Pose, rounds: float) -> void:
	var number := maxi(ceili(rounds) - 1, 0)
	var direction := Attrs.text(animation, "direction")
	var share := rounds - number
	if direction == "reverse" or (direction == "alternate" and number % 2):
		share = 1 - share
	var next := clampi(_shares.bsearch(share), 1, _shares.size() - 1)
	var along := inverse_lerp(_shares[next - 1], _shares[next], share)
	pose.blend(_poses[next - 1], _poses[next], _easing.call(along))


static func _pose_of(frame: Dictionary) -> Pose:
	var pose := Pose.new()
	pose.offset = Attrs.point(frame, "x", "y")
	pose.scale = Attrs.point(frame, "scaleX", "scaleY", Vector2.ONE)
	pose.scale *= Attrs.number(frame, "scale", 1)
	pose.turn = Attrs.number(frame, "rotate")
	pose.alpha = Attrs.number(frame, "opacity", 1)
	return pose
