extends Node
## Plays the stage's audio channels, and tells the clock how long each sound lasts.

const Assets := preload("assets.gd")
const Attrs := preload("attrs.gd")
const Clock := preload("../runtime/clock.gd")
const Mixer := preload("mixer.gd")
const Stage := preload("../runtime/stage.gd")

const _VOICE := "sevoice"
const _BUSES := {"bgm": Mixer.MUSIC_BUS, _VOICE: Mixer.VOICE_BUS}
const _TAGS := ["playbgm", "stopbgm", "bgmopt", "playse", "stopse", "seopt", "tempload"]
const _IDENTITY := ["take", "storage"]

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
			var bus: StringName = _BUSES.get(channel, Mixer.EFFECTS_BUS)
			player.bus = Mixer.route(bus, Attrs.number(record, "pan"))
			_adjust(player, record, fade)
			if is_new:
				player.play()  # It forgets that it was paused.
				player.stream_paused = Attrs.flag(record, "paused")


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
	var player := _new_player(path, false) if is_inside_tree() else null
	if player:
		player.finished.connect(player.queue_free)
		player.play()


func _new_player(path: String, loops: bool) -> AudioStreamPlayer:
	var stream := _assets.sound(path, loops)
	if not stream:
		return null
	var player := Mixer.add_player(self, Mixer.EFFECTS_BUS)
	player.stream = stream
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
