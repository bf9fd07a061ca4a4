extends "group.gd"
## Tags for music and effects. A channel's `take` changes whenever a sound starts on it.

const TAGS := ["playbgm", "stopbgm", "bgmopt", "playse", "stopse", "seopt"]


static func channel_of(attrs: Dictionary) -> String:
	return "se" + Stage.text_of(attrs, "buf", "0")


## The tag's `time` is a fade. Volumes outlast the sound.
func change(channel: String, changes: Dictionary, attrs: Dictionary) -> void:
	stage.audio[channel] = Stage.with(stage.audio.get(channel, {"volume": 100}), changes)
	clock.stop("fade_" + channel)
	clock.start("fade_" + channel, Clock.time_of(attrs))


func play(channel: String, attrs: Dictionary) -> void:
	var sound := {"storage": "", "loop": false, "paused": false, "level": 100}
	sound.merge(Stage.only(attrs, ["storage", "loop", "level", "volume"]), true)
	sound["take"] = stage.next_id()
	clock.stop(channel)
	change(channel, sound, attrs)


## With `restart` false, a piece that is already playing goes on.
func _playbgm(attrs: Dictionary) -> void:
	var playing: Dictionary = stage.audio.get("bgm", {})
	if attrs.get("restart", true) or not is_same(playing.get("storage"), attrs.get("storage")):
		play("bgm", attrs)


func _stopbgm(attrs: Dictionary) -> void:
	clock.stop("bgm")
	change("bgm", {"storage": ""}, attrs)


func _bgmopt(attrs: Dictionary) -> void:
	change("bgm", Stage.without(attrs, ["time"]), attrs)


func _playse(attrs: Dictionary) -> void:
	play(channel_of(attrs), attrs)


func _stopse(attrs: Dictionary) -> void:
	clock.stop(channel_of(attrs))
	change(channel_of(attrs), {"storage": ""}, attrs)


func _seopt(attrs: Dictionary) -> void:
	change(channel_of(attrs), Stage.without(attrs, ["time", "buf"]), attrs)
