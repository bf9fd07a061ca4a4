## Carries the reader's language to a story: its text, its pictures and the menus.

const Assets := preload("../view/assets.gd")
const Lazy := preload("../runtime/lazy.gd")
const Session := preload("../runtime/session.gd")
const Words := preload("words.gd")


## The names of a story's languages, by locale. Its own is the first.
static func offered(session: Session) -> Dictionary:
	var languages: Variant = session.world.story.settings.get("languages") if session else null
	return languages if languages is Dictionary else {}


## The one of those that is showing, or "" if there are none.
static func shown(session: Session) -> String:
	var languages := offered(session)
	for code: String in Array(session.world.locales) + languages.keys() if languages else []:
		if code in languages:
			return code
	return ""


## With "", Godot's own locale decides. Return whether other pictures are to be shown now.
static func apply(session: Session, assets: Assets, code: String) -> bool:
	var before := assets.stand_ins
	if not offered(session):
		return false
	code = TranslationServer.standardize_locale(code) if code else TranslationServer.get_locale()
	session.set_locale(code)
	Words.own = _table(session, [shown(session)], "menus")
	assets.stand_ins = _table(session, session.world.locales, "assets")
	return assets.stand_ins != before


## A name, a title or a notice, as the reader is to see it.
static func phrase(session: Session, words: String) -> String:
	return session.stage.phrases.get(words, words) if session else words


static func _table(session: Session, codes: Array, name: String) -> Dictionary:
	var locales: RefCounted = Lazy.script("locales.gd").new(session.world.story, codes)
	return locales.call("table", name)
