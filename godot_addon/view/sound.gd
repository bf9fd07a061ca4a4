extends Node
## Plays the stage's audio channels, and tells the clock how long each sound lasts.

const Assets := preload("assets.gd")
const Attrs := preload("attrs.gd")
const Clock := preload("../runtime/clock.gd")
const Stage := preload("../runtime/stage.gd")

const _TAGS := ["playbgm", "stopbgm", "bgmopt", "playse", "stopse", "seopt", "tempload"]
const _IDENTITY := ["take", "storage"]
## Long enough for the mixer to let go of a stream that has been stopped.
const _MIXER_MILLISECONDS := 150

## When a sound last left the tree, in any story.
static var _silenced_at := -_MIXER_MILLISECONDS

## By channel, the player of its present sound.
var players := {}

var _assets: Assets
var _stage: Stage
var _clock: Clock
var _heard := {}
var _fades := {}


func _init(assets: Assets, stage: Stage, clock: Clock) -> void:
	_assets = assets
	_stage = stage
	_clock = clock


func on_tag(tag: String, attrs: Dictionary) -> void:
	if tag in _TAGS:
		refresh(Attrs.number(attrs, "time") / 1000)


## Catch up with the stage, over a fade of some seconds.
func refresh(fade := 0.0) -> void:
	if not is_inside_tree():
		return
	for channel: String in _stage.audio:
		var record: Dictionary = _stage.audio[channel]
		var old: Dictionary = _heard.get(channel, {})
		if is_same(record, old):
			continue
		_heard[channel] = record
		var is_new := Stage.only(record, _IDENTITY) != Stage.only(old, _IDENTITY)
		if is_new:
			_stop(channel, fade)
			_start(channel, record)
		if channel in players:
			var player: AudioStreamPlayer = players[channel]
			_adjust(player, record, fade)
			if is_new:
				player.play()


## Play a sound that is no part of the stage, such as a button's.
func play_once(path: String) -> void:
	var player := _new_player(path, false)
	if player:
		player.finished.connect(player.queue_free)
		player.play()


func _new_player(path: String, loops: bool) -> AudioStreamPlayer:
	var stream := _assets.sound(path, loops)
	if not stream:
		return null
	var player := AudioStreamPlayer.new()
	player.stream = stream
	player.tree_exiting.connect(_silence.bind(player))
	add_child(player)
	return player


func _start(channel: String, record: Dictionary) -> void:
	var player := _new_player(Attrs.text(record, "storage"), Attrs.flag(record, "loop"))
	if player:
		players[channel] = player
		player.volume_linear = 0
		if not Attrs.flag(record, "loop"):
			_clock.start(channel, player.stream.get_length() * 1000)


func _stop(channel: String, fade: float) -> void:
	if channel in players:
		var player: AudioStreamPlayer = players[channel]
		players.erase(channel)
		_fade(player, 0, fade, player.queue_free)
		_fades.erase(player)


func _adjust(player: AudioStreamPlayer, record: Dictionary, fade: float) -> void:
	var volume := 1.0
	for field: String in ["volume", "level", "gvolume"]:
		volume *= clampf(Attrs.number(record, field, 100) / 100, 0, 1)
	if Attrs.flag(record, "paused"):
		_fade(player, 0, fade, player.set_stream_paused.bind(true))
	else:
		_fade(player, volume, fade, Callable())
		player.stream_paused = false


func _fade(player: AudioStreamPlayer, volume: float, seconds: float, then: Callable) -> void:
	var tween: Tween = _fades.get(player)
	if tween:
		tween.kill()
	if seconds > 0:
		tween = player.create_tween()
		tween.tween_property(player, "volume_linear", volume, seconds)
		_fades[player] = tween
		if then.is_valid():
			tween.tween_callback(then)
		return
	player.volume_linear = volume
	if then.is_valid():
		then.call()


static func _silence(player: AudioStreamPlayer) -> void:
	var quitting := player.get_tree().root.tree_exiting
	player.stop()
	_silenced_at = Time.get_ticks_msec()
	if not quitting.is_connected(_wait_for_mixer):
		quitting.connect(_wait_for_mixer)


## Godot reports a leak if it quits while the mixer still holds a stream.
static func _wait_for_mixer() -> void:
	OS.delay_msec(maxi(_silenced_at + _MIXER_MILLISECONDS - Time.get_ticks_msec(), 0))
