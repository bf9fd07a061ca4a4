"""The stage, composed into one picture."""

import pytest
from PIL import Image

from kagpy import Session, State, compile_project
from kagpy.preview.gallery import Gallery
from kagpy.preview.picture import draw, scene_of

COLORS = {(0, 0, 0): ".", (0, 0, 255): "b", (0, 255, 0): "g", (255, 0, 0): "r", (255, 255, 0): "y"}
AKI = "[chara_new name=aki storage=aki][chara_face name=aki face=sad storage=aki_sad]"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("[bg storage=room]", "bbbbb bbbbb bbbbb"),
        ("[image storage=room layer=base page=back]", "..... ..... ....."),
        (f"[bg storage=room]{AKI}[chara_show name=aki]", "bbbbb bbrbb bbrbb"),
        (f"{AKI}[chara_show name=aki face=sad left=0 top=0 width=400]", "yy... yy... yy..."),
        ("[image storage=aki layer=1][image storage=road layer=0 top=200]", "r.... r.... g...."),
        ("[image storage=aki layer=1 left=800 top=-200]", "....r ..... ....."),
        (f"{AKI}[chara_show name=aki pos=right]", "..... ...r. ...r."),
        ("[image storage=aki layer=1][layopt layer=1 visible=false]", "..... ..... ....."),
        ("[image storage=aki layer=1 opacity=128]", "?.... ?.... ....."),
        (f"{AKI}[chara_show name=aki left=0 top=0 width=9000000]", "rrrrr rrrrr rrrrr"),
        ("[bg storage=room][mask color=0x00ff00]", "ggggg ggggg ggggg"),
        ("[button graphic=aki x=200 y=0 target=*a][s]\n*a", ".r... .r... ....."),
    ],
)
def test_pictures_stand_where_the_game_puts_them(project, script, expected):
    compilation = compile_project(project(script, "width=1000\nheight=600"))
    assert not compilation.errors
    session, gallery = Session(compilation.story), Gallery(compilation.root)
    session.start()
    while session.state is State.TIME_WAIT:
        session.skip_wait()
    picture = draw(scene_of(session.stage, compilation.story.settings, gallery), (5, 3), gallery)
    rows = [[COLORS.get(picture.getpixel((x, y)), "?") for x in range(5)] for y in range(3)]
    assert " ".join(map("".join, rows)) == expected


def test_only_whole_pictures_inside_the_project_are_read(tmp_path):
    (tmp_path / "project").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "outside.png")
    Image.new("P", (4, 4)).save(tmp_path / "project/good.gif")
    Image.new("1", (10_000, 10_000)).save(tmp_path / "project/vast.png")
    (tmp_path / "project/text.png").write_text("%!PS-Adobe-3.0 EPSF-3.0")
    gallery = Gallery(tmp_path / "project")
    broken = {"../outside.png", "vast.png", "text.png", "missing.png", "nul\0.png", "."}
    for path in (*broken, "good.gif"):
        gallery.size(path)
    assert gallery.broken == broken
