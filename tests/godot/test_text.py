"""Typing, paging and click marks, in the real player."""

from tests.godot.projects import run

SETTLE = ["wait", 5]


def test_text_is_typed_and_a_click_completes_it(play):
    line = "The tide is out, and the boats are lying on their sides."
    typing, complete, second, page = play(
        f"[delay speed=100]{line}[l] More.[p]Next.[p]", ["wait", 1], "click", "click", SETTLE
    )
    assert typing["text"] and line.startswith(typing["text"]) and typing["text"] != line
    assert typing["mark"] == ""
    assert typing["glyphs"] == complete["glyphs"]
    assert (complete["text"], complete["mark"]) == (line, "line")
    assert second["text"].startswith(line)
    assert (page["text"], page["mark"]) == (f"{line} More.", "page")


def test_keys_and_a_gamepad_go_on_to_the_end(play):
    sights = play("[nowait]A[p]B[p]C[p]D", ["key", "Enter"], ["key", "Space"], ["pad", 0])
    assert [sight["text"] for sight in sights] == ["B", "C", "D"]
    assert [sight["events"] for sight in sights] == [[], [], ["finished"]]


def test_a_full_window_is_paged_and_loses_nothing(play):
    words = [f"word{number}" for number in range(80)]
    sights = play(f"[nowait]{' '.join(words)}[p]End[p]", ["wait", 0], *["click"] * 4)
    pages = [sight["text"] for sight in sights]
    pages = pages[: pages.index("End")]
    assert len(pages) > 1
    assert "".join(pages).split() == words
    assert sights[0]["mark"] == "page"


def test_a_page_that_was_clicked_past_needs_no_second_click(play):
    full, next_page = play("[nowait]1[r]2[r]3[r]4[l][r]5[p]", ["wait", 0], "click")
    assert (full["text"], next_page["text"]) == ("1\n2\n3\n4", "5")


def test_a_pause_begins_when_its_text_has_been_typed(play):
    script = "[delay speed=200]0123456789[wait time=1000][cm]After[p]"
    paused, after = play(script, ["wait", 2.5], ["wait", 3])
    assert (paused["text"], after["text"]) == ("0123456789", "After")


def test_clickskip_holds_typing_and_effects(play):
    script = """[clickskip enabled=false][bg storage=day time=1000][delay speed=500]Held[p]
[clickskip enabled=true][bg storage=night time=9000][nowait]Cut[p]"""
    steps = "click", ["wait", 1.5], "click", ["wait", 2], "click", "click"
    fading, _, typing, _, _, cut = play(script, *steps)
    assert (fading["pictures"][0]["alpha"] < 1, typing["text"], cut["text"]) == (True, "H", "Cut")


def test_the_instant_speed_outruns_the_scripts_delay(play):
    game = {"game.gd": 'func hurry(player, _events): player.settings.change("text_speed", 3)'}
    slow, instant = play("[delay speed=900]Slowly[p]", ["wait", 0], run("hurry"), game_files=game)
    assert (slow["text"], instant["text"]) == ("", "Slowly")


def test_markup_stays_text(play):
    hostile = "[b]x[/b] [img]res://a[/img] %s {0} 日本語"
    script = f"""[iscript]\nf.x = "{hostile}";\n[endscript]
#&f.x
[emb exp="f.x"][ptext layer=0 text=&f.x x=0 y=0][layopt layer=0 visible=true]
[glink text=&f.x target=*a][s]\n*a"""
    (sight,) = play(script, SETTLE)
    assert [sight["text"]] == sight["labels"] == sight["captions"] == [hostile]
    assert sight["buttons"][0]["text"] == hostile
    assert len(sight["glyphs"]) == len(hostile)


def test_locate_alignment_and_size_place_the_glyphs(play):
    script = "[locate x=200 y=10]A[r][style align=right][font size=60]B[p]"
    (sight,) = play(script, SETTLE)
    located, right = sight["glyphs"]
    assert located[:2] == [200, 10]
    assert right[0] + right[2] in (1119, 1120, 1121)
    assert right[3] - located[3] == 30


def test_tyrano_shows_the_speaker_in_its_caption(play):
    script = """[ptext name=who layer=message0 x=10 y=10][chara_config ptext=who]
[chara_new name=ann storage=ann.png jname=Ann]
#ann
Hello.[p]"""
    (sight,) = play(script, SETTLE, settings='dialect = "tyrano"')
    assert (sight["captions"], sight["labels"]) == (["Ann"], [])


def test_a_right_click_hides_the_text_and_a_click_only_brings_it_back(play):
    hidden, back = play("[nowait]A[p]B[p]", ["click", 5, 5, 2], "click")
    assert hidden["mark"] == ""
    assert (back["text"], back["mark"]) == ("A", "page")
