## Which lines were ever shown, each as a number, so that Godot keeps one in eight bytes.

const _SHARDS := 256

## Each is sorted, and holds the numbers with one top byte, so that an insertion moves little.
var _shards: Array[PackedInt64Array] = []
var _size := 0


func _init() -> void:
	_shards.resize(_SHARDS)


func size() -> int:
	return _size


## Return whether it was there already.
func add(text_id: String) -> bool:
	return _add_number(text_id.md5_buffer().decode_s64(0))


## Little-endian, in rising order.
func to_bytes() -> PackedByteArray:
	var data := PackedByteArray()
	for shard in _shards:
		data.append_array(shard.to_byte_array())
	return data


func add_bytes(data: PackedByteArray) -> void:
	for number in data.slice(0, data.size() & ~7).to_int64_array():
		_add_number(number)


func _add_number(number: int) -> bool:
	var shard := _shards[(number >> 56) + 128]
	var index := shard.bsearch(number)
	if index < shard.size() and shard[index] == number:
		return true
	shard.insert(index, number)
	_size += 1
	return false
