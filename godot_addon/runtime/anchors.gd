## Keeps Godot from overflowing its stack when it frees a value that is nested very deep.
##
## It frees by recursion, and nesting has no cheap measure, since any level may grow. So once a game
## has stored enough arrays and dictionaries to nest deep, about one in 512 is never freed, and the
## recursion ends there. They are picked by chance, which no pattern can dodge: 10,000 levels in a
## row go unpicked 3 times in a billion.

## So many levels take 1 MB of stack, of a desktop's 8.
const _HARMLESS := 10_000
const _ONE_IN := 512

var _chance := RandomNumberGenerator.new()


## One count for the whole game, as `sf` can join values from many loads. See slot.gd for why it
## stands apart.
class Offers:
	static var count := 0


## Call this for each array or dictionary that is put into another.
func offer(object: Variant) -> void:
	Offers.count += 1
	if Offers.count > _HARMLESS and _chance.randi() % _ONE_IN == 0:
		var ring := [object]
		ring.append(ring)
