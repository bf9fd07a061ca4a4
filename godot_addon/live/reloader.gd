extends CanvasLayer
## Moves each player of the story to the newest build that `kagpy run --watch` has announced.
##
## Each build is a file of its own, since a story stays open while it plays.

const Player := preload("../player.gd")
const Session := preload("../runtime/session.gd")
const Story := preload("../runtime/story.gd")

const _STORY_PATH := "res://story/story.json"
const _STATUS_PATH := "res://story/.live.json"
const _POLL_SECONDS := 0.05

var _players := []
var _newest := _STORY_PATH
var _broken_edit := ""
var _refusal := ""
## The build and the wait at which a reload was last refused, by player.
var _tried := {}
var _waited := 0.0
var _banner := Label.new()


func _init() -> void:
	layer = 128
	process_mode = PROCESS_MODE_ALWAYS
	var panel := StyleBoxFlat.new()
	panel.bg_color = Color("5a1f26f0")
	panel.set_content_margin_all(12)
	_banner.add_theme_stylebox_override("normal", panel)
	_banner.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_banner.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_banner.set_anchors_preset(Control.PRESET_TOP_WIDE)
	_banner.hide()
	add_child(_banner)
	_read_status()


func _process(delta: float) -> void:
	_waited += delta
	if _waited < _POLL_SECONDS:
		return
	_waited = 0
	_read_status()
	_players = _players.filter(is_instance_valid)
	for player: Player in _players:
		if player.story_path != _newest:
			_reload(player)
	_banner.text = _broken_edit if _broken_edit else _refusal
	_banner.visible = _banner.text != ""


## Take a node that has entered the tree, if it plays the story.
func notice_node(node: Node) -> void:
	var player := node as Player
	if player and player.story_path == _STORY_PATH and player not in _players:
		_players.append(player)
		player.story_path = _newest


func _read_status() -> void:
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(_STATUS_PATH)) == OK and json.data is Dictionary:
		var status: Dictionary = json.data
		_newest = str(status.get("story", _newest))
		_broken_edit = str(status.get("broken", ""))


## A pending game command is left to finish first, or the game would be asked twice.
func _reload(player: Player) -> void:
	if not player.is_playing():
		# Inside a game, variables outlast a scene, so that player is left until it plays again.
		if player.standalone:
			player.story_path = _newest
			player.get_variable("f.any")  # Opens it, for the title screen to start.
			_refusal = ""
		return
	var session: Session = player.interpreter
	var attempt := [_newest, session.history.serial]
	if session.request or _tried.get(player.get_instance_id()) == attempt:
		return
	var save := session.save(0, true)
	if save.is_empty():
		return
	_tried[player.get_instance_id()] = attempt
	var reason := _try_on_newest(save)
	if not reason:
		player.story_path = _newest
		reason = player.resume(save)
	_refusal = "Not reloaded yet: %s." % reason if reason else ""
	print("kagpy: ", _refusal if reason else "Reloaded.")


## Return why the save would not load, which the running game must not be the one to find out.
func _try_on_newest(save: PackedByteArray) -> String:
	var story := Story.new()
	var fault := story.open(_newest)
	return fault if fault else Session.new(story, 0).load_save(save)
