"""Where effects put things, at exact moments."""

import pytest

from tests.godot.projects import SAMPLES
from tests.godot.staging import watch

pytestmark = pytest.mark.usefixtures("godot")

ANN = "[chara_new name=ann storage=ann][chara_show name=ann left=100 top=100 time=0]"
BOB = "[chara_new name=bob storage=bob]"
SLIDE = "[keyframe name=slide][frame p=50% x=200][frame p=100% x=100 scale=2][endkeyframe]"


def boxes(sights, name="ann"):
    return [sight["items"][name]["box"] for sight in sights]


def test_easing_paths_and_the_camera(tmp_path):
    script = f"""{ANN}[anim name=ann left=500 time=1000 effect=easeInQuad][wa][l]
[move layer=0 path="(100,0,255)(100,100,0)" time=400 delay=200][wm][l]
[layopt layer=0 left=0 top=0 opacity=255][image storage=bob layer=1]
[camera x=-90 y=160 zoom=2 time=1000 ease_type=linear][l]
[camera layer=1 x=0 y=0 zoom=1 time=0][l][reset_camera time=0][p]"""
    eased, _, _, delayed, moving, _, _, zooming, zoomed, own, back = watch(
        tmp_path, script, 500, 500, "click", 200, 600, 200, "click", 500, 500, "click", "click"
    )
    assert boxes([eased, delayed, moving]) == [
        [200, 100, 100, 200],
        [500, 100, 100, 200],
        [600, 150, 100, 200],
    ]
    assert moving["items"]["ann"]["alpha"] == 0.5
    assert boxes([zooming])[0][2:] == [150, 300]
    assert boxes([zoomed, own, back]) == [[540, 160, 200, 400]] * 2 + [[500, 100, 100, 200]]
    assert boxes([zoomed, own], "bob") == [[-460, -40, 200, 400], [0, 0, 100, 200]]
    assert zoomed["window"] == eased["window"]


def test_keyframes_repeat_hold_and_loop(tmp_path):
    play = "[kanim name=ann keyframe=slide time=400 easing=linear"
    script = f"""{ANN}{SLIDE}{play} count=2 wait=true]Done[l]
{play} count=infinite direction=alternate][l][stop_kanim name=ann][p]"""
    sights = watch(tmp_path, script, 100, 400, 300, "click", 200, 500, 4000, "click")
    assert [box[0] for box in boxes(sights)] == [200, 200, 150, 100, 300, 200, 200, 100]
    assert [sight["text"] for sight in sights[:3]] == ["", "", "Done"]
    assert boxes(sights)[2] == [150, 0, 200, 400]


def test_characters_take_slots_spread_out_and_jump(tmp_path):
    script = f"""{BOB}[chara_new name=ann storage=ann][chara_show name=ann pos=left time=0]
[chara_show name=bob time=0][l][chara_move name=ann pos=right time=400][l]
[chara_move name=bob left=0 time=400 anim=false][p]"""
    placed, _, walking, walked, _, fading = watch(
        tmp_path, script, 0, "click", 200, 200, "click", 200
    )
    assert [box[0] for box in boxes([placed, walking, walked])] == [270, 590, 910]
    assert boxes([placed], "bob")[0][0] == 590
    assert fading["items"]["bob"] == {"box": [0, 520, 100, 200], "alpha": 0.5}


def test_a_click_a_skip_and_a_load_each_finish_effects(tmp_path):
    script = f"""[bg storage=day time=9000]{ANN}[anim name=ann left=500 time=9000][quake time=9000]
[playbgm storage=tune][playse storage=bell]One[l][anim name=ann left=900 time=9000][p]"""
    fading, clicked, shaking, _, skipped, _, _, loaded = watch(
        tmp_path, script, 900, "click", 1000, "keep", "finish", "click", 1000, "restore"
    )
    assert [sight["items"]["day"]["alpha"] for sight in (fading, clicked)] == [0.1, 1]
    assert boxes([shaking], "day") != boxes([skipped], "day") == [[0, 0, 1280, 720]]
    assert boxes([skipped, loaded]) == [[500, 100, 100, 200]] * 2
    assert loaded["text"] == "One"
    assert loaded["sounds"] == {"bgm": skipped["sounds"]["bgm"]} != skipped["sounds"]


def test_reduced_motion_only_fades(tmp_path):
    script = f"""{ANN}{SLIDE}[bg storage=day time=0][l][anim name=ann left=500 time=1000]
[quake time=1000][kanim name=ann keyframe=slide count=infinite][camera zoom=1 time=1000 wait=false]
[bg storage=night method=scroll time=1000][p]"""
    *_, sight = watch(tmp_path, script, ["set", "reduced_motion", True], "click", 500)
    assert boxes([sight]) == [[500, 100, 100, 200]]
    assert sight["items"]["night"] == {"box": [0, 0, 1280, 720], "alpha": 0.5}


def test_sounds_have_buses_and_pan_and_videos_are_waited_for(tmp_path):
    video = (SAMPLES / "showcase/video/aurora.ogv").read_bytes()
    files = {"video/sky.ogv": video, "video/torn.ogv": video[:90]}
    script = """[playbgm storage=tune][seopt pan=-70][playse storage=bell]
[playse buf=voice storage=bell][movie storage=sky]A[p][movie storage=sky]B[p]
[bgmovie storage=sky][wait_bgmovie]C[p][movie storage=torn]D[p]"""
    steps = 3800, 300, "click", "click", "click", 9000, "click"
    playing, ended, _, skipped, behind, looping, torn = watch(tmp_path, script, *steps, files=files)
    assert {name: (sound["bus"], sound["pan"]) for name, sound in playing["sounds"].items()} == {
        "bgm": ("KagMusic", 0),
        "se0": ("KagSound", -0.7),
        "sevoice": ("KagVoice", 0),
    }
    assert (playing["text"], playing["video"]) == ("", {"box": [0, 0, 1280, 720], "front": True})
    assert [(s["text"], s["video"]) for s in (ended, skipped, torn)] == [(t, {}) for t in "ABD"]
    assert behind["text"] == "C" and looping["video"]["front"] is False
    assert ["torn.ogv" in fault for fault in torn["faults"]] == [True]
