## The paces of motion, by the names that CSS and jQuery give them. Each maps 0..1 to about 0..1.

const _CURVES := {
	"": Tween.TRANS_QUAD,
	"sine": Tween.TRANS_SINE,
	"quad": Tween.TRANS_QUAD,
	"cubic": Tween.TRANS_CUBIC,
	"quart": Tween.TRANS_QUART,
	"quint": Tween.TRANS_QUINT,
	"expo": Tween.TRANS_EXPO,
	"circ": Tween.TRANS_CIRC,
	"back": Tween.TRANS_BACK,
	"elastic": Tween.TRANS_ELASTIC,
	"bounce": Tween.TRANS_BOUNCE,
}
const _ENDS := {"easeinout": Tween.EASE_IN_OUT, "easein": Tween.EASE_IN, "easeout": Tween.EASE_OUT}


## Any other name, such as `swing` or none, starts and ends gently.
static func named(name: String) -> Callable:
	var word := name.to_lower().replace("-", "")
	if word == "linear":
		return ease.bind(1.0)
	for end: String in _ENDS:
		if word.begins_with(end) and word.trim_prefix(end) in _CURVES:
			return _along.bind(_CURVES[word.trim_prefix(end)], _ENDS[end])
	return _along.bind(Tween.TRANS_SINE, Tween.EASE_IN_OUT)


## KAG's `accel`: above 1 it speeds up, and below -1 it slows down.
static func accelerated(accel: float) -> Callable:
	return ease.bind(accel if accel > 1 else (-1 / accel if accel < -1 else 1.0))


static func _along(share: float, curve: Tween.TransitionType, end: Tween.EaseType) -> float:
	return Tween.interpolate_value(0.0, 1.0, share, 1.0, curve, end)
