"""Choices and fields, by mouse, keyboard and gamepad."""

import pytest

WAYS = "\n*a\n[cm]Took A[p][s]\n*b\n[cm]Took B[p][s]"
LINKS = "[nowait]Which?[r][link target=*a]A[endlink][r][link target=*b]B[endlink][s]" + WAYS
GLINKS = "[nowait][glink text=A target=*a][glink text=B target=*b][s]" + WAYS
LOOK = ["wait", 0]


@pytest.mark.parametrize(
    ("script", "steps"),
    [
        (LINKS, ["click", ["pick", 1]]),
        (LINKS, [["key", "Down"], ["key", "Enter"]]),
        (GLINKS, ["click", ["pick", 1]]),
        (GLINKS, [["pad", 12], ["pad", 0]]),
    ],
    ids=["link-mouse", "link-keys", "glink-mouse", "glink-gamepad"],
)
def test_the_second_option_can_be_picked(play, script, steps):
    offered, picked = play(script, *steps)
    assert len(offered["buttons"]) == 2
    assert (picked["text"], picked["buttons"]) == ("Took B", [])


def test_options_wait_for_their_text(play):
    typing, typed = play(LINKS.replace("[nowait]", "[delay speed=500]"), LOOK, ["key", "Enter"])
    assert typing["buttons"] == []
    assert [button["focus"] for button in typed["buttons"]] == [True, False]


def test_links_that_overflow_the_window_all_stay_within_reach(play):
    links = "".join(f"[link target=*a]Way {number}[endlink][r]" for number in range(7))
    *_, last = play(f"[nowait]Which?[r]{links}[s]{WAYS}", "click", "click", "click")
    assert len(last["buttons"]) == 7


def test_buttons_and_areas_stand_where_they_are_put(play):
    script = """[nowait][button graphic=strip.png x=10 y=20 width=150 target=*a]
[clickable x=500 y=100 width=50 height=60 target=*b][s]"""
    placed, picked = play(script + WAYS, LOOK, ["click", 520, 130])
    assert [b["box"] for b in placed["buttons"]] == [[10, 20, 150, 20], [500, 100, 50, 60]]
    assert picked["text"] == "Took B"


def test_a_kag3_button_is_a_third_of_its_strip(play):
    script = "[nowait][locate x=30 y=40][button graphic=strip target=*b][s]" + WAYS
    placed, picked = play(script, LOOK, ["pick", 0], settings='dialect = "kag3"')
    assert placed["buttons"][0]["box"] == [16 + 8 + 30, 16 + 8 + 40, 100, 40]
    assert picked["text"] == "Took B"


def test_fixed_buttons_call_their_target_or_ask_for_a_menu(play):
    script = """[nowait][button text=Count fix=true x=0 y=100 target=*count]
[button text=Save role=save x=0 y=200]One[p]Two[p][s]
*count
[eval exp="f.count = 1"][return]"""
    called, asked = play(script, ["pick", 0], ["pick", 1])
    assert (called["vars"], called["text"]) == ({"count": 1}, "One")
    assert (asked["events"], asked["text"]) == (["save"], "One")


def test_what_is_typed_and_ticked_reaches_the_story(play):
    script = '[nowait][edit name="f.name"][checkbox name="f.sure"][l][commit][cm]Done[p]'
    keys = [["key", key] for key in ("Enter", "Space", "Enter")]
    *_, done = play(script, ["write", "Zoë [p]"], *keys)
    assert done["vars"] == {"name": "Zoë [p]", "sure": True}


def test_a_small_player_scales_the_screen_and_still_takes_clicks(play):
    script = "[nowait][clickable x=200 y=100 width=100 height=100 target=*b][s]" + WAYS
    small, picked = play(script, ["resize", 640, 560], ["pick", 0])
    assert small["buttons"][0]["box"] == [100, 150, 50, 50]
    assert picked["text"] == "Took B"


def test_a_text_button_may_be_bold(play):
    buttons = "[glink text=Mmmm x=0 y=0 target=*a][glink text=Mmmm x=0 y=99 bold=true target=*a][s]"
    (sight,) = play(buttons + WAYS, LOOK)
    plain, bold = (button["box"][2] for button in sight["buttons"])
    assert bold > plain
