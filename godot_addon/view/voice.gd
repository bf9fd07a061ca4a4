extends Node
## Plays each line's recording, and moves the speaker's lips. docs/voice.md has the tables.

const Assets := preload("assets.gd")
const Attrs := preload("attrs.gd")
const Envelope := preload("envelope.gd")
const Mixer := preload("mixer.gd")
const Session := preload("../runtime/session.gd")
const StageView := preload("stage_view.gd")

## With no clip, the lips go through these while the text is typed.
const _CHATTER := [0.4, 1.0, 1.0, 0.4, 0.0]

## Takes the name of one of the reader's settings, and returns its value.
var setting := func(_name: String) -> Variant: return 1.0
## How far the speaker's mouth is open, from 0 to 1.
var mouth := 0.0
## The file that is playing, or "".
var clip := ""
## Null until a clip has played.
var player: AudioStreamPlayer

var _assets: Assets
var _session: Session
var _stage_view: StageView
var _actor := ""
var _envelope: Envelope
var _seconds := 0.0
var _typed_seconds := 0.0
## The node at which the story waited when it was last looked at.
var _seen := {}
## Where the trail ended then. After a load or a rollback, that is another node.
var _trail_end: Variant
var _was_at_rest := false
## The clip of the line on show, which a pause in that line must not start again.
var _spoken := ""
var _is_replay := false
var _waiting: Array[PackedStringArray] = []


func _init(assets: Assets, session: Session, stage_view: StageView) -> void:
	_assets = assets
	_session = session
	_stage_view = stage_view
	if cast():
		session.on_rest.connect(_follow)


func _process(delta: float) -> void:
	_seconds += delta
	_typed_seconds += delta
	if clip and _seconds >= player.stream.get_length():
		clip = ""
		_play_next()
	elif clip:
		player.volume_linear = setting.call(volume_setting(_actor))


## The name of the reader's setting for a character. Those names are ASCII.
static func volume_setting(actor: String) -> String:
	return "voice_volume:" + actor.uri_encode()


## The name that is shown for each character who has recordings.
func cast() -> Dictionary:
	return _session.world.story.table("voice cast")


func is_playing() -> bool:
	return clip != ""


func has_clip(text_id: String) -> bool:
	return not _find(text_id).is_empty()


## Play a line again, as the backlog does.
func replay(text_id: String) -> void:
	stop()
	_play(_find(text_id))
	_is_replay = true


func refresh(is_skipping: bool, is_typing: bool) -> void:
	if cast() and not is_same(_session.world.cursor.node, _seen):
		_follow()
	if is_skipping:
		stop()
	if not is_typing:
		_typed_seconds = 0.0
	mouth = 0.0
	if clip and not _is_replay:
		mouth = _envelope.level_at(_seconds)
	elif is_typing and not _spoken:
		mouth = _CHATTER[int(_typed_seconds / Envelope.STEP_SECONDS) % _CHATTER.size()]
	_stage_view.show_mouth(mouth)


## After a load or a rollback, the line on show is spoken from its start.
func restore() -> void:
	_was_at_rest = true
	_speak([_session.world.cursor.node])
	_trail_end = ([{}] + _session.world.cursor.trail()).back()


func stop() -> void:
	if clip:
		player.stop()
	clip = ""
	_waiting.clear()


func _follow() -> void:
	var nodes := _session.world.cursor.trail()
	if not nodes or not is_same(nodes[-1], _session.world.cursor.node):
		restore()
		return
	var first := nodes.size() - 1
	while first > 0 and not _is_past(nodes[first - 1]):
		first -= 1
	_speak(nodes.slice(first))
	_trail_end = nodes[-1]


func _is_past(node: Dictionary) -> bool:
	return is_same(node, _trail_end) or node["kind"] in ["dialogue", "choice", "end"]


## The clips of the nodes that have just run are heard in turn. A click ends those before them.
func _speak(nodes: Array) -> void:
	if _was_at_rest:
		stop()
		_spoken = ""
	_seen = _session.world.cursor.node
	_was_at_rest = _session.state in Session.RESTS
	for node: Dictionary in nodes:
		var found := _find(node["text"]["textRef"]) if "text" in node else PackedStringArray()
		if found and found[0] != _spoken:
			_spoken = found[0]
			_waiting.append(found)
	_play_next()


## A line's file and actor: in the exact locale, in its language, by default, or as written.
func _find(text_id: String) -> PackedStringArray:
	var world := _session.world
	var own := Attrs.text(world.story.settings, "language")
	var codes: Array = [] + world.locales + ([""] if world.locales else [own, ""]) + [own]
	for code: String in codes:
		var table := world.story.table("voice %s %s" % [text_id.left(1), code])
		if text_id in table:
			return (Attrs.text(table, text_id) + "\t").split("\t")
	return PackedStringArray()


func _play_next() -> void:
	while _waiting and not clip:
		_play(_waiting.pop_front())


func _play(found: PackedStringArray) -> void:
	var stream := _assets.sound(found[0], false) if found and is_inside_tree() else null
	if not stream:
		return
	if not player:
		player = Mixer.add_player(self, Mixer.VOICE_BUS)
	clip = found[0]
	_actor = found[1]
	_envelope = Envelope.new(stream)
	_seconds = 0.0
	_is_replay = false
	player.stream = stream
	player.volume_linear = setting.call(volume_setting(_actor))
	player.play()
