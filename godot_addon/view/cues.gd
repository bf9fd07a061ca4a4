## Reads from a tag how its change to the stage is to be drawn.

const Animator := preload("animator.gd")
const Attrs := preload("attrs.gd")
const Easing := preload("easing.gd")
const MotionTags := preload("../runtime/tags/motion.gd")

## The clock's name for the effect of each tag that takes time.
const _EFFECTS := {
	"image": "fade",
	"ptext": "fade",
	"freeimage": "fade",
	"free": "fade",
	"chara_show": "fade",
	"chara_hide": "fade",
	"chara_mod": "fade",
	"chara_part": "fade",
	"mask": "fade",
	"mask_off": "fade",
	"anim": "anim",
	"kanim": "anim",
	"chara_move": "anim",
	"trans": "trans",
	"move": "move",
	"quake": "quake",
	"camera": "camera",
}
const _SHAKE_MILLISECONDS := 45.0
const _MOST_SHAKES := 2000


## Null for a tag that takes no time.
static func of(tag: String, attrs: Dictionary, config: Dictionary) -> Animator.Cue:
	var omitted := Attrs.number(config, "face_time") if tag == "chara_mod" else 0.0
	var length := Attrs.number(attrs, "time", omitted) if tag in _EFFECTS else 0.0
	if length <= 0:
		return null
	var cue := Animator.Cue.new()
	cue.effect = _EFFECTS[tag]
	cue.length = length
	cue.delay = Attrs.number(attrs, "delay")
	cue.attrs = attrs
	cue.easing = Easing.named(Attrs.text(attrs, "ease_type" if tag == "camera" else "effect"))
	match tag:
		"move":
			cue.length *= path(attrs).size()
			cue.easing = Easing.accelerated(Attrs.number(attrs, "accel"))
		"quake":
			cue.easing = Easing.named("linear")
		"kanim":
			cue.length *= MotionTags.repeats(attrs)
		"mask", "mask_off":
			var method := "universal" if "rule" in attrs else Attrs.text(attrs, "effect")
			cue.attrs = attrs.merged({"method": method})
	return cue


static func path(attrs: Dictionary) -> Array:
	return MotionTags.path_points(Attrs.text(attrs, "path"))


## The places that a quake throws the screen to. Tyrano's `count` is of swings there and back.
static func shakes(cue: Animator.Cue) -> Array:
	var reach := Attrs.point(cue.attrs, "hmax", "vmax")
	var count := Attrs.number(cue.attrs, "count", cue.length / _SHAKE_MILLISECONDS / 2) * 2
	var stops := []
	for shake in clampi(int(count), 2, _MOST_SHAKES):
		stops.append(reach * Vector2(sin(shake * 2.4 + 1), cos(shake * PI)))
	return stops + [Vector2.ZERO]
