extends Node
## Plays the stage's audio channels, and tells the clock how long each sound lasts.

const Assets := preload("assets.gd")
const Attrs := preload("attrs.gd")
const Clock := preload("../runtime/clock.gd")
const Stage := preload("../runtime/stage.gd")

## The buses that a story sounds on. A game may set up its own under these names.
const MUSIC_BUS := &"KagMusic"
const EFFECTS_BUS := &"KagSound"
const VOICE_BUS := &"KagVoice"

const _VOICE := "sevoice"
const _BUSES := {"bgm": MUSIC_BUS, _VOICE: VOICE_BUS}
const _TAGS := ["playbgm", "stopbgm", "bgmopt", "playse", "stopse", "seopt", "tempload"]
const _IDENTITY := ["take", "storage"]
## Long enough for the mixer to let go of a stream that has been stopped.
const _MIXER_MILLISECONDS := 150
## When a sound last left the tree, in any story. A static variable would leak: see slot.gd.
const _SILENCED_AT := &"kagpy_silenced_at"

## By channel, the player of its present sound.
var players := {}
## Whether sounds that play once are left out, as while skipping.
var is_muted := false

var _assets: Assets
var _stage: Stage
var _clock: Clock
var _heard := {}
var _fades := {}


func _init(assets: Assets, stage: Stage, clock: Clock) -> void:
	_assets = assets
	_stage = stage
	_clock = clock


## The number of a bus, which is made if the game has none of that name.
static func bus_index(bus: StringName, parent := &"Master") -> int:
	if AudioServer.get_bus_index(bus) < 0:
		AudioServer.add_bus()
		AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
		AudioServer.set_bus_send(AudioServer.bus_count - 1, parent)
	return AudioServer.get_bus_index(bus)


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
			player.bus = _panned(_BUSES.get(channel, EFFECTS_BUS), Attrs.number(record, "pan"))
			_adjust(player, record, fade)
			if is_new:
				player.play()


## Catch up after a load or a rollback. Music and loops go on or start; no other sound is heard.
func reset() -> void:
	for channel: String in _heard.keys():
		var record: Dictionary = _stage.audio.get(channel, {})
		var playing := Stage.only(_heard[channel], ["storage", "loop"])
		if _lasts(channel, record) and Stage.only(record, ["storage", "loop"]) == playing:
			_heard[channel] = record.duplicate()
		else:
			_heard.erase(channel)
			_stop(channel, 0)
	var was_muted := is_muted
	is_muted = true
	refresh()
	is_muted = was_muted


func is_voice_playing() -> bool:
	return _VOICE in players and _clock.effects.get(_VOICE, 0.0) > _clock.now


## Play a sound that is no part of the stage, such as a button's.
func play_once(path: String) -> void:
	var player := _new_player(path, false)
	if player:
		player.bus = _panned(EFFECTS_BUS, 0)
		player.finished.connect(player.queue_free)
		player.play()


func _new_player(path: String, loops: bool) -> AudioStreamPlayer:
	var stream := _assets.sound(path, loops)
	if not stream:
		return null
	var player := AudioStreamPlayer.new()
	player.stream = stream
	player.tree_exiting.connect(silence.bind(player))
	add_child(player)
	return player


func _start(channel: String, record: Dictionary) -> void:
	if is_muted and not _lasts(channel, record):
		return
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


static func _lasts(channel: String, record: Dictionary) -> bool:
	return channel == "bgm" or Attrs.flag(record, "loop")


## Only a bus can pan, so each tenth of the way to a side has one, which all stories share.
static func _panned(bus: StringName, pan: float) -> StringName:
	var side := snappedi(clampf(pan, -100, 100), 10)
	var panned := StringName("%s %+d" % [bus, side]) if side else bus
	bus_index(bus)
	var index := bus_index(panned, bus)
	if side and not AudioServer.get_bus_effect_count(index):
		var panner := AudioEffectPanner.new()
		panner.pan = side / 100.0
		AudioServer.add_bus_effect(index, panner)
	return panned


static func silence(player: AudioStreamPlayer) -> void:
	var quitting := player.get_tree().root.tree_exiting
	player.stop()
	Engine.set_meta(_SILENCED_AT, Time.get_ticks_msec())
	if not quitting.is_connected(_wait_for_mixer):
		quitting.connect(_wait_for_mixer)


## Godot reports a leak if it quits while the mixer still holds a stream.
static func _wait_for_mixer() -> void:
	var silenced_at: int = Engine.get_meta(_SILENCED_AT)
	OS.delay_msec(maxi(silenced_at + _MIXER_MILLISECONDS - Time.get_ticks_msec(), 0))
