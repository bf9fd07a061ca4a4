## What all of a game's saves share: `sf`, and the read marks. Failures go through `Values.fail`.

const Heap := preload("heap.gd")
const Marks := preload("marks.gd")
const Patterns := preload("patterns.gd")
const Renames := preload("renames.gd")
const SaveFile := preload("save_file.gd")
const Values := preload("values.gd")
const World := preload("world.gd")


static func save_variables(world: World) -> PackedByteArray:
	var memory := world.memory
	var heap := Heap.HeapWriter.new(memory.scopes)
	var scopes := {"sf": heap.members(memory.scopes["sf"])}
	var content := {"scopes": scopes, "heap": heap.heap()}
	return SaveFile.pack(SaveFile.SYSTEM, content.merged(Renames.stamp(world.story)))


static func load_variables(data: PackedByteArray, world: World) -> void:
	var memory := world.memory
	var content := SaveFile.unpack(SaveFile.SYSTEM, data)
	if not content:
		return
	Renames.catch_up(world.story, content)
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
