## Sets one page of a window's runs. Each glyph has its place before any is typed, so none moves.
##
## Text goes straight to the text server and is never read as markup. A `graph` counts as one
## character. The page runs from character `first` up to `end`.

const Attrs := preload("attrs.gd")
const Fonts := preload("fonts.gd")
const Kit := preload("kit.gd")

## More than any page holds, so that a huge text is not shaped whole for each of its pages.
const _MOST_CHARACTERS := 6000
const _ASCENT := 0.88
const _GAP := -1
const _BREAKS := (
	TextServer.BREAK_MANDATORY | TextServer.BREAK_WORD_BOUND | TextServer.BREAK_ADAPTIVE
)


class Glyph:
	var run: Dictionary
	var character: int
	## From the pen to the next glyph, and from the line's top to its bottom.
	var cell: Rect2
	var origin: Vector2
	var font: RID
	var size: int
	var index: int
	var picture: Texture2D


var glyphs: Array[Glyph] = []
var end: int
## Where the next character would go: the line's top is `position.y`, and its height `size.y`.
var cursor := Rect2()
var is_full := false

var _kit: Kit
var _room: Vector2
var _server := TextServerManager.get_primary_interface()
var _indent := 0.0
var _is_indented := false
var _paragraph: TextParagraph
## For each character of the open paragraph, its run.
var _owners: Array[Dictionary] = []
## How many of those are not text, but the gap before the cursor.
var _lead := 0


func _init(kit: Kit, runs: Array, first: int, room: Vector2) -> void:
	_kit = kit
	_room = room
	end = first
	var start := 0
	for run: Dictionary in runs:
		var length := length_of(run)
		if start + length > first or start == first:
			_add(run, maxi(first - start, 0))
		start += length
		if is_full or start - first > _MOST_CHARACTERS:
			break
	_close()


static func length_of(run: Dictionary) -> int:
	return 1 if "graph" in run else Attrs.text(run, "text").length()


## A rectangle for each line of a link's caption.
func link_rects(id: int) -> Array[Rect2]:
	var rects: Array[Rect2] = []
	for glyph in glyphs:
		if glyph.run.get("link") == id:
			if rects and rects[-1].position.y == glyph.cell.position.y:
				rects[-1] = rects[-1].merge(glyph.cell)
			else:
				rects.append(glyph.cell)
	return rects


func _add(run: Dictionary, skipped: int) -> void:
	var style: Dictionary = run["style"]
	if Attrs.flag(style, "indent") != _is_indented:
		_close()
		_is_indented = not _is_indented
		_indent = cursor.position.x if _is_indented and cursor.position.x < _room.x * 0.9 else 0.0
	if "at" in run:
		_close()
		cursor = Rect2(Attrs.point(run["at"], "x", "y", cursor.position), Vector2.ZERO)
	elif "graph" in run:
		var picture := _kit.picture(run["graph"])
		_open(style).add_object(_owners.size(), picture.get_size() if picture else Vector2.ZERO)
		_owners.append(run)
	var lines := Attrs.text(run, "text").substr(skipped, _MOST_CHARACTERS).split("\n")
	for number in lines.size():
		if number:
			_close()
			end += int(not is_full)
			_new_line(_line_height(style))
		if lines[number] and not is_full:
			var language := _kit.fonts.language(lines[number])
			_open(style).add_string(
				lines[number], _kit.fonts.font(style), Fonts.size(style), language
			)
			for _character in lines[number].length():
				_owners.append(run)


func _open(style: Dictionary) -> TextParagraph:
	if not _paragraph:
		_paragraph = TextParagraph.new()
		_paragraph.break_flags = _BREAKS
		_paragraph.width = maxf(_room.x - _indent, 1) if style.get("autoreturn", true) else -1.0
		_lead = int(cursor.position.x > _indent and _alignment(style) == 0)
		if _lead:
			_paragraph.add_object(_GAP, Vector2(cursor.position.x - _indent, 1))
			_owners.append({"style": style})
	return _paragraph


func _close() -> void:
	var start := end - _lead
	for line in _paragraph.get_line_count() if _paragraph else 0:
		if line and not is_full:
			_new_line(0)
		if not is_full:
			_set_line(line, start)
	_paragraph = null
	_owners = []
	_lead = 0


func _new_line(empty_height: float) -> void:
	if not is_full:
		var height := cursor.size.y if cursor.size.y > 0 else empty_height
		cursor = Rect2(_indent, cursor.position.y + height, 0, 0)


func _set_line(line: int, start: int) -> void:
	var span := _paragraph.get_line_range(line)
	var style: Dictionary = _owners[span.x]["style"]
	var spacing := Attrs.number(style, "linespacing")
	var height := cursor.size.y
	for owner: Dictionary in _owners.slice(span.x, span.y):
		var picture := _kit.picture(owner["graph"]) if "graph" in owner else null
		height = maxf(height, picture.get_height() + spacing if picture else 0.0)
		height = maxf(height, _line_height(owner["style"]))
	if glyphs and cursor.position.y + height - spacing > _room.y:
		is_full = true
		cursor = Rect2(glyphs[-1].cell.end.x, glyphs[-1].cell.position.y, 0, glyphs[-1].cell.size.y)
		return
	var slack := maxf(_room.x - _indent - _paragraph.get_line_width(line), 0)
	var baseline := cursor.position.y + spacing / 2 + (height - spacing) * _ASCENT
	cursor = Rect2(_indent + slack * _alignment(style), cursor.position.y, 0, height)
	for shaped in _server.shaped_text_get_glyphs(_paragraph.get_line_rid(line)):
		var advance: float = shaped["advance"] * shaped["repeat"]
		var is_break: bool = shaped["flags"] & TextServer.GRAPHEME_IS_VIRTUAL and not advance
		if not is_break and shaped["start"] >= _lead and shaped["start"] < _owners.size():
			_place(shaped, start, advance, baseline)
		cursor.position.x += advance
	end = start + span.y


func _place(shaped: Dictionary, start: int, advance: float, baseline: float) -> void:
	var glyph := Glyph.new()
	glyph.run = _owners[shaped["start"]]
	glyph.character = start + shaped["start"]
	glyph.cell = Rect2(cursor.position, Vector2(advance, cursor.size.y))
	glyph.origin = Vector2(cursor.position.x, roundf(baseline)) + shaped["offset"]
	glyph.font = shaped["font_rid"]
	glyph.size = shaped["font_size"]
	glyph.index = shaped["index"]
	glyph.picture = _kit.picture(glyph.run["graph"]) if "graph" in glyph.run else null
	glyphs.append(glyph)


static func _line_height(style: Dictionary) -> float:
	var size := Attrs.number(style, "linesize")
	return maxf(
		(size if size > 0 else float(Fonts.size(style))) + Attrs.number(style, "linespacing"), 1
	)


## The share of a line's spare width that goes before it.
static func _alignment(style: Dictionary) -> float:
	return {"center": 0.5, "right": 1.0, "bottom": 1.0}.get(Attrs.text(style, "align"), 0.0)
