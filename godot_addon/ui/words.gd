## Every word that the menus say comes through here.

## The context of these strings in a Godot translation.
const CONTEXT := "kagpy"

## The translations of the story that last took a language. They come before Godot's.
static var own := {}


## `values` fill the `{names}` of the text, once: a value is never searched for names itself.
static func of(text: String, values := {}) -> String:
	var pieces := str(own.get(text, TranslationServer.translate(text, CONTEXT))).split("{")
	var said := pieces[0]
	for piece in pieces.slice(1):
		var name := piece.get_slice("}", 0)
		said += (
			str(values[name]) + piece.substr(name.length() + 1) if name in values else "{" + piece
		)
	return said
