extends Control
## The title screen's picture when the author gives none: hills at dusk, in the theme's colours.

const _RIDGES := 5
const _RIDGE_POINTS := 96
const _STARS := 110
const _MOTES := 22

var _light := GradientTexture2D.new()
var _motes := Control.new()
var _seconds := 0.0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	clip_contents = true
	_light.width = 256
	_light.height = 256
	_light.fill = GradientTexture2D.FILL_RADIAL
	_light.fill_from = Vector2(0.5, 0.5)
	_light.fill_to = Vector2(1, 0.5)
	_light.gradient = Gradient.new()
	_light.gradient.colors = [Color.WHITE, Color(1, 1, 1, 0)]
	for stop: float in [0.15, 0.3, 0.5, 0.75]:
		_light.gradient.add_point(stop, Color(1, 1, 1, pow(1 - stop, 2.6)))
	_motes.mouse_filter = MOUSE_FILTER_IGNORE
	_motes.draw.connect(_draw_motes)
	add_child(_motes)


## Let the lights drift on.
func drift(seconds: float) -> void:
	_seconds += seconds
	_motes.queue_redraw()


func _draw() -> void:
	var sky := get_theme_color("sky", "KagBackdrop")
	var horizon := get_theme_color("horizon", "KagBackdrop")
	var glow := get_theme_color("glow", "KagBackdrop")
	var corners := [Vector2.ZERO, Vector2(size.x, 0), size, Vector2(0, size.y)]
	draw_polygon(corners, [sky, sky, horizon.lightened(0.15), horizon])
	for star in _STARS:
		var place := _scatter(star) * Vector2(1, 0.6)
		var shine := Color(1, 1, 1, (0.62 - place.y) * (0.3 + _scatter(star + _STARS).x))
		draw_circle(place * size, size.y / 900 * (0.5 + _scatter(-star).x), shine, true, -1, true)
	var sun := size * Vector2(0.72, 0.6)
	_shine(self, sun, size.y * 1.05, Color(glow, 0.8))
	draw_circle(sun, minf(size.x, size.y) * 0.085, glow.lightened(0.6), true, -1, true)
	for ridge in _RIDGES:
		var nearness := float(ridge) / (_RIDGES - 1)
		var color := horizon.lerp(glow, 0.16).lerp(sky.darkened(0.3), pow(nearness, 0.75))
		_draw_ridge(ridge, color, color.lerp(horizon, 0.5 * (1 - nearness)))


func _draw_ridge(ridge: int, crest: Color, valley: Color) -> void:
	var line := PackedVector2Array()
	for point in _RIDGE_POINTS + 1:
		var x := size.x * point / _RIDGE_POINTS
		var along := x / size.y * (3.4 - ridge * 0.45) + ridge * 2.3
		var wave := sin(along) + sin(along * 2.3 + ridge) * 0.4 + sin(along * 5.1) * 0.1
		line.append(Vector2(x, size.y * (0.65 + ridge * 0.068 + wave * 0.03)))
	for point in _RIDGE_POINTS:
		var left := line[point]
		var right := line[point + 1]
		var strip := [left, right, Vector2(right.x, size.y), Vector2(left.x, size.y)]
		draw_primitive(strip, [crest, crest, valley, valley], [])
	draw_polyline(line, crest, 1, true)


func _draw_motes() -> void:
	var glow := get_theme_color("glow", "KagBackdrop")
	for mote in _MOTES:
		var start := _scatter(mote + 1000)
		var age := fposmod(start.y + _seconds / (24 + mote), 1)
		var place := Vector2(start.x + sin(_seconds * 0.3 + mote) * 0.012, 1 - age * 0.5)
		_shine(
			_motes, place * size, size.y * (0.008 + mote % 4 * 0.004), Color(glow, sin(age * PI))
		)


func _shine(on: Control, middle: Vector2, radius: float, color: Color) -> void:
	on.draw_texture_rect(_light, Rect2(middle, Vector2.ZERO).grow(radius), false, color)


## A point of the unit square that is always the same for a number.
static func _scatter(number: int) -> Vector2:
	var bytes := str(number).md5_buffer()
	return Vector2(bytes.decode_u16(0), bytes.decode_u16(2)) / 0xFFFF
