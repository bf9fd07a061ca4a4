## The parsed parts of a story that stay in memory. The longest unused goes first.
##
## Most parts are played once, and holding many of those scatters the heap, which slows every line.
## So only a part that had to be parsed again, such as a subroutine's, is held for long.

const NEW_PARTS := 6
const REVISITED_PARTS := 64

var _new := {}
var _revisited := {}
var _seen := {}
var _dropped := []


func size() -> int:
	return _new.size() + _revisited.size()


## The part, or an empty dictionary.
func find(key: Variant) -> Dictionary:
	var held := _new if key in _new else _revisited
	var part: Dictionary = held.get(key, {})
	if held.erase(key):
		held[key] = part
	return part


## The parts that have gone since the last call.
func take_dropped() -> Array:
	var dropped := _dropped
	_dropped = []
	return dropped


func keep(key: Variant, part: Dictionary) -> Dictionary:
	var held := _revisited if key in _seen else _new
	held[key] = part
	if held.size() > (REVISITED_PARTS if key in _seen else NEW_PARTS):
		var oldest: Variant = held.keys()[0]
		_dropped.append(held[oldest])
		held.erase(oldest)
	_seen[key] = true
	return part
