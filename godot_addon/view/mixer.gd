## Makes the audio buses and players that all stories share Godot's mixer through.

## A game may set up its own buses under these names.
const MUSIC_BUS := &"KagMusic"
const EFFECTS_BUS := &"KagSound"
const VOICE_BUS := &"KagVoice"

## Long enough for the mixer to let go of a stream that has been stopped.
const _RELEASE_MILLISECONDS := 150
## When a sound last left the tree, in any story. A static variable would leak: see slot.gd.
const _SILENCED_AT := &"kagpy_silenced_at"


## The number of a bus, which is made if the game has none of that name.
static func bus_index(bus: StringName, parent := &"Master") -> int:
	if AudioServer.get_bus_index(bus) < 0:
		AudioServer.bus_count += 1  # `add_bus` silences a game on the web: godot#119026.
		AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
		AudioServer.set_bus_send(AudioServer.bus_count - 1, parent)
	return AudioServer.get_bus_index(bus)


## The bus to play on. Only a bus can pan, so each tenth of the way to a side has one.
static func route(bus: StringName, pan := 0.0) -> StringName:
	var side := snappedi(clampf(pan, -100, 100), 10)
	var panned := StringName("%s %+d" % [bus, side]) if side else bus
	bus_index(bus)
	var index := bus_index(panned, bus)
	if side and not AudioServer.get_bus_effect_count(index):
		var panner := AudioEffectPanner.new()
		panner.pan = side / 100.0
		AudioServer.add_bus_effect(index, panner)
	return panned


static func add_player(parent: Node, bus: StringName) -> AudioStreamPlayer:
	var player := AudioStreamPlayer.new()
	player.bus = route(bus)
	# The web's default decodes a whole piece before it plays any, and takes no bus effects.
	player.playback_type = AudioServer.PLAYBACK_TYPE_STREAM
	player.tree_exiting.connect(_silence.bind(player))
	parent.add_child(player)
	return player


## Leaving the tree may be for good, or only a move to another parent.
static func _silence(player: AudioStreamPlayer) -> void:
	if player.has_stream_playback():
		var play_on := player.play.bind(player.get_playback_position())
		player.tree_entered.connect(play_on, CONNECT_ONE_SHOT)
	player.stop()
	Engine.set_meta(_SILENCED_AT, Time.get_ticks_msec())
	var quitting := player.get_tree().root.tree_exiting
	if not quitting.is_connected(_wait_for_release):
		quitting.connect(_wait_for_release)


## Godot reports a leak if it quits while the mixer still holds a stream.
static func _wait_for_release() -> void:
	var silenced_at: int = Engine.get_meta(_SILENCED_AT)
	OS.delay_msec(maxi(silenced_at + _RELEASE_MILLISECONDS - Time.get_ticks_msec(), 0))
