## Keeps Godot from overflowing its stack when it frees a value that is nested very deep.
##
## It frees by recursion, and nesting has no cheap measure, since any level may grow. So about one
## array or dictionary in 512 is never freed, and the recursion ends there. They are picked by
## chance, which no pattern can dodge: 10,000 levels in a row go unpicked 3 times in a billion.

const _ONE_IN := 512

var _chance := RandomNumberGenerator.new()


## Call this for each array or dictionary that is put into another.
func offer(object: Variant) -> void:
	if _chance.randi() % _ONE_IN == 0:
		var ring := [object]
		ring.append(ring)
