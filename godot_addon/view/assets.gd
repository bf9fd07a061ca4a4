## Loads a story's pictures, sounds and videos by content. One that fails is null, and is reported.

signal failed(message: String)

const Hush := preload("hush.gd")

## How many stay loaded while nothing shows them, and how many pixels those may have in all.
const KEPT := 24
const KEPT_PIXELS := 48_000_000
## Giving clear pixels their neighbours' colour stops fringes, but takes 80 ms for a million.
const _MOST_PIXELS_TO_FIX := 600_000

const _PICTURE_DECODERS := {
	"png": "load_png_from_buffer",
	"jpg": "load_jpg_from_buffer",
	"webp": "load_webp_from_buffer",
	"bmp": "load_bmp_from_buffer",
	"svg": "load_svg_from_buffer",
	"tga": "load_tga_from_buffer",
}
const _SOUND_FORMATS := ["ogg", "wav", "mp3"]
## The byte 0x80 and the word `theora`, in hexadecimal.
const _THEORA := "807468656f7261"
const _VIDEO_HEAD_BYTES := 512

## The files that the reader's language has in place of others.
var stand_ins := {}

var _folder: String
var _recent := {}
var _broken := {}


func _init(folder: String) -> void:
	_folder = folder


func picture(path: String) -> Texture2D:
	return _fetch(path, _PICTURE_DECODERS.keys(), _decode_picture) as Texture2D


## A stream of the caller's own, as looping is a property of the stream.
func sound(path: String, loops: bool) -> AudioStream:
	var shared := _fetch(path, _SOUND_FORMATS, _decode_sound) as AudioStream
	var stream: AudioStream = shared.duplicate() if shared else null
	if stream is AudioStreamWAV:
		var wave: AudioStreamWAV = stream
		wave.loop_mode = AudioStreamWAV.LOOP_FORWARD if loops else AudioStreamWAV.LOOP_DISABLED
		wave.loop_end = maxi(int(wave.get_length() * wave.mix_rate) - 1, 0)
	elif stream:
		stream.set("loop", loops)
	return stream


## Null unless the file is Ogg Theora, as Godot's decoder logs errors for anything else.
func video(path: String) -> VideoStream:
	return _fetch(path, ["ogv"], _open_video) as VideoStream


func _fetch(path: String, formats: Array, decode: Callable) -> Resource:
	path = stand_ins.get(path, path)
	if not path or path == "none" or path in _broken:
		return null
	var resource: Resource = _recent.get(path)
	if not resource:
		# Godot's decoders log what they cannot read as errors, and offer no way to ask first.
		resource = Hush.during(_read.bind(path, formats, decode))
	_recent.erase(path)
	if not resource:
		_broken[path] = true
		failed.emit("%s is missing, damaged, or in a format that Godot cannot load" % path)
		return null
	_recent[path] = resource
	while _recent.size() > KEPT or (_recent.size() > 1 and _kept_pixels() > KEPT_PIXELS):
		_recent.erase(_recent.keys()[0])
	return resource


func _kept_pixels() -> int:
	var pixels := 0
	for resource: Resource in _recent.values():
		var texture := resource as Texture2D
		pixels += texture.get_width() * texture.get_height() if texture else 0
	return pixels


func _read(path: String, formats: Array, decode: Callable) -> Resource:
	if ".." in path.replace("\\", "/").split("/"):
		return null  # A save may name any path.
	var file := _folder.path_join(path)
	var resource: Resource = null
	if not FileAccess.file_exists(file) and FileAccess.file_exists(file + ".png"):
		file += ".png"  # The export has converted it.
	if FileAccess.file_exists(file):
		var named := file.get_extension().to_lower().replace("jpeg", "jpg")
		for format: String in ([named] if named in formats else []) + formats:
			resource = resource if resource else decode.call(file, format)
	elif ResourceLoader.exists(file):
		resource = load(file)  # A pack holds only the imported form of what its owner imports.
	return resource


static func _decode_picture(file: String, format: String) -> Texture2D:
	var bytes := FileAccess.get_file_as_bytes(file)
	var image := Image.new()
	if image.call(_PICTURE_DECODERS[format], bytes) != OK or image.is_empty():
		return null
	if image.get_width() * image.get_height() <= _MOST_PIXELS_TO_FIX:
		image.fix_alpha_edges()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


static func _decode_sound(file: String, format: String) -> AudioStream:
	var bytes := FileAccess.get_file_as_bytes(file)
	var stream: AudioStream
	match format:
		"ogg":
			stream = AudioStreamOggVorbis.load_from_buffer(bytes)
		"wav":
			stream = AudioStreamWAV.load_from_buffer(bytes)
		"mp3":
			stream = AudioStreamMP3.load_from_buffer(bytes)
	return stream if stream and stream.get_length() > 0 else null


static func _open_video(file: String, _format: String) -> VideoStream:
	var opened := FileAccess.open(file, FileAccess.READ)
	var head := opened.get_buffer(_VIDEO_HEAD_BYTES).hex_encode() if opened else ""
	if not head.begins_with("OggS".to_ascii_buffer().hex_encode()) or _THEORA not in head:
		return null
	var stream := VideoStreamTheora.new()
	stream.file = file
	var trial := VideoStreamPlayer.new()
	trial.stream = stream
	var length := trial.get_stream_length()
	trial.free()
	return stream if length > 0 else null
