"""The whole game, from its title to an ending, with each kind of device alone."""

import pytest

from tests.godot.projects import captions

STORY = """[nowait]One[p]Two[p]
[glink text=Sail target=*sail exp="f.coins = 1"][glink text=Stay target=*stay exp="f.coins = 2"][s]
*sail
Sailed[p]Drowned[p][s]
*stay
Stayed[p]Home[p]"""

# How each goes on, opens the menu, leaves it, and rolls back.
DEVICES = {
    "mouse": (["click"], ["press", "Menu"], ["click", 5, 5, 2], ["click", 5, 5, 4]),
    "keyboard": (["key", "Space"], ["key", "Escape"], ["key", "Escape"], ["key", "PageUp"]),
    "gamepad": (["pad", 0], ["pad", 6], ["pad", 1], ["pad", 9]),
    "touch": (["touch"], ["touch", 0, 0, 0.8], ["press", "Return", "touch"], ["touch", 200]),
}


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_plays_saves_loads_and_rolls_back_to_an_ending(follow, device):
    go_on, menu, leave, back = DEVICES[device]

    def press(caption):
        return ["press", caption, device]

    seen = follow(
        STORY,
        ("title", ["boot", {}]),
        press("Settings"),
        press("All text"),
        ("settings", leave),
        ("first", press("New game")),
        go_on,
        menu,
        ("saved", press("Slot 2.")),
        leave,
        go_on,
        ("sailed", press("Sail")),
        ("undone", back),
        press("Sail"),
        go_on,
        menu,
        press("Backlog"),
        press("Sailed"),
        ("jumped", press("Go back")),
        menu,
        press("Load"),
        press("Slot 2."),
        ("loaded", press("Load")),
        go_on,
        press("Stay"),
        go_on,
        ("ended", go_on),
        ("again", press("Title")),
    )
    assert captions(seen["title"]) == ["New game", "Load", "Settings", "Quit"]
    assert captions(seen["settings"]) == captions(seen["title"])
    assert seen["first"]["text"] == "One"
    assert "Slot 2. Two" in captions(seen["saved"])
    assert (seen["sailed"]["text"], seen["sailed"]["vars"]) == ("Sailed", {"coins": 1})
    assert ("Stay" in captions(seen["undone"]), seen["undone"]["vars"]) == (True, {})
    assert seen["jumped"]["text"] == "Sailed"
    assert (seen["loaded"]["text"], seen["loaded"]["vars"]) == ("Two", {})
    assert "The End" in seen["ended"]["labels"]
    assert (seen["ended"]["events"], seen["ended"]["vars"]) == (["finished"], {"coins": 2})
    assert captions(seen["again"])[:2] == ["Continue", "New game"]


def test_a_held_key_goes_on_once_and_never_picks(play):
    _, held, released = play(STORY, "click", ["hold", "Enter", True], ["hold", "Enter", False])
    assert captions(held) == captions(released) == ["Sail", "Stay"]


def test_a_finger_opens_the_backlog_and_drags_it_without_pressing_a_line(play):
    script = "[nowait]" + "".join(f"Line {number}[p]" for number in range(30))
    *_, opened, dragged = play(script, *[["touch"]] * 20, ["touch", 0, 200], ["drag", 0, 200])
    tops = [sight["buttons"][-1]["box"][1] for sight in (opened, dragged)]
    assert tops[0] < 720 < tops[1]
    assert captions(dragged) == captions(opened)


def test_a_gamepad_spells_a_name(play):
    script = '[nowait][edit name="f.name" maxchars=2][l][commit][cm]Done[p]'
    keys = [["press", key, "gamepad"] for key in ("K", "x", "Erase", "i", "t", "Done")]
    *_, done = play(script, ["pad", 0], *keys)
    assert done["vars"] == {"name": "Ki"}


def test_keys_reach_a_fixed_button_and_leave_it_again(play):
    script = """[nowait][button text=Count fix=true x=0 y=100 target=*count]One[p]Two[p][s]
*count
[eval exp="f.count = 1"][return]"""
    *_, last = play(script, *(["key", key] for key in ("Up", "Enter", "Down", "Enter")))
    assert (last["vars"], last["text"]) == ({"count": 1}, "Two")


def test_random_input_on_every_device_breaks_nothing(play):
    script = """[button text=Count fix=true x=0 y=100 exp="f.count += 1"][bg storage=day time=200]
Name?[edit name="f.name"][l][commit][cm][give][wait time=100]"""
    (_, last) = play(script + STORY, ["boot", {}], ["mash", 800, 1], settings="[commands.give]")
    assert set(last["events"]) == {"finished"}
