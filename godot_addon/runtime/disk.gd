## Stored files that survive a kill or a full disk. Failures go through `Values.fail`.

const SaveFile := preload("save_file.gd")
const Slot := preload("slot.gd")
const Values := preload("values.gd")

## The code of the failure for a file that is there, but cannot be opened.
const LOCKED := "locked"


## Whenever this is cut short, all of the old data or all of the new is there. The old may be at
## `aside`, to which it moves if that is given.
static func write_whole(path: String, data: PackedByteArray, aside := "") -> void:
	var staged := path + ".new"
	var file := FileAccess.open(staged, FileAccess.WRITE)
	var error := FileAccess.get_open_error()
	if file:
		file.store_buffer(data)
		file.close()
		# Godot does not say when a buffered write fails.
		error = OK if FileAccess.get_size(staged) == data.size() else ERR_FILE_CANT_WRITE
	if aside and not error:
		error = DirAccess.rename_absolute(path, aside)
	if not error:
		error = DirAccess.rename_absolute(staged, path)
	if error:
		DirAccess.remove_absolute(staged)
		Values.fail(error_string(error))


static func read_whole(path: String) -> PackedByteArray:
	var file := FileAccess.open(path, FileAccess.READ)
	if file:
		return file.get_buffer(mini(file.get_length(), SaveFile.MAX_BYTES + 1))
	if FileAccess.get_open_error() == ERR_FILE_NOT_FOUND:
		Values.fail("it is empty")
	else:
		Values.fail(error_string(FileAccess.get_open_error()), LOCKED)
	return []


## What is replaced becomes the backup. If it is damaged, it is set aside instead.
static func replace(path: String, data: PackedByteArray) -> void:
	var old := read_whole(path) if FileAccess.file_exists(path) else PackedByteArray()
	if Slot.error or old == data:
		return
	if old:
		write_whole(path, data, backup_of(path) if SaveFile.is_intact(old) else path + ".damaged")
	else:
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		write_whole(path, data)


static func backup_of(path: String) -> String:
	return path + ".bak"


## A kill between the two steps of `replace` leaves only the backup.
static func latest(path: String) -> String:
	return path if FileAccess.file_exists(path) else backup_of(path)
