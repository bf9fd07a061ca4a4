## The story's time, in milliseconds. It moves only when the host moves it.

const Values := preload("values.gd")

var now := 0.0
## What `[wait mode=until]` counts from.
var mark := 0.0
var until := 0.0
## Whether a click may cut the present wait short.
var skippable := false
## The effect that the present wait is for, if any.
var awaited := ""
## When each kind of effect ends. The host adds sounds, whose lengths only it knows.
var effects := {}


static func time_of(attrs: Dictionary, omitted := 0) -> float:
	return Values.js_number(attrs.get("time", omitted))


func start(effect: String, length: float) -> void:
	effects[effect] = maxf(effects.get(effect, 0.0), now + length)


func stop(effect: String) -> void:
	effects.erase(effect)


## Return whether there is anything to wait for.
func wait(end: float, may_skip: bool, effect := "") -> bool:
	until = end
	skippable = may_skip
	awaited = effect
	return until > now


## Start an effect of the tag's `time`, and wait for it if the tag says `wait`.
func animate(effect: String, attrs: Dictionary) -> bool:
	var length := time_of(attrs)
	start(effect, length)
	return attrs.get("wait") and wait(now + length, true, effect)


func skip() -> void:
	stop(awaited)
	now = maxf(now, until)
