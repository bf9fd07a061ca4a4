## Brings a view in or takes it out, by the `method` of the tag that is being drawn.

const Actor := preload("actor.gd")
const Attrs := preload("attrs.gd")
const Easing := preload("easing.gd")
const Kit := preload("kit.gd")
const Pose := preload("pose.gd")

## How long what leaves stays up. A picture must, or the backdrop would show through what covers it.
const UNCOVERED := 1.0
const UNDER_WINDOW := 1.6
const UNDER_PICTURE := 8.0

const _SIDES := {
	"left": Vector2.LEFT, "right": Vector2.RIGHT, "top": Vector2.UP, "bottom": Vector2.DOWN
}
## Where what enters comes from. What leaves `down` or `up` goes to the other side.
const _WAYS := {
	"left": Vector2.LEFT, "right": Vector2.RIGHT, "down": Vector2.UP, "up": Vector2.DOWN
}
## TyranoScript's older names.
const _ALIASES := {
	"slide": "slideinleft",
	"drop": "fadeinleft",
	"blind": "wipe",
	"puff": "puffin",
	"explode": "puffin",
	"scale": "zoomin",
	"size": "zoomin",
	"bounce": "bounceindown",
	"clip": "flipinx",
	"fold": "flipinx",
	"lightspeedin": "fadeinright",
}
const _HARD_EDGE := 0.0001
const _KINDS := "fade|slide|zoom|bounce|rotate|roll|puff|vanish|flip"
const _NAMED := "^(" + _KINDS + ")(in|out)(left|right|up|down|x|y)?"

var _canvas: CanvasItem
var _screen: Vector2
var _view: Actor
## 0 for a view that enters.
var _linger: float
var _track: String
var _paints: Array[ShaderMaterial] = []
## The pose out of sight, and the pace of the way between it and rest.
var _away := Pose.new()
var _rest := Pose.new()
var _easing := Easing.named("")
var _fades := true
var _wipe_settings := {}


## `linger` is 0 to bring the view in. With one of the constants above, it leaves and is freed.
func _init(kit: Kit, view: Actor, linger := 0.0) -> void:
	_canvas = kit.canvas
	_screen = kit.screen
	_view = view
	_linger = linger
	_track = "leave" if linger else "enter"
	if kit.animator.cue.length > 0:
		_choose(kit, kit.animator.cue.attrs)
	if _paints:
		kit.animator.finish_track(view, "enter")
		_paints.map(_prime)
	# The motion holds its target, and so keeps this object alive. So it must not hold the kit.
	kit.animator.run(view, _track, _step, self)


func _choose(kit: Kit, attrs: Dictionary) -> void:
	var method := Attrs.text(attrs, "method").to_lower()
	method = _ALIASES.get(method, method)
	var side: Vector2 = _SIDES.get(Attrs.text(attrs, "from"), Vector2.LEFT)
	var softness := maxf(Attrs.number(attrs, "vague", 64) / 255, _HARD_EDGE)
	var rule := kit.picture(attrs, "rule") if method in ["", "universal"] else null
	if rule:
		_wipe(Vector2.ZERO, softness, rule)
	elif kit.reduced_motion:
		return
	elif method == "wipe":
		_wipe(side, softness)
	elif method == "scroll":
		_wipe(side, _HARD_EDGE)
		if Attrs.text(attrs, "stay") != ("stayfore" if _linger else "stayback"):
			_away.offset = side * _screen * (-1 if _linger else 1)
	else:
		var found := RegEx.create_from_string(_NAMED).search(method)
		if found and (found.get_string(2) == "out") == (_linger > 0):
			_strike(found.get_string(1), found.get_string(3))


func _wipe(side: Vector2, softness: float, rule: Texture2D = null) -> void:
	_fades = false
	_easing = Easing.named("linear") if rule else _easing
	_paints = [_view.paint()]
	for inner: Node2D in _view.find_children("", "Node2D", true, false):
		if inner.material:
			_paints.append(inner.material)
	_wipe_settings = {"side": side, "softness": softness, "rule": rule, "linger": _linger}


func _prime(paint: ShaderMaterial) -> void:
	for setting: String in _wipe_settings:
		paint.set_shader_parameter(setting, _wipe_settings[setting])


## Take the pose of a named method, such as the `zoom` and `left` of `zoomInLeft`.
func _strike(kind: String, way: String) -> void:
	var direction: Vector2 = _WAYS.get(way, Vector2.ZERO) * Vector2(1, -1 if _linger else 1)
	_away.offset = direction * (_view.size if kind == "fade" else _screen)
	_easing = Easing.named("easeInCubic" if _linger else "easeOutCubic")
	_fades = kind != "slide"
	match kind:
		"zoom":
			_away.scale = Vector2.ONE * 0.3
		"bounce":
			_away.scale = Vector2.ONE * (1.0 if direction else 0.3)
			_easing = Easing.named("easeInBack" if _linger else "easeOutBack")
		"rotate":
			_away.turn = 200 if _linger else -200
		"roll":
			_away.turn = 120 if _linger else -120
			_away.offset.x = _view.size.x * signf(_away.turn)
		"puff", "vanish":
			_away.scale = Vector2.ONE * 2
		"flip":
			_away.scale = Vector2(0, 1) if way == "y" else Vector2(1, 0)


func _step(share: float) -> void:
	var moved: float = _easing.call(share) if share < 1 else 1.0
	for paint in _paints:
		var screen := _canvas.get_global_transform() * Rect2(Vector2.ZERO, _screen)
		paint.set_shader_parameter("screen", screen)
		paint.set_shader_parameter("progress", moved)
	if share >= 1:
		if _linger:
			Actor.discard(_view)
		else:
			_view.drop_pose(_track)
		return
	var pose := _view.pose(_track)
	pose.blend(_rest, _away, moved if _linger else 1 - moved)
	if _fades:
		pose.alpha = 1 - pow(share, _linger) if _linger else share
	_view.settle()
