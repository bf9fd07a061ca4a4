"""What the player offers to a game."""

from tests.godot.projects import build, drive

GIVE = """[commands.give]
inputs = { item = "string" }
outcomes = ["done", "declined"]
"""
SCRIPT = "[nowait]Hello[p][give item=key declined=*no]Taken[p][s]\n*no\nDeclined[p]"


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


def test_a_problem_is_shown_and_the_story_goes_on(play):
    (sight,) = play("[nowait][nonsense]Still here[p]", ["wait", 0])
    assert sight["text"] == "Still here"
    assert sight["labels"][0].startswith("first.ks:1: ") and "nonsense" in sight["labels"][0]


def test_a_damaged_story_shows_a_message(godot, tmp_path):
    build(tmp_path, "Hello[p]").story_path.write_text("{ torn")
    (sight,) = drive(tmp_path / "game", "click")
    assert sight["events"] == ["bad-story"]
    assert "cannot be played" in sight["labels"][0]
