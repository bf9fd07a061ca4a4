## One glyph or inline picture, in its place on a page.

const Ink := preload("ink.gd")

var run: Dictionary
var ink: Ink
## The number of its character in the window's text. A reading has its base's.
var character: int
## From the pen to the next glyph, across the whole line. A reading has none.
var cell: Rect2
var origin: Vector2
var font: RID
var size: int
var index: int
var picture: Texture2D


## `shaped` is as the text server gives it, and `pen` is on the baseline.
func _init(shaped: Dictionary, pen: Vector2) -> void:
	origin = pen + shaped["offset"]
	font = shaped["font_rid"]
	size = shaped["font_size"]
	index = shaped["index"]
