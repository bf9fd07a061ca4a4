"""The game that test_journey.py writes."""

FIRST, LOGBOOK = "scenario/first.ks", "scenario/logbook.ks"
_NIGHTS = "".join(f"Night {n} was calm, says teh keeper's book.[p]\n" for n in range(1, 51))
SCRIPTS = {
    FIRST: """\
[chara_new name=hana jname=Hana storage=hana]
[eval exp="f.oil = 10 / 2"]
[bg storage=bg001 time=100]
[playbgm storage=morning]
[chara_show name=hana time=100]
[delay speed=0]
[call storage=logbook.ks]
[link target=*tower]Climb the tower[endlink][r]
[link target=*home]Go home[endlink]
[s]

*tower
[cm][bg storage=bg002 time=100]
The door is locked.[p]
[pick_lock door=tower jammed=*home]
*lamp
[eval exp="f.oil += 10"][eval exp="sf.lit = true"]
#hana
It burns, with [emb exp=f.oil] pints of oil.[p]
Somewhere out there a ship turns away from the rocks.[p]
[s]

*home
[cm]
#
You walk home in the dark.[p]
[s]
""",
    LOGBOOK: f"#hana\n{_NIGHTS}[return]\n",
}
COMMAND = """
[commands.pick_lock]
inputs = { door = "string" }
outcomes = ["opened", "jammed"]
"""
MISTAKES = [
    ("[playbgm", "[playbmg", "`[playbgm]`"),
    ("link target=*home", "link target=*hom", "`*home`"),
    ("=bg002", "=bg02", "`bg002`"),
    ("exp=f.oil", "exp=f.oyl", "`f.oil`"),
    ("[chara_show name", "[chara_show\u3000name", "ordinary space"),
]
"""What is right, what is typed, and what `check` suggests."""
JAPANESE = {
    "Hana": "ハナ",
    "Climb the tower": "塔に登る",
    "Go home": "家に帰る",
    "The door is locked.": "扉には鍵がかかっている。",
    "It burns, with {f.oil} pints of oil.": "油{f.oil}杯で、[ruby text=ひ]灯がともった。",
    "You walk home in the dark.": "暗い道を帰る。",
    "any other line": "日誌。",
}
GAME_SCRIPT = """\
extends Node

static var locks_picked := 0

func _enter_tree():
	get_tree().node_added.connect(func(node):
		if node.name == "Story": node.add_handlers.call_deferred(self))

func _pick_lock(_attrs):
	await get_tree().create_timer(0.2).timeout
	locks_picked += 1
	return "opened"

func listen(player, events):
	events.append([player.speech.locale, player.screen.voice.is_playing(), locks_picked])
	queue_free()

func read_the_logbook(player, _events):
	for night in 50:
		player.interpreter.advance()
	queue_free()

func unlocks(player, events):
	events.append(player.get_variable("sf.lit"))
	queue_free()
"""
