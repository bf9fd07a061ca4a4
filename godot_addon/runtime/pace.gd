## Clicks for the player, in auto mode and while skipping.

const Session := preload("session.gd")

## `off`, `read` or `all`. It turns off at a choice and, for `read`, at a new line.
var skip := "off"
var auto := false
var auto_seconds := 1.0
var auto_seconds_a_character := 0.04

var _session: Session
var _waited := 0.0
var _serial := 0


func _init(session: Session) -> void:
	_session = session


## Call this in place of the session's own `update`. It passes at most one wait.
func update(seconds: float, is_typing := false) -> void:
	_session.update(seconds)
	if is_typing or _session.history.serial != _serial:
		_waited = 0.0
		_serial = _session.history.serial
	else:
		_waited += seconds
	if _session.state == Session.State.TIME_WAIT:
		if skip != "off":
			_session.update((_session.clock.until - _session.clock.now + 1) / 1000)
	elif _session.state == Session.State.MESSAGE_WAIT and not _needs_the_player():
		if skip == "read" and not _session.was_read:
			skip = "off"
		if skip != "off" or (auto and _waited >= _reading_time()):
			_session.advance()
	elif _session.state != Session.State.COMMAND_WAIT:
		skip = "off"


## `[waitclick]` takes a real click, and a text box needs filling in.
func _needs_the_player() -> bool:
	var extras: Dictionary = _session.world.cursor.node.get("kagpy", {})
	return (
		is_same(extras.get("wait"), "click") or _session.stage.fields.any(_session.stage.is_shown)
	)


func _reading_time() -> float:
	return auto_seconds + auto_seconds_a_character * _session.line_text().length()
