"""Pictures, effects and sound, in the real player."""

from tests.godot.projects import SAMPLES, picture

LOOK = ["wait", 0]


def shown(sight, field="box"):
    return {picture["file"]: picture[field] for picture in sight["pictures"]}


def test_pictures_are_placed_and_stacked(play):
    script = """[image storage=bob layer=1 left=30 top=40 opacity=51 clipleft=10 clipwidth=20]
[chara_new name=ann storage=ann][chara_show name=ann time=0][bg storage=day time=0][p]"""
    (sight,) = play(script, LOOK)
    assert sight["pictures"] == [
        {"file": "day.png", "box": [0, 0, 1280, 720], "alpha": 1},
        {"file": "ann.png", "box": [590, 520, 100, 200], "alpha": 1},
        {"file": "bob.png", "box": [30, 40, 20, 200], "alpha": 0.2},
    ]


def test_a_fade_starts_from_the_picture_that_came_just_before(play):
    script = "[bg storage=day time=0][bg storage=night time=2000][p]"
    during, after = play(script, ["wait", 1], ["wait", 2])
    assert list(shown(during)) == ["day.png", "night.png"]
    assert 0.4 < shown(during, "alpha")["night.png"] < 0.7
    assert shown(after, "alpha") == {"night.png": 1}


def test_a_character_glides_and_changes_face(play):
    script = """[chara_new name=ann storage=ann][chara_face name=ann face=odd storage=bob]
[chara_show name=ann left=100 top=50 time=0][chara_move name=ann left=+=400 width=50 time=1000]
[chara_mod name=ann face=odd time=100][p]"""
    gliding, changed = play(script, ["wait", 0.4], ["wait", 2])
    assert 200 < shown(gliding)["ann.png"][0] < 400
    assert shown(changed) == {"bob.png": [500, 50, 50, 100]}


def test_a_click_finishes_a_transition(play):
    script = "[image storage=day][backlay][image storage=night page=back][trans time=9000][wt][p]"
    during, skipped = play(script, ["wait", 1], "click")
    assert list(shown(during)) == ["day.png", "night.png"]
    assert shown(skipped, "alpha") == {"night.png": 1}


def test_moves_quakes_and_masks_end_where_the_stage_says(play):
    script = """[image storage=ann layer=0][move layer=0 path="(400,0,255)(400,300,255)" time=1000]
[wm][l][quake time=1000][wq][l][mask time=1000][l][mask_off time=100][p]"""
    half, rest = ["wait", 0.4], ["wait", 2]
    moving, moved, _, shaking, still, _, covering, _, _, clear = play(
        script, half, rest, "click", half, rest, "click", half, rest, "click", rest
    )
    left, top, *_ = shown(moving)["ann.png"]
    assert 100 < left < 300 and top == 0
    assert shown(moved) == shown(still) == shown(clear) == {"ann.png": [400, 300, 100, 200]}
    assert shown(shaking) != shown(still)
    assert 0 < shown(covering, "alpha")[""] < 1


def test_music_fades_and_a_wait_for_a_sound_lasts_as_long_as_it(play):
    script = """[nowait][playbgm storage=tune volume=50 time=1000][playse storage=bell][ws]Rung[p]
[pausebgm][p][resumebgm][p][stopbgm][p]"""
    early, rung, paused, resumed, stopped = play(script, ["wait", 0.4], ["wait", 2], *["click"] * 3)
    assert early["text"] == "" and 0 < early["sounds"]["bgm"]["volume"] < 0.5
    assert rung["text"] == "Rung"
    assert rung["sounds"]["bgm"] == resumed["sounds"]["bgm"] == {"playing": True, "volume": 0.5}
    assert not paused["sounds"]["bgm"]["playing"]
    assert "bgm" not in stopped["sounds"]


def test_a_missing_picture_clears_its_layer(play):
    script = """[eval exp="f.name = 'absent'"][image storage=ann layer=0][bg storage=day time=0][p]
[image storage=&f.name layer=0][bg storage=absent time=0][p]"""
    before, after = play(script, LOOK, "click")
    assert (list(shown(before)), shown(after)) == (["day.png", "ann.png"], {})


def test_assets_load_by_content_and_a_bad_one_clears_its_layer(play):
    ogg = (SAMPLES / "hello/sound/chime.ogg").read_bytes()
    files = {
        "bgimage/jpeg.png": picture(kind="jpeg"),
        "bgimage/cut.png": picture()[:60],
        "bgimage/torn.jpg": picture(kind="jpeg")[:200],
        "bgimage/empty.png": b"",
        "sound/vorbis.wav": ogg,
        "sound/cut.ogg": ogg[:100],
    }
    bad = ("cut", "torn", "empty")
    script = "[image storage=jpeg][playse storage=cut][playbgm storage=vorbis][p]"
    script += "".join(f"[image storage=day][p][image storage={name}][p]" for name in bad)
    first, *rest = play(script, LOOK, *["click"] * 6, files=files)
    assert list(shown(first)) == ["jpeg.png"]
    assert list(first["sounds"]) == ["bgm"]
    assert [list(shown(sight)) for sight in rest] == [["day.png"], []] * 3
    assert rest[-1]["events"] == ["bad-asset"] * 4
    assert "bgimage/empty.png" in rest[-1]["labels"][-1]
