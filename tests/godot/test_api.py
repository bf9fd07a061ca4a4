"""What the player offers to a game."""

import pytest

from tests.godot.projects import build, captions, drive, run

GIVE = """[commands.give]
inputs = { item = "string" }
outcomes = ["done", "declined"]
"""
SCRIPT = "[nowait]Hello[p][give item=key declined=*no]Taken[p][s]\n*no\nDeclined[p]"
GAME = """extends RefCounted

class Bank extends Node:
	signal paid
	var events: Array
	var answers := ["maybe", "done"]
	func _give(attrs):
		events.append("asked")
		if attrs["item"] == "later":
			await paid
			return "declined"
		return answers.pop_front()

func bank(player, events):
	var bank := Bank.new()
	bank.name = "Bank"
	bank.events = events
	player.add_child(bank)
	player.add_handlers(bank)
	player.cancelled.connect(events.append.bind("cancelled"))

func pay(player, events):
	player.get_node("Bank").paid.emit()

func log_entries(player, events):
	player.entry_added.connect(func(entry): events.append(entry["text"]))

func twin(player, events):
	var other = load("res://story/story.tscn").instantiate()
	other.autoplay = false
	player.add_sibling(other)
	other.set_variable("f.name", "Other")
	other.start("first.ks*shop")
	events.append([other.shown_text(), other.get_variables(), player.get_variables()])
"""
EMBEDDED = ["boot", {"standalone": False}]


@pytest.fixture
def host(godot, tmp_path):
    """Play inside a game whose script is GAME."""

    def host(script, *steps, boot=EMBEDDED, settings=GIVE):
        build(tmp_path, script, settings)
        (tmp_path / "game/game.gd").write_text(GAME)
        return drive(tmp_path / "game", boot, *steps)

    return host


def test_a_failed_command_takes_no_outcome_and_may_be_retried(host):
    *_, failed, retried = host(SCRIPT, run("bank"), "click", ["press", "Retry"])
    assert (failed["events"], captions(failed)) == (["asked", "bad-answer"], ["Retry", "Cancel"])
    assert (retried["events"][2:], retried["text"]) == (["asked"], "Taken")


def test_cancelling_a_failed_command_stops_the_story(host):
    steps = [run("bank"), "click", ["call", "fail", ["no network"]], ["press", "Cancel"]]
    *_, failed, cancelled, late = host(SCRIPT.replace("key", "later"), *steps, run("pay"))
    assert failed["labels"] == ["Something went wrong in give: no network"]
    assert cancelled["events"] == late["events"] == ["asked", "cancelled", "finished"]
    assert late["text"] == ""


def test_a_handler_may_await_and_rollback_never_asks_it_twice(host):
    steps = [run("bank"), "click", "click", run("pay"), ["call", "rollback"], "click"]
    script, settings = SCRIPT.replace("key", "later"), GIVE + 'rollback = "once"'
    *_, waiting, paid, undone, redone = host(script, *steps, settings=settings)
    texts = [sight["text"] for sight in (waiting, paid, undone, redone)]
    assert (texts, redone["events"]) == (["", "Declined", "Hello", "Declined"], ["asked"])


def test_a_game_saves_loads_and_hears_each_line(host, tmp_path):
    boot = ["boot", {"standalone": False, "save_folder": str(tmp_path / "saves")}]
    save, load = ["call", "save_game", ["inn"]], ["call", "load_game", ["inn"]]
    miss = ["call", "load_game", ["cave"]]
    steps = [run("log_entries"), save, "click", miss, load]
    *_, missed, loaded = host("[nowait]One[p]Two[p]", *steps, boot=boot)
    assert (missed["events"], missed["text"]) == (["Two", "bad-save"], "Two")
    assert loaded["text"] == "One"


def test_inside_a_game_the_shortcuts_are_the_games_and_players_are_apart(host):
    script = '[nowait]Top[p][s]\n*shop\n[nowait]Hello, [emb exp="f.name"][p]'
    *_, last = host(script, ["key", "Escape"], ["key", "H"], run("twin"))
    assert (last["text"], last["mark"], last["buttons"]) == ("Top", "page", [])
    assert last["events"] == [["Hello, Other", {"f.name": "Other"}, {}]]


def test_a_command_that_nobody_answers_is_put_to_the_reader(play):
    asked, answered = play(SCRIPT, "click", ["pick", 1], settings=GIVE)
    assert asked["labels"] == ["give  item=key"]
    assert [button["text"] for button in asked["buttons"]] == ["done", "declined"]
    assert (answered["text"], answered["buttons"]) == ("Declined", [])


def test_a_handler_answers_a_command(play):
    _, answered = play(SCRIPT, "handle", "click", settings=GIVE)
    assert (answered["events"], answered["text"]) == (["gave key"], "Declined")


def test_a_handler_may_stop_the_story(play):
    _, stopped = play(SCRIPT.replace("key", "notice"), "handle", "click", settings=GIVE)
    assert (stopped["events"], stopped["text"]) == (["gave notice"], "")


def test_a_listener_is_asked_once_and_a_wrong_answer_leaves_it_pending(play):
    answers = [["call", "resolve", [outcome]] for outcome in ("maybe", "done")]
    _, asked, wrong, right = play(SCRIPT, "listen", "click", *answers, settings=GIVE)
    assert (asked["events"], asked["buttons"]) == ([["give", {"item": "key"}]], [])
    assert (wrong["events"][1:], wrong["text"]) == (["bad-answer"], "")
    assert right["text"] == "Taken"


def test_a_game_sets_variables_and_plays_from_a_label(play):
    script = '[nowait]Top[p][s]\n*shop\n[cm]Hello, [emb exp="f.name"][p]'
    steps = [["call", "set_variable", ["f.name", "Kit"]], ["call", "start", ["shop"]]]
    _, shop, stopped = play(script, *steps, ["call", "stop"])
    assert shop["text"] == "Hello, Kit"
    assert stopped["text"] == ""


def test_the_end_offers_a_fresh_start(play):
    script = '[nowait][emb exp="f.runs += 1"] [emb exp="sf.runs += 1"][p]'
    ended, again = play(script, "click", ["key", "Enter"])
    assert ended["labels"] == ["The End"]
    assert again["text"] == "1 2"


def test_a_problem_is_shown_once_and_the_story_goes_on(play):
    (sight,) = play("[nowait][nonsense]\n[nonsense]Still here[p]", ["wait", 0])
    assert (sight["text"], len(sight["events"]), len(sight["labels"])) == ("Still here", 2, 1)
    assert sight["labels"][0].startswith("first.ks:1: ") and "nonsense" in sight["labels"][0]


def test_a_damaged_story_shows_a_message(godot, tmp_path):
    build(tmp_path, "Hello[p]").story_path.write_text("{ torn")
    (sight,) = drive(tmp_path / "game", "click")
    assert sight["events"] == ["bad-story"]
    assert "cannot be played" in sight["labels"][0]
