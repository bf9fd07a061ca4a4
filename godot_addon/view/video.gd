extends Node2D
## Plays the stage's video, and tells the clock how long it lasts.

const Actor := preload("actor.gd")
const Attrs := preload("attrs.gd")
const Kit := preload("kit.gd")
const Mixer := preload("mixer.gd")
const Pile := preload("pile.gd")
const Stage := preload("../runtime/stage.gd")

## Null while no video is on.
var player: VideoStreamPlayer

var _kit: Kit
var _stage: Stage
## Holds the player while it is not in front.
var _behind := Actor.new()
var _record := {}


func _init(kit: Kit, stage: Stage, pile: Pile) -> void:
	_kit = kit
	_stage = stage
	pile.add_above(_behind, "base")


func is_in_front() -> bool:
	return player != null and player.visible and player.get_parent() == self


func refresh() -> void:
	var record: Dictionary = _stage.screen.get("video", {})
	if record != _record and is_inside_tree():
		_catch_up(record)
	elif player and _is_timed() and _time_left() <= 0:
		_stop()


## A video that is timed by the story's clock stands still with it.
func hold(is_held: bool) -> void:
	if player and _is_timed():
		player.paused = is_held


## After a load, a loop goes on, and any other video only for as long as the clock still waits.
func reset() -> void:
	var left := _time_left()
	refresh()
	if player and _is_timed():
		_kit.animator.clock.stop("video")
		_kit.animator.clock.start("video", left)
		player.stream_position = maxf(player.get_stream_length() - left / 1000, 0)
		refresh()


func _catch_up(record: Dictionary) -> void:
	var is_new: bool = record.get("take") != _record.get("take")
	_record = record
	if is_new or not Attrs.flag(record, "playing"):
		_stop()
	if is_new and Attrs.flag(record, "playing"):
		_start()
	if player:
		_adjust()
		if _is_timed():
			var left := player.get_stream_length() - player.stream_position
			_kit.animator.clock.start("video", left * 1000)


func _start() -> void:
	var stream := _kit.assets.video(Attrs.text(_record, "storage"))
	if stream:
		player = VideoStreamPlayer.new()
		player.stream = stream
		player.expand = true
		player.mouse_filter = Control.MOUSE_FILTER_IGNORE
		player.bus = Mixer.route(Mixer.EFFECTS_BUS)
		player.autoplay = true  # Leaving the tree stops it, even for another parent.
		var holder: Node = _behind
		if _record.get("front", true):
			holder = self
		holder.add_child(player)


func _adjust() -> void:
	player.visible = not is_same(_record.get("visible"), false)
	player.loop = Attrs.flag(_record, "loop")
	player.paused = Attrs.flag(_record, "paused")
	player.volume = clampf(Attrs.number(_record, "volume", 100) / 100, 0, 1)
	player.position = Attrs.point(_record, "left", "top")
	player.size = Attrs.size(_record, _kit.screen)


func _stop() -> void:
	if player:
		Actor.discard(player)
	player = null


func _is_timed() -> bool:
	return not (Attrs.flag(_record, "loop") or Attrs.flag(_record, "paused"))


func _time_left() -> float:
	var clock := _kit.animator.clock
	return clock.effects.get("video", 0.0) - clock.now
