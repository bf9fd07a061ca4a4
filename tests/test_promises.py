"""What an author may count on, where it takes the whole exported game to show it.

| Promise                               | Its tests                                         |
|---------------------------------------|---------------------------------------------------|
| Old saves load after a patch          | test_journey.py, ids/test_edits.py                |
| A load equals the unbroken run        | saves/test_every_stop.py, godot/test_effects.py   |
| Rollback                              | here                                              |
| A pack reaches each ending            | test_journey.py, godot/test_shipping.py           |
| Markup and numbers show as typed      | here, godot/test_pixels.py                        |
| Japanese and Chinese are set right    | godot/test_{typesetting,fonts,backlog}.py         |
| Translations and clips outlive edits  | translation/test_edits.py, voice/test_edits.py    |
| Skip and auto                         | here, godot/test_menus.py                         |
| Any one input device is enough        | godot/test_devices.py                             |
| Speech, large text and reduced motion | godot/test_{looks,menus,effects}.py               |
| Long scripts                          | here                                              |
| A port's tags are all accounted for   | test_manual.py (porting.md), compiler/            |
"""

import pytest

from kagpy import compile_project
from tests.author import edit, kagpy
from tests.compiler.projects import play
from tests.godot.projects import build, captions, drive, run, write_files

pytestmark = pytest.mark.usefixtures("godot")
TYPED = ["wait", 2]
ROLLS = "[eval exp='f.sum += intrandom(1, 6)']Roll {}: [emb exp=f.sum].[p]\n"
DICE = {
    "first.ks": "[eval exp='f.sum = 0']"
    + "".join(map(ROLLS.format, range(60)))
    + "[link storage=more.ks]More[endlink][s]",
    "more.ks": "[cm][reward]" + "".join(map(ROLLS.format, range(60, 120))) + "[quake time=300][wq]"
    "[link storage=first.ks]Again[endlink][s]",
    "kagpy.toml": 'language = "en"\n[commands.reward]\nrollback = "once"\n',
}
DICE_GAME = """\
extends RefCounted

static var rewards := 0
static var game: RefCounted

func _reward(_attrs):
	rewards += 1

func read_to(player, words):
	game = self
	player.add_handlers(self)
	var session = player.interpreter
	while not session.stage.text().begins_with(words):
		if session.state == session.State.MESSAGE_WAIT:
			session.advance()
		elif session.state == session.State.CHOICE_WAIT:
			session.choose(0)
		else:
			await player.get_tree().process_frame

func to_roll_10(player, _events):
	await read_to(player, "Roll 10:")

func to_roll_109(player, events):
	await read_to(player, "Roll 109:")
	events.append(rewards)

func in_french(player, _events):
	player.settings.change("language", "fr")

func in_english(player, _events):
	player.settings.change("language", "en")

func fidget(player, events):
	game = self
	player.add_handlers(self)
	player.settings.change("skip_unread", true)
	seed(1)
	for frame in 3000:
		await player.get_tree().process_frame
		if player.get_frame()["choices"]:
			events.append(player.get_variable("f.sum"))
			if events.size() == 2:
				events.append(rewards)
				return
			player.choose(0)
		elif randf() < 0.3:
			player.perform(["skip", "skip", "auto"].pick_random())
"""
SEEDED = ["boot", {"random_seed": 7, "title_screen": 2}]


@pytest.fixture(scope="module")
def dice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dice")
    write_files(folder / "source", DICE)
    kagpy("translate", "extract", folder / "source", "--locale", "fr")
    line = 'msgid "Roll 10: {f.sum}."\nmsgstr '
    edit(folder / "source/locale/fr.po", line + '""', line + '"{f.sum} au jet 10."')
    kagpy("export", folder / "source", "-o", folder / "game")
    write_files(folder / "game", {"game.gd": DICE_GAME})
    return folder / "game"


def test_rollback_crosses_100_lines_a_choice_a_file_and_a_language_and_rewards_once(dice):
    _, before, first, _, _, back, _, again = drive(
        dice, SEEDED, run("to_roll_10"), run("to_roll_109"), run("in_french"),
        ["call", "rollback", [100]], TYPED, run("in_english"), run("to_roll_109"),
    )  # fmt: skip
    assert (back["text"], back["vars"]) == (f"{before['vars']['sum']} au jet 10.", before["vars"])
    assert again["vars"] == first["vars"] != before["vars"]
    assert again["events"] == [1, 1]


def test_toggling_skip_and_auto_at_random_stops_at_choices_in_the_state_of_reading(dice):
    _, sight = drive(dice, SEEDED, run("fidget"))
    source = compile_project(dice.with_name("source"))
    sums = [play(source, seed=7, choose=picks)[-1]["vars"]["f.sum"] for picks in ((), (1,))]
    assert sight["events"] == [*sums, 1]


def test_markup_and_numbers_show_as_typed_in_the_window_the_choices_and_the_backlog(tmp_path):
    written = '[emb exp=f.name] has [emb exp="10 / 2"] [[b]coins, "100%" {0} \'é\' 🎣'
    shown = "[b]A has 5 [b]coins, \"100%\" {0} 'é' 🎣"
    script = f"[edit name=f.name][l][commit][cm]\n#&f.name\n{written}[p]\n*a\n"
    build(tmp_path, f"{script}[link target=*a]{written}[endlink][s]")
    *_, line, _, choice, _, _, backlog = drive(
        tmp_path / "game", TYPED, ["write", "[b]A"], ["key", "Enter"], TYPED, "click", TYPED,
        ["pick", 0], TYPED, ["key", "L"],
    )  # fmt: skip
    assert (line["text"], choice["text"]) == (shown, shown)
    assert "[b]A" in line["labels"] and shown in captions(choice)
    assert sum(shown in label for label in backlog["labels"]) >= 2


def test_memory_and_saves_stay_bounded_through_50_000_lines(tmp_path):
    build(tmp_path, "".join(f"Line {number}.[p]\n" for number in range(50_001)))
    game = """\
extends RefCounted

func skim(player, events):
	var session = player.interpreter.get_script().new(player.interpreter.world.story, 1)
	session.start()
	for part in 5:
		for line in 10_000:
			session.advance()
		events.append([session.stage.text(), OS.get_static_memory_usage(), session.save().size()])
"""
    write_files(tmp_path / "game", {"game.gd": game})
    (sight,) = drive(tmp_path / "game", run("skim"))
    (_, memory, save), *_, (text, last_memory, last_save) = sight["events"]
    assert text == "Line 50000."
    # All that grows is the marks of what has been read.
    assert last_memory - memory < 40_000 * 32 and last_save - save < 32
