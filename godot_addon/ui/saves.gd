extends "../runtime/slots.gd"
## The save slots, with a picture for each.

const Hush := preload("../view/hush.gd")

const COUNT := 100
const _PICTURE_WIDTH := 384
## A story's own title screen is a choice too, and must not replace the autosave.
const _LINES_OF_A_TITLE := 10

## The slots that have been saved, and wait for `keep_picture`.
var unpictured := []

var _lines_to_pass := 0


func _init(session: Session, folder: String) -> void:
	super(session, folder, COUNT)
	if session.world.story.settings.get("own_title"):
		_lines_to_pass = _LINES_OF_A_TITLE
		session.backlog.on_entry.connect(_count_line)


func save_game(slot: Variant) -> bool:
	if is_same(slot, AUTO_SLOT) and _lines_to_pass > 0:
		return false
	var is_saved := super(slot)
	if is_saved:
		_drop_picture(slot)
		unpictured.erase(slot)
		unpictured.append(slot)
	return is_saved


func load_game(slot: Variant, backup := false) -> bool:
	var is_loaded := super(slot, backup)
	if is_loaded:
		_lines_to_pass = 0
	return is_loaded


func delete_save(slot: Variant) -> bool:
	var is_deleted := super(slot)
	if is_deleted:
		_drop_picture(slot)
	return is_deleted


## What is known of every slot, the autosave first.
func with_autosave() -> Array[Dictionary]:
	var infos := get_all_save_info()
	infos.push_front(get_save_info(AUTO_SLOT))
	return infos


## The slot that was saved last, or null. Of two in one second, a reader's own save wins.
func newest() -> Variant:
	var found := {"slot": null, "save_time": -1}
	for info: Dictionary in with_autosave():
		if info.get("save_time", -2) >= found["save_time"]:
			found = info
	return found["slot"]


## With no picture, as when there is no screen, the slots go without.
func keep_picture(image: Image) -> void:
	if image:
		var small: Image = image.duplicate()
		var height := maxi(int(float(_PICTURE_WIDTH) * image.get_height() / image.get_width()), 1)
		small.resize(_PICTURE_WIDTH, height, Image.INTERPOLATE_TRILINEAR)
		for slot: Variant in unpictured:
			Disk.write_whole(_picture_path(slot), small.save_jpg_to_buffer(0.85))
		Values.take_message()  # A save is as good without its picture.
	unpictured = []


func picture(slot: Variant) -> Texture2D:
	if not FileAccess.file_exists(_picture_path(slot)):
		return null
	var image := Image.new()
	var bytes := FileAccess.get_file_as_bytes(_picture_path(slot))
	var error: Error = Hush.during(image.load_jpg_from_buffer.bind(bytes))  # It may be damaged.
	return ImageTexture.create_from_image(image) if error == OK else null


func _count_line(entry: Dictionary) -> void:
	_lines_to_pass -= int(entry["kind"] == "dialogue")


func _drop_picture(slot: Variant) -> void:
	if FileAccess.file_exists(_picture_path(slot)):
		DirAccess.remove_absolute(_picture_path(slot))


func _picture_path(slot: Variant) -> String:
	return _folder.path_join("slot-%s.jpg" % [named(slot)])
