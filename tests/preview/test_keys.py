"""Every key of the full-screen app, and the mouse."""

import re
from pathlib import Path

import pytest

from kagpy.preview.app.keys import KEYS
from tests.author import edit, kagpy
from tests.preview.reader import HOUR
from tests.preview.test_plain import CHOICE, COMMANDS

pytestmark = pytest.mark.anyio

LINES = "One.[p]\nTwo.[p]\nThree.[p]\n"
COUNTER = "[eval exp='f.n=1']One.[p]\n[eval exp='f.n++']Now [emb exp=f.n].[p]\nLast.[p]\n"


def test_every_key_is_pressed_here_and_named_in_the_manual():
    pressed = set(re.findall(r'"([a-z0-9_+]+)"', Path(__file__).read_text("utf-8")))
    manual = (Path(__file__).parents[2] / "docs/preview.md").read_text("utf-8").lower()
    for key in (key for binding in KEYS for key in binding.key.split(",")):
        assert key in pressed
        assert f"`{key.replace('question_mark', '?')}`" in manual


async def test_a_key_finishes_the_typing_and_the_next_goes_on(reading):
    async with reading(f"[delay speed={HOUR}]Zebra,[l][delay speed=0] more.[p]Last.[l]") as reader:
        await reader.see("Z ")
        await reader.press("space", then="▸")
        assert "Zebra, " in reader.text and "more" not in reader.text
        await reader.press("enter", then="Zebra, more.")
        await reader.click("Zebra", then="Last.")
        await reader.press("space", then="The end")


@pytest.mark.parametrize("held", [f"[delay speed={HOUR}]Zebra", f"Z[wait time={HOUR}]ebra"])
async def test_clickskip_holds_typing_and_waits_but_not_a_finished_page(reading, held):
    async with reading(f"[clickskip enabled=false]First.[p]{held}[p]Last.[p]") as reader:
        await reader.see("▼")
        await reader.press("space", then="Z ")
        await reader.press("space", "v", then="Variables")
        assert "Z " in reader.text and "Zebra" not in reader.text


@pytest.mark.parametrize("keys", [("2",), ("down", "enter"), ("7", "space", "up", "enter")])
async def test_arrows_and_digits_pick(reading, keys):
    async with reading(CHOICE) as reader:
        await reader.see("1  Left")
        await reader.press(*keys, then="East.")


async def test_a_long_menu_scrolls_and_takes_two_digits(reading):
    options = "".join(f'[glink text="Door {n}" target=*in exp="f.n={n}"]' for n in range(1, 31))
    async with reading(options + "[s]\n*in\nRoom [emb exp=f.n].[p]") as reader:
        await reader.press("up", then="Door 30")
        await reader.press("2", "0", then="Room 20.")


async def test_the_mouse_picks_from_the_menu_the_text_and_the_picture(reading):
    script = """Go [link target=*a]north[endlink] now.[s]
*a
[cm][clickable x=0 y=0 width=640 height=720 target=*left]
[clickable x=640 y=0 width=640 height=720 target=*b][s]
*b
"""
    async with reading(script + CHOICE, "width=1280\nheight=720", graphics="blocks") as reader:
        await reader.click("north now", then="2  b")
        await reader.pilot.click(offset=(55, 5))
        await reader.click("Right", then="East.")
        await reader.click("back", then="Which way?")


async def test_a_text_box_takes_every_letter_and_a_tick_box_a_pick(reading):
    script = """[eval exp="f.name='Aki'"]Name?[edit name=f.name maxchars=3][checkbox name=f.ok]
[waitclick][commit][cm]Hello, [emb exp=f.name], [emb exp="f.ok ? 'yes' : 'no'"].[p]"""
    async with reading(script) as reader:
        await reader.see("Aki")
        await reader.press("q", "x", "backspace", "海", "1", "s", "enter", then="2  No")
        await reader.click("Yes", then="Hello, q海1, yes.")


async def test_the_author_answers_a_game_command_and_may_try_again(reading):
    script = "[chime][roll sides=6 label=luck total=f.total]Got [emb exp=f.total].[p]"
    async with reading(script, COMMANDS) as reader:
        await reader.see('Game command: chime · Game command: roll sides=6 label="luck"')
        await reader.press("1", then="total")
        await reader.press("x", "enter", then="total: type a whole number")
        await reader.press("backspace", "4", "enter", then="Got 4.")
        await reader.press("left", then="2  refused")


async def test_a_wait_ends_by_itself_or_by_a_key_if_it_may(reading):
    script = f"One[wait time=20] two[wait time={HOUR}] three[wait time={HOUR} canskip=false] four"
    async with reading(script) as reader:
        await reader.see("One two ")
        assert "three" not in reader.text
        await reader.press("space", "space", "space", then="One two three")
        assert "four" not in reader.text


async def test_back_undoes_variables_even_from_the_end(reading):
    async with reading(COUNTER) as reader:
        await reader.press("backspace", then="no earlier line")
        await reader.press("space", "space", "space", then="The end")
        await reader.press("backspace", then="Last.")
        await reader.press("left", "left", then="One.")
        await reader.press("space", then="Now 2.")


async def test_auto_goes_on_until_a_choice(reading):
    async with reading(LINES + CHOICE) as reader:
        reader.app.desk.pace.auto_seconds = reader.app.desk.pace.auto_seconds_a_character = 0
        await reader.press("a", then="1  Left")
        assert "AUTO" in reader.text
        await reader.press("a", gone="AUTO")


async def test_skip_stops_at_a_choice_or_at_what_is_unread(reading):
    async with reading(f"{LINES}[delay speed={HOUR}][wait time={HOUR}]{CHOICE}") as reader:
        await reader.press("space", then="Two.")
        await reader.press("r", then="One.")
        await reader.press("u", then="Three.", gone="SKIP")
        await reader.press("s", then="1  Left", gone="SKIP")


async def test_variables_can_be_edited_and_added(reading):
    async with reading(COUNTER) as reader:
        await reader.press("v", then="f.n = 1")
        await reader.press("enter", "[", "enter", then="not JSON")
        await reader.press("backspace", "4", "1", "enter", then="f.n = 41")
        await reader.press("down", "enter", *"f.a=Mio", "enter", then='f.a = "Mio"')
        await reader.press("escape", "enter", then="Now 42.")
        await reader.press("backspace", then="f.n = 41")
        await reader.press("t", then="cannot repeat")
        await reader.press("v", gone="Variables")


async def test_the_backlog_shows_picks_and_jumps_back(reading):
    async with reading("\n#Aki\nOne.[p]\n#\n" + CHOICE) as reader:
        await reader.press("space", "2", "l", then="Aki: One.")
        assert "▸ Right" in reader.text
        await reader.press("home", "enter", then="─ Aki ─", gone="East.")
        await reader.press("l", gone="Backlog")


async def test_the_source_line_and_the_calls_that_led_to_it(reading):
    async with reading("\n[call target=*a]\n[s]\n*a\nInside.[p]\n[return]") as reader:
        await reader.press("c", then="▶5 Inside.[p]")
        assert "call  first.ks:2" in reader.text
        await reader.press("c", gone="Call stack")


async def test_saves_outlast_the_app_and_stay_out_of_the_project(reading, tmp_path, home):
    async with reading(COUNTER) as reader:
        before = set(tmp_path.rglob("*"))
        await reader.press("f9", then="slot 0 cannot be loaded")
        await reader.press("f5", then="Saved to slot 0.")
        await reader.press("space", "ctrl+s", "down", "enter", then="Saved to slot 1.")
    assert set(tmp_path.rglob("*")) == before and list(home.rglob("slot-1.kagpy"))
    async with reading(COUNTER) as reader:
        await reader.press("ctrl+o", then="first.ks:2 Now 2.")
        await reader.press("end", "enter", then="cannot be loaded")
        await reader.press("home", "down", "enter", then="Loaded slot 1.")
        assert "Now 2." in reader.text
        await reader.press("f9", then="One.")


async def test_a_fixed_button_can_be_pressed(reading):
    script = "One.[p][button text=Map target=*map fix=true]Two.[p][s]\n*map\n[er]A map.[p][return]"
    async with reading(script) as reader:
        await reader.press("f", then="no fixed button")
        await reader.press("space", "f", then="Map")
        await reader.press("enter", then="A map.")


async def test_a_recording_holds_only_the_picks_that_were_kept(reading, tmp_path):
    async with reading(LINES + CHOICE) as reader:
        await reader.press("s", then="1  Left")
        await reader.press("1", "backspace", "2", "t", then="Recorded playthroughs/")
    (recording,) = (tmp_path / "playthroughs").iterdir()
    assert "East." in recording.read_text() and "West." not in recording.read_text()


async def test_help_lists_the_keys_and_runs_the_one_picked(reading):
    async with reading(LINES) as reader:
        await reader.press("f1", then="Quick save")
        await reader.press("escape", gone="Quick save")
        await reader.press("question_mark", "enter", then="Two.")


@pytest.mark.parametrize("keys", [("q",), ("v", "enter", "ctrl+c")])
async def test_quitting(reading, keys):
    async with reading(LINES) as reader:
        await reader.pilot.press(*keys)
        assert reader.app.return_code == 0


async def test_the_scripts_own_save_and_load_tags_act(reading):
    script = "[save place=42]One.[p]Two.[p][load place=42 ask=true]Three.[p][showlog]Four.[p]"
    async with reading(script) as reader:
        await reader.see("save slot 42")
        await reader.press("space", "space", then="Load slot 42?")
        await reader.press("enter", then="One.", gone="Three.")
        await reader.press("space", "space", then="Load slot 42?")
        await reader.press("down", "enter", then="Three.", gone="Load slot")
        await reader.press("space", then="Backlog")


async def test_cancelskip_stops_skipping_on_its_line(reading):
    async with reading(LINES + "[cancelskip]Stay.[p]Gone.[p]") as reader:
        await reader.press("s", then="Stay.")
        await reader.pilot.pause(0.2)
        assert "Stay." in reader.text and reader.app.desk.pace.skip == "off"


async def test_the_language_changes_on_the_line_and_lasts_through_a_reload(reading, project):
    script = "One.[p][link target=*a]Left[endlink][s]\n*a\n[cm]Two.[p]Three.[p]"
    folder = project("[delay speed=0]" + script)
    kagpy("translate", "extract", folder, "--locale", "fr")
    for source, french in {"One.": "Un.", "Left": "Gauche", "Two.": "Deux."}.items():
        edit(folder / "locale/fr.po", f'{source}"\nmsgstr ""', f'{source}"\nmsgstr "{french}"')
    async with reading(script) as reader:
        await reader.press("space", "1", then="Two.")
        await reader.press("g", then="Language", gone="Reloaded")
        await reader.press("down", "enter", then="Deux.", gone="Two.")
        reader.rewrite("Three", "Four")
        await reader.see("Reloaded")
        await reader.see("Deux.")
        await reader.press("backspace", then="Gauche")
        await reader.press("g", "enter", then="Left", gone="Gauche")
        await reader.press("backspace", then="One.")


async def test_the_whole_backlog_follows_a_change_of_language(reading, project):
    script = "One.[p][link target=*a]Left[endlink][s]\n*a\n[cm]" + "…[p]" * 22
    script += "[link target=*a]Again[endlink][s]"
    folder = project("[delay speed=0]" + script)
    kagpy("translate", "extract", folder, "--locale", "fr")
    for source, french in {"One.": "Un.", "Left": "Gauche"}.items():
        edit(folder / "locale/fr.po", f'{source}"\nmsgstr ""', f'{source}"\nmsgstr "{french}"')
    async with reading(script) as reader:
        await reader.press("space", "1", "s", then="Again")
        await reader.press("g", "down", "enter", gone="Language")
        await reader.press("l", then="Backlog")
        await reader.press("home", then="▸ Gauche", gone="One.")
        await reader.see("Un.")
        await reader.press("l", "g", "enter", gone="Language")
        await reader.press("l", then="Backlog")
        await reader.press("home", then="▸ Left", gone="Un.")


async def test_a_story_in_one_language_says_so(reading):
    async with reading(LINES) as reader:
        await reader.press("g", then="There is no translation")
