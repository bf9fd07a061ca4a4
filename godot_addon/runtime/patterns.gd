## The runtime's regular expressions, compiled once. Like slot.gd, this must hold no function.

static var color := RegEx.create_from_string(r"^(?:0x|#)([0-9a-f]{1,8})\z")
static var short_color := RegEx.create_from_string(r"^#([0-9a-f])([0-9a-f])([0-9a-f])\z")
static var layer := RegEx.create_from_string(
	r"^(?:base|fix|message|(?:message)?(?:0|[1-9][0-9]{0,2}))\z"
)
static var line_break := RegEx.create_from_string(r"<[bB][rR] */?>")
static var markup := RegEx.create_from_string(r"</?[a-zA-Z!][^<>]*+>")
static var control := RegEx.create_from_string(r"[\x01-\x1f\x7f-\x9f\x{2028}\x{2029}]")
static var path_number := RegEx.create_from_string(r"(-?[0-9]{1,9})(?:\.[0-9]*)?")
static var decimal := RegEx.create_from_string(
	r"^[+-]?(?:Infinity|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
)
static var js_radix := RegEx.create_from_string(r"^0(?:[xX][0-9a-fA-F]+|[oO][0-7]+|[bB][01]+)\z")
static var tjs_number := RegEx.create_from_string(
	(
		r"^[+-]?(?:(?<word>true|Infinity|NaN)|0[xX](?<hex>[0-9a-fA-F]+)|0[bB](?<bin>[01]+)"
		+ r"|(?<real>(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+)"
		+ r"|(?<oct>0[0-7]*)|(?<dec>[0-9]+))"
	)
)
static var save_head := RegEx.create_from_string(
	r"^kagpy-([a-z]{1,16}) ([0-9]{1,9})(?: ([0-9]{1,12}) ([0-9a-f]{64})\n)?"
)
static var slot_name := RegEx.create_from_string(r"^[a-z0-9_-]{1,32}\z")
static var base64 := RegEx.create_from_string(r"^[A-Za-z0-9+/]*+={0,2}\z")
