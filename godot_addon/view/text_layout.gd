## Sets one page of a window's runs. Each glyph has its place before any is typed, so none moves.
##
## Text goes straight to the text server and is never read as markup. A `graph` counts as one
## character. The page runs from character `first` up to `end`. Inside, `x` is along a line and `y`
## across the lines, also in vertical text; what is public is as on the screen.

const Attrs := preload("attrs.gd")
const Glyph := preload("glyph.gd")
const Ink := preload("ink.gd")
const Kit := preload("kit.gd")
const Ruby := preload("ruby.gd")

## More than any page holds, so that a huge text is not shaped whole for each of its pages.
const _MOST_CHARACTERS := 6000
const _GAP := -1
const _BREAKS := (
	TextServer.BREAK_MANDATORY | TextServer.BREAK_WORD_BOUND | TextServer.BREAK_ADAPTIVE
)
## What may not begin a line.
const _CLOSERS := r"^[\p{Pe}\p{Pf}\p{Po}ーっゃゅょッャュョ]{1,3}"

var glyphs: Array[Glyph] = []
## The glyphs again, with their readings, as an array for each stretch of a line.
var lines: Array[Array] = []
var end: int
var is_full := false
## Whether it is full only because a translation turns the page here.
var is_turned := false
## Where the next character would go: a rectangle of no length, across the line.
var cursor: Rect2:
	get:
		return _on_screen(_pen)

var _kit: Kit
var _is_in_window: bool
var _is_vertical: bool
var _room: Vector2
var _server := TextServerManager.get_primary_interface()
var _first: int
## How many characters the runs so far have.
var _count := 0
var _pen := Rect2()
var _last_pen := Rect2()
var _indent := 0.0
var _is_indented := false
var _paragraph: TextParagraph
## For each character of the open paragraph, its run, its ink and perhaps its reading.
var _owners: Array[Array] = []
## How many of those are not text, but the gap before the pen.
var _lead := 0


func _init(kit: Kit, first: int, room: Vector2, is_in_window: bool, is_vertical: bool) -> void:
	_kit = kit
	_first = first
	end = first
	_room = Vector2(room.y, room.x) if is_vertical else room
	_is_in_window = is_in_window
	_is_vertical = is_vertical


static func length_of(run: Dictionary) -> int:
	return 1 if "graph" in run else Attrs.text(run, "text").length()


## Set more runs after those that are there, which stay as they are.
func extend(runs: Array) -> void:
	for run: Dictionary in runs:
		if is_full or _count - _first > _MOST_CHARACTERS:
			break
		var length := length_of(run)
		if _count + length > _first or _count == _first:
			_add(run, maxi(_first - _count, 0))
		_count += length
	_close()


## Whether more text would shift the last line, as it is centred or set to the right.
func is_floating() -> bool:
	return _pen.size.y > 0 and glyphs and glyphs[-1].ink.alignment > 0


## A rectangle for each line of a link's caption.
func link_rects(id: int) -> Array[Rect2]:
	var rects: Array[Rect2] = []
	var across := Vector2.AXIS_X if _is_vertical else Vector2.AXIS_Y
	for glyph in glyphs:
		if glyph.run.get("link") == id:
			if rects and rects[-1].end[across] == glyph.cell.end[across]:
				rects[-1] = rects[-1].merge(glyph.cell)
			else:
				rects.append(glyph.cell)
	return rects


func _add(run: Dictionary, skipped: int) -> void:
	var ink := Ink.new(_kit, run, _is_in_window)
	if Attrs.flag(run["style"], "indent") != _is_indented:
		_close()
		_is_indented = not _is_indented
		_indent = _pen.position.x if _is_indented and _pen.position.x < _room.x * 0.9 else 0.0
	if "at" in run:
		_close()
		_locate(run["at"])
	elif "graph" in run:
		var picture := _kit.picture(run["graph"])
		_open(run, ink).add_object(_owners.size(), picture.get_size() if picture else Vector2.ZERO)
		_owners.append([run, ink, null])
	var texts := Attrs.text(run, "text").substr(skipped, _MOST_CHARACTERS).split("\n")
	for number in texts.size():
		if number:
			_close()
			end += int(not is_full)
			if "page" in run and glyphs and _is_in_window and _kit.pages_text and not is_full:
				is_full = true
				is_turned = true
			_new_line(ink.height)
		if "ruby" in run:
			_write(texts[number], run, ink, Ruby.new(_kit, run, ink, _is_vertical, skipped))
		else:
			_write(_hang(texts[number], run, ink), run, ink)


func _locate(at: Dictionary) -> void:
	var old := _pen.position
	if _is_vertical:
		old = Vector2(_room.y - old.y, old.x)
	var place := Attrs.point(at, "x", "y", old)
	_pen = Rect2(Vector2(place.y, _room.y - place.x) if _is_vertical else place, Vector2.ZERO)


## Punctuation that follows text already set may pass the margin, as that text cannot move down.
## Return the rest of the text.
func _hang(text: String, run: Dictionary, ink: Ink) -> String:
	var follows := not _paragraph and _pen.size.y > 0 and _pen.position.x <= _room.x
	var found := RegEx.create_from_string(_CLOSERS).search(text) if follows else null
	if not found:
		return text
	_open(run, ink).width = -1
	_write(found.get_string(), run, ink)
	_close()
	return text.substr(found.get_end())


func _write(text: String, run: Dictionary, ink: Ink, ruby: Ruby = null) -> void:
	if text and not is_full:
		var font := ruby.base_font() if ruby else ink.font
		_open(run, ink).add_string(text, font, ink.size, _kit.fonts.language(text))
		var owners: Array[Array] = []
		owners.resize(text.length())
		owners.fill([run, ink, ruby])
		_owners.append_array(owners)


func _open(run: Dictionary, ink: Ink) -> TextParagraph:
	if not _paragraph:
		var style: Dictionary = run["style"]
		_paragraph = TextParagraph.new()
		_paragraph.orientation = int(_is_vertical) as TextServer.Orientation
		_paragraph.break_flags = _BREAKS
		_paragraph.width = maxf(_room.x - _indent, 1) if style.get("autoreturn", true) else -1.0
		_lead = int(_pen.position.x > _indent and ink.alignment == 0)
		if _lead:
			var gap := _pen.position.x - _indent
			_paragraph.add_object(_GAP, Vector2(1, gap) if _is_vertical else Vector2(gap, 1))
			_owners.append([{}, ink, null])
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
		_pen = Rect2(
			_indent, _pen.position.y + (_pen.size.y if _pen.size.y else empty_height), 0, 0
		)


## A line is as high as the highest thing in it. One with ruby moves down to clear the line above.
func _fit_line(span: Vector2i) -> void:
	var is_fresh := _pen.size.y == 0 and _pen.position.y > 0
	var headroom := 0.0
	var last := []
	for owner: Array in _owners.slice(span.x, span.y):
		if not is_same(owner, last):
			last = owner
			var run: Dictionary = owner[0]
			var ink: Ink = owner[1]
			var picture := _kit.picture(run["graph"]) if "graph" in run else null
			_pen.size.y = maxf(_pen.size.y, picture.get_height() + ink.spacing if picture else 0.0)
			_pen.size.y = maxf(_pen.size.y, ink.height)
			headroom = maxf(headroom, ink.ruby_size + 2 - ink.spacing if "ruby" in run else 0.0)
	_pen.position.y += headroom if is_fresh else 0.0


func _set_line(line: int, start: int) -> void:
	var span := _paragraph.get_line_range(line)
	var ink: Ink = _owners[span.x][1]
	_fit_line(span)
	if glyphs and _is_in_window and _kit.pages_text and _pen.end.y - ink.spacing > _room.y:
		is_full = true
		_pen = _last_pen
		return
	var shaped_line := _paragraph.get_line_rid(line)
	var slack := maxf(_room.x - _indent - _server.shaped_text_get_width(shaped_line), 0)
	var depth := 0.5 if _is_vertical else Ink.ASCENT
	var baseline := _pen.position.y + ink.spacing / 2 + (_pen.size.y - ink.spacing) * depth
	_pen.position.x = _indent + slack * ink.alignment
	lines.append([])
	for shaped in _glyphs_of(shaped_line):
		var advance: float = shaped["advance"] * shaped["repeat"]
		var is_break: bool = shaped["flags"] & TextServer.GRAPHEME_IS_VIRTUAL and not advance
		if not is_break and shaped["start"] >= _lead and shaped["start"] < _owners.size():
			advance = _place(shaped, start, advance, roundf(baseline))
		_pen.position.x += advance
	end = start + span.y
	_last_pen = _pen


## Godot pushes a line's first glyph clear of the left margin, even when the line is a column.
func _glyphs_of(shaped_line: RID) -> Array[Dictionary]:
	var all := _server.shaped_text_get_glyphs(shaped_line)
	if _is_vertical and all and all[0]["font_rid"] and all[0]["offset"].x == 0:
		var first := all[0]
		var box := _server.font_get_glyph_advance(
			first["font_rid"], first["font_size"], first["index"]
		)
		first["offset"].x = -box.x / 2
		first["advance"] -= box.x / 2
	return all


## Return how far the pen moves.
func _place(shaped: Dictionary, start: int, advance: float, baseline: float) -> float:
	var run: Dictionary = _owners[shaped["start"]][0]
	var ink: Ink = _owners[shaped["start"]][1]
	var ruby: Ruby = _owners[shaped["start"]][2]
	var pen := Vector2(_pen.position.x, baseline)
	var made: Array[Glyph] = []
	if ruby and advance:
		var characters: int = shaped["end"] - shaped["start"]
		advance = ruby.widened(advance, characters)
		made = ruby.take_glyphs(_point_on_screen(pen), advance, characters)
		pen.x += ruby.spread / 2.0
	var glyph := Glyph.new(shaped, _point_on_screen(pen))
	glyph.cell = _on_screen(Rect2(_pen.position, Vector2(advance, _pen.size.y)))
	glyph.picture = _kit.picture(run["graph"]) if "graph" in run else null
	glyphs.append(glyph)
	made.append(glyph)
	for each in made:
		each.run = run
		each.ink = ink
		each.character = start + shaped["start"]
	lines[-1].append_array(made)
	return advance


func _point_on_screen(point: Vector2) -> Vector2:
	return Vector2(_room.y - point.y, point.x) if _is_vertical else point


func _on_screen(rect: Rect2) -> Rect2:
	if not _is_vertical:
		return rect
	return Rect2(_room.y - rect.end.y, rect.position.x, rect.size.y, rect.size.x)
