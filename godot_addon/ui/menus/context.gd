## What each menu is built from.

const Playthrough := preload("../playthrough.gd")

const PAGES: Array[String] = ["save", "load", "backlog", "settings"]

var playthrough: Playthrough
## The node that a game knows, which the author's own scenes are given.
var player: Control
## Takes the name of an action, and perhaps its details.
var perform: Callable
## Takes the name of an action, and says whether it can be done now.
var allows: Callable
## The size of ordinary text, by which all else is measured.
var em := 24.0
var size := Vector2.ZERO
var title_picture: Texture2D


## Whether there is no room for a column of tabs beside the page.
func is_narrow() -> bool:
	return size.x < em * 38 or size.y < em * 25
