## The parsed parts of a story that stay in memory. The longest unused goes first.
##
## Most parts are played once, and holding many of those scatters the heap, which slows every line.
## So only a part that had to be parsed again, such as a subroutine's, is held for long.

const NEW_PARTS := 4
const REVISITED_PARTS := 64

var _new := {}
var _revisited := {}
var _seen := {}


func size() -> int:
	return _new.size() + _revisited.size()


## The part, or an empty dictionary.
func find(key: Variant) -> Dictionary:
	var held := _new if key in _new else _revisited
	var part: Dictionary = held.get(key, {})
	if held.erase(key):
		held[key] = part
	return part


func keep(key: Variant, part: Dictionary) -> Dictionary:
	var held := _revisited if key in _seen else _new
	held[key] = part
	if held.size() > (REVISITED_PARTS if key in _seen else NEW_PARTS):
		held.erase(held.keys()[0])
	_seen[key] = true
	return part
