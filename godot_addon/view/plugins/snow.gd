extends "../tag_plugin.gd"
## Falling snow: `[start_plugin id=kagpy:snow amount=120 speed=70 wind=20]`.
##
## `speed` and `wind` are pixels a second. The state is only how far the snow has fallen and
## drifted, as each flake's place follows from that.

const ID := "kagpy:snow"
const API_VERSION := 1

const _MOST_FLAKES := 2000
const _MARGIN := Vector2(20, 20)

var _flake := GradientTexture2D.new()
## Each flake's first place, as shares of the screen, and its nearness.
var _flakes := PackedVector3Array()
var _random := RandomNumberGenerator.new()


func create(state: Dictionary) -> void:
	state.merge({"fallen": 0.0, "drifted": 0.0, "wind": number("wind", 20)})
	_random.seed = 1
	_flake.fill = GradientTexture2D.FILL_RADIAL
	_flake.fill_from = Vector2(0.5, 0.5)
	_flake.fill_to = Vector2(1, 0.5)
	_flake.gradient = Gradient.new()
	_flake.gradient.offsets = [0.35, 1.0]
	_flake.gradient.colors = [Color.WHITE, Color(1, 1, 1, 0)]


func render(state: Dictionary, delta: float) -> void:
	if not reduced_motion:
		state["wind"] = lerpf(state["wind"], number("wind", 20), minf(delta * 3, 1))
		state["fallen"] += number("speed", 70) * delta
		state["drifted"] += state["wind"] * delta
	var amount := clampi(int(number("amount", 120)), 0, _MOST_FLAKES)
	while _flakes.size() < amount:
		_flakes.append(Vector3(_random.randf(), _random.randf(), _random.randf_range(0.35, 1)))
	var travelled := Vector2(state["drifted"], state["fallen"])
	var field := screen + _MARGIN * 2
	for flake in _flakes.slice(0, amount):
		var at := Vector2(flake.x, flake.y) * field + travelled * flake.z
		at.x += sin(at.y / 50 + flake.x * 99) * 12 * flake.z
		var box := Rect2(at.posmodv(field) - _MARGIN, Vector2.ONE * 13 * flake.z)
		draw_texture_rect(_flake, box, false, Color(1, 1, 1, flake.z))
