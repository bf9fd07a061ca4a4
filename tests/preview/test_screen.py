"""What the full-screen app draws, whatever the script and the terminal's size."""

import pytest
from rich.cells import cell_len

from tests.preview.test_plain import CHOICE

pytestmark = pytest.mark.anyio


async def test_speaker_styles_and_cues(reading):
    script = """[playbgm storage=theme][playse storage=door]
#Aki
[font color=0xff8080 bold=true]Loud[resetfont] [font italic=true]soft[p]"""
    async with reading(script) as reader:
        await reader.see("Loud soft")
        loud, soft = reader.style("Loud"), reader.style("soft")
        assert (loud.color.name, loud.bold, soft.italic) == ("#ff8080", True, True)
        assert not soft.bold
        for text in ("─ Aki ─", "♪ theme", "Sound: door", "first.ks:3"):
            assert text in reader.text


async def test_the_stage_is_drawn_in_half_blocks(reading):
    script = "[bg storage=room time=0]One.[p][bg storage=road time=0]Two.[p]"
    async with reading(script, graphics="blocks") as reader:
        await reader.see("▀")
        assert reader.style("▀").color.triplet == (0, 0, 255)
        await reader.press("space", then="Two.")
        assert reader.style("▀").bgcolor.triplet == (0, 255, 0)


async def test_a_broken_picture_is_a_placeholder_until_it_is_mended(reading, tmp_path):
    async with reading("One.[p][bg storage=room time=0]Two.[p]", graphics="blocks") as reader:
        picture = tmp_path / "bgimage/room.png"
        whole = picture.read_bytes()
        picture.write_bytes(whole[:60])
        await reader.see("Reloaded.")
        await reader.press("space", then="bgimage/room.png cannot be shown")
        assert reader.style("▀").color.triplet not in ((0, 0, 0), (0, 0, 255))
        picture.write_bytes(whole)
        await reader.see("Reloaded.", gone="cannot be shown")


async def test_wide_text_keeps_the_frame_straight_at_every_size(reading):
    script = "\n#灯台守\n" + "あの[ruby text=うみ]海は😀、" * 9 + "終[p]" + CHOICE
    async with reading(script, graphics="blocks") as reader:
        await reader.press("c", "v", "l", "escape")
        for width, height in ((3, 2), (41, 40), (150, 50), (20, 8), (80, 24)):
            await reader.pilot.resize_terminal(width, height)
            await reader.pilot.pause()
            assert {cell_len(row) for row in reader.text.split("\n")} == {width}
        for text in ("Call stack", "Variables", "Backlog", "終  ", "うみ", "灯台守"):
            await reader.see(text)


async def test_a_problem_shows_its_place_and_play_goes_on(reading):
    async with reading("\n[nonsense]On.[p]Next.[p]") as reader:
        await reader.see("✗ first.ks:2: ")
        await reader.press("space", then="Next.", gone="✗")


async def test_controls_and_markup_stay_text_in_every_part(reading):
    script = (
        r"""[eval exp="f.x='[/b][red]\x1b[2J\x9b\r', f[f.x]=f.x"][title name=&f.x]
#&f.x
[emb exp=f.x][ruby text=&f.x]A[ptext layer=base text=&f.x][bg storage=&f.x time=0][l]
[edit name=f.x][glink text=&f.x target=*on][s]
*on
; """
        + "\x1b[31m"
    )
    async with reading(script, size=(160, 50)) as reader:
        steps = [("c", "v", "l", "escape"), ("f5", "space"), ("enter",), ("ctrl+o",)]
        for keys in [*steps, ("escape", "v", "v", "enter")]:
            await reader.press(*keys, then="[/b][red]")
            assert reader.text.replace("\n", "").isprintable()
