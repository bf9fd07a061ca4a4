"""The ready screens, and what leads to them."""

import json

import pytest
from PIL import Image

from tests.godot.projects import ON_SCREEN, build, captions, drive

LINES = "[nowait]One[p]Two[p]Three[p]Four[p]"
LOOK = ["wait", 0]
TYRANO = 'dialect = "tyrano"'


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def boot(saves):
    """Start with no title screen, and keep saves from one run to the next."""
    return ["boot", {"save_folder": str(saves), "title_screen": 2}]


def test_continue_resumes_where_the_game_was_closed(play, saves):
    boot = ["boot", {"save_folder": str(saves)}]
    script = '[eval exp="sf.runs += 1"]' + LINES
    play(script, boot, ["press", "New game"], "click", "click")
    title, resumed = play(script, boot, ["key", "Enter"])
    assert captions(title)[0] == "Continue"
    assert resumed["text"] == "Three"


def test_a_port_has_only_its_own_title_and_that_spares_the_autosave(play, saves):
    script = "[glink text=Start target=*go][button role=load hint=Saves x=0 y=0][s]\n*go\nOne[p]"
    boot = ["boot", {"save_folder": str(saves)}]
    title, loading = play(script, boot, ["press", "Saves", "gamepad"], settings=TYRANO)
    assert sorted(captions(title)) == ["Menu", "Saves", "Start"]
    assert "Nothing has been saved yet." in loading["labels"]
    assert not list(saves.glob("slot-*"))


def test_roles_reach_the_menus(follow):
    roles = ["quicksave", "quickload", "backlog", "sleepgame"]
    buttons = "".join(f"[button role={r} hint={r} x=0 y={n * 60}]" for n, r in enumerate(roles))
    seen = follow(
        buttons + LINES,
        ["press", "quicksave"],
        ["click", 600, 300],
        ("backlog", ["press", "backlog"]),
        ["key", "Escape"],
        ("settings", ["press", "sleepgame"]),
        ["key", "Escape"],
        ["press", "quickload"],
        ("loaded", ["key", "Enter"]),
        settings=TYRANO,
    )
    assert {"One", "Two"} <= set(seen["backlog"]["labels"])
    assert "Text speed" in seen["settings"]["labels"]
    assert seen["loaded"]["text"] == "One"


def test_tags_save_load_and_forbid_saving(follow):
    script = """[nowait][save place=3]One[p][store enabled=false]Two[p][load place=3 ask=true][s]"""
    seen = follow(
        script,
        "click",
        ("forbidden", ["key", "Escape"]),
        ["key", "Escape"],
        ("asked", "click"),
        ("loaded", ["press", "Load"]),
    )
    assert not {"Save", "Load"} & set(captions(seen["forbidden"]))
    assert seen["asked"]["labels"][0].startswith("Load Slot 3?")
    assert (seen["loaded"]["text"], seen["loaded"]["buttons"]) == ("One", [])


def test_a_dialog_tag_waits_for_its_answer(play):
    script = '[nowait][dialog text="[b]Hi"]One[p]'
    shown, closed = play(script, "click", ["key", "Enter"], settings=TYRANO)
    assert (shown["labels"], closed["labels"], closed["text"]) == (["[b]Hi"], [], "One")


def test_a_damaged_save_says_why_and_offers_the_one_before(play, boot, saves):
    play(LINES, boot, ["key", "F5"], "click", ["key", "F5"])
    (saves / "slot-0.kagpy").write_bytes(b"kagpy-save 1 torn")
    (saves / "slot-0.jpg").write_bytes(b"torn")
    steps = [["call", "perform", ["load"]], ["press", "Quick save"], ["press", "Load"]]
    *_, refused, loaded = play(LINES, boot, "click", "click", *steps, ["press", "before it"])
    assert refused["labels"][-1].startswith("The game was not loaded.\nQuick save: it is cut short")
    assert (refused["text"], loaded["text"]) == ("Three", "One")


def test_continue_names_a_save_that_it_passes_over(play, boot, saves):
    play(LINES, boot, "click", ["key", "F5"])
    (saves / "slot-0.kagpy").write_bytes(b"torn")
    _, resumed = play(LINES, ["boot", {"save_folder": str(saves)}], ["press", "Continue"])
    assert resumed["text"] == "Two"
    assert resumed["labels"][0].startswith("Quick save. Unreadable: ")


def test_the_quick_menu_keeps_clear_of_text_and_buttons(play, boot):
    script = """[nowait]One[p][button text=Mine x=1100 y=10 fix=true]Two[p][clearfix]Three[p]
[position left=600 top=640 width=680 height=80 margint=30 marginb=0][style align=right]Four[p]"""
    sights = play(script, boot, "click", "click", "click")
    tops = [sight["buttons"][captions(sight).index("Menu")]["box"][1] for sight in sights]
    assert [top > 600 for top in tops] == [False, True, True, False]


def test_a_save_that_cannot_be_written_says_so(play, boot, saves):
    (saves / "slot-0.kagpy.new").mkdir(parents=True)
    _, refused, _, went_on = play(LINES, boot, ["key", "F5"], ["key", "Enter"], "click")
    assert refused["labels"][0].startswith("The game was not saved.")
    assert went_on["text"] == "Two"


def test_overwriting_and_deleting_ask_first(follow, boot, saves):
    seen = follow(
        LINES,
        boot,
        ["key", "Escape"],
        ["press", "Slot 1."],
        ["key", "Escape"],
        "click",
        ["key", "Escape"],
        ["press", "Slot 1."],
        ("kept", ["key", "Escape"]),
        ["key", "Delete"],
        ("deleted", ["press", "Delete", "keyboard"]),
    )
    assert "Slot 1. One" in captions(seen["kept"])
    assert "Slot 1. Empty" in captions(seen["deleted"])
    assert not list(saves.glob("slot-1.*"))


def test_settings_are_kept_and_a_wrong_one_is_ignored(play, boot, saves):
    saves.mkdir()
    (saves / "settings.json").write_text('{"text_speed": "fast", "auto_delay": 1e9, "odd": 1}')
    script = "A line that takes a while to type.[p]"
    to_instant = [["key", "Right"]] * 8
    slow, *_ = play(script, boot, ["call", "perform", ["settings"]], *to_instant, ["press", "200%"])
    kept = json.loads((saves / "settings.json").read_text())
    assert (kept["text_speed"], kept["auto_delay"], kept["text_size"]) == (3, 3, 2)
    (instant,) = play(script, boot)
    assert len(slow["text"]) < 10 < len(instant["text"])
    assert instant["glyphs"][0][3] > slow["glyphs"][0][3] * 1.7


def test_skip_stops_at_a_new_line_even_in_a_later_run(play, boot):
    play(LINES, boot, "click", "click")
    *_, skipped = play(LINES, boot, ["hold", "Ctrl", True])
    assert skipped["text"] == "Four"


def test_skipping_all_text_stops_at_a_choice(play, boot, saves):
    saves.mkdir()
    (saves / "settings.json").write_text('{"skip_unread": true}')
    script = "Slow[r]" * 30 + "[p][wait time=90000][bg storage=day time=90000]Two[p]"
    script += "[glink text=Go target=*go][s]\n*go\n[nowait]After[p]Last[p]"
    *_, after = play(script, boot, ["key", "S"], ["wait", 0.3], ["press", "Go"], ["wait", 0.3])
    assert after["text"] == "After"


def test_auto_mode_turns_full_windows_and_a_click_stops_it(play, boot):
    script = "[nowait]" + "x[r]" * 5 + "[p]Two[p]Three[p]"
    *_, later, _, stopped = play(script, boot, ["press", "Auto"], ["wait", 3], "click", ["wait", 3])
    assert later["text"] == stopped["text"] == "Two"


def test_the_story_stands_still_under_a_menu(play):
    script = "[nowait]One[wait time=500][cm]Two[p]"
    _, under, _, after = play(
        script, ["key", "Escape"], ["wait", 1], ["key", "Escape"], ["wait", 1]
    )
    assert (under["text"], after["text"]) == ("One", "Two")


@pytest.mark.parametrize("size", [(360, 640), (640, 480), (2560, 1080)])
def test_every_page_fits_the_window_at_the_largest_text(play, boot, saves, size):
    saves.mkdir()
    (saves / "settings.json").write_text('{"text_size": 2}')
    pages = [
        ["call", "perform", [page]] for page in ("save", "load", "backlog", "settings", "quit")
    ]
    sights = play(LINES, boot, ["key", "F5"], ["resize", *size], *pages)
    for sight in sights[2:]:
        for button in sight["buttons"]:
            left, top, width, height = button["box"]
            assert left >= 0 and left + width <= size[0], button
            if button["caption"] in ("Return", "Cancel", "Menu"):
                assert top + height <= size[1], button


def test_a_saves_picture_is_of_the_story_and_not_of_the_menu(godot, display, tmp_path, boot, saves):
    build(tmp_path, "[bg storage=day time=0]" + LINES)
    steps = [boot, ["key", "Escape"], ["press", "Slot 1."], ["key", "Escape"]]
    drive(tmp_path / "game", *steps, options=ON_SCREEN)
    for slot in ("1", "auto"):
        with Image.open(saves / f"slot-{slot}.jpg") as picture:
            red, green, _ = picture.getpixel((190, 80))
            assert (picture.size, red > 240, green < 20) == ((384, 216), True, True)
