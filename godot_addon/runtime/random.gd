## Seeded random numbers that are the same in both runtimes (the Mulberry32 generator).

const _MASK := 0xFFFFFFFF

var state: int


func _init(random_seed: int) -> void:
	state = random_seed & _MASK


## A number from 0 up to, but not including, 1.
func real() -> float:
	state = (state + 0x6D2B79F5) & _MASK
	var mixed := ((state ^ state >> 15) * (state | 1)) & _MASK
	mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK
	return (mixed ^ mixed >> 14) / float(1 << 32)


## An integer with both ends included.
func between(low: int, high: int) -> int:
	return low + int(real() * (high - low + 1))
