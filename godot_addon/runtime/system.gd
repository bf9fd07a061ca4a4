## What all of a game's saves share: `sf`, and the read marks. Failures go through `Values.fail`.

const Heap := preload("heap.gd")
const Marks := preload("marks.gd")
const Memory := preload("memory.gd")
const Patterns := preload("patterns.gd")
const SaveFile := preload("save_file.gd")
const Values := preload("values.gd")


static func save_variables(memory: Memory) -> PackedByteArray:
	var heap := Heap.HeapWriter.new(memory.scopes)
	var scopes := {"sf": heap.members(memory.scopes["sf"])}
	return SaveFile.pack(SaveFile.SYSTEM, {"scopes": scopes, "heap": heap.heap()})


static func load_variables(data: PackedByteArray, memory: Memory) -> void:
	var content := SaveFile.unpack(SaveFile.SYSTEM, data)
	if not content:
		return
	var heap := Heap.HeapReader.new(content["heap"], memory.scopes)
	var members := heap.members(content["scopes"]["sf"])
	if heap.is_damaged:
		Values.fail(SaveFile.DAMAGED)
	else:
		memory.replace_scope("sf", members)


static func save_marks(marks: Marks) -> PackedByteArray:
	var text := Marshalls.raw_to_base64(marks.to_bytes()) if marks.size() else ""
	return SaveFile.pack(SaveFile.READ, {"marks": text})


static func load_marks(data: PackedByteArray, marks: Marks) -> void:
	var text: String = SaveFile.unpack(SaveFile.READ, data).get("marks", "")
	if text.length() % 4 or not Patterns.base64.search(text):
		Values.fail(SaveFile.DAMAGED)
	elif text:
		marks.add_bytes(Marshalls.base64_to_raw(text))
