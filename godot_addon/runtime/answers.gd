## The answers of `once` commands, kept so that a command that is rolled back is not asked again.

const _MOST := 1024

## Those that were rolled back: each has a `key`, an `outcome` and `results`.
var owed := []

var _given: Array[Array] = []


func note(serial: int, answer: Dictionary) -> void:
	_given.append([serial, answer])
	if _given.size() > _MOST:
		_given.pop_front()


func owe_since(serial: int) -> void:
	while _given and _given[-1][0] >= serial:
		owed.push_front(_given.pop_back()[1])
	owed.resize(mini(owed.size(), _MOST))


## The first answer owed under this key, or an empty one.
func take(key: String) -> Dictionary:
	for index in owed.size():
		if owed[index]["key"] == key:
			return owed.pop_at(index)
	return {}


func reset(now_owed: Array) -> void:
	_given = []
	owed = now_owed
