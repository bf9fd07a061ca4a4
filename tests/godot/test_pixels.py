"""Transitions, filters and text, as the screen shows them."""

import io

import pytest
from PIL import Image, ImageChops

from tests.godot.projects import ON_SCREEN, build, drive, picture
from tests.godot.staging import film

pytestmark = pytest.mark.usefixtures("godot", "display")

SMALL = "width = 320\nheight = 180"
BARE = "[layopt layer=message0 visible=false]"
RED, BLUE, GREEN, BLACK = (255, 0, 0), (0, 0, 255), (0, 128, 0), (0, 0, 0)
LEFT, RIGHT, TOP, BOTTOM = (20, 90), (300, 90), (160, 10), (160, 170)


def encoded(image):
    data = io.BytesIO()
    image.save(data, "png")
    return data.getvalue()


def halves(left, right, size=(320, 180)):
    image = Image.new("RGB", size, right)
    image.paste(left, (0, 0, size[0] // 2, size[1]))
    return encoded(image)


FILES = {
    "bgimage/blue.png": picture((64, 36), "blue"),
    "bgimage/split.png": halves(BLUE, GREEN),
    "image/downwards.png": encoded(Image.linear_gradient("L")),
    "image/paper.png": picture((12, 12), "green"),
}


def seen(image, *points):
    return [pytest.approx(image.getpixel(point), abs=3) for point in points]


def test_transitions_halfway(tmp_path):
    methods = [
        "method=crossfade",
        "rule=downwards vague=16",
        "method=scroll from=left",
        "method=scroll from=left stay=stayback",
        "method=wipe from=right",
        "method=slideInRight",
    ]
    turn = "[image storage=day][backlay][image storage=split page=back][trans time=400 {}][wt][l]"
    script = BARE + "".join(map(turn.format, methods))
    script += "[mask time=400 rule=downwards][p]"
    pictures = film(tmp_path, script, *[200, 200, "click"] * 7, settings=SMALL, files=FILES)
    fade, rule, scroll, uncover, wipe, slide, mask = pictures[::3]
    assert seen(fade, LEFT) == [(128, 0, 128)]
    assert seen(rule, (20, 10), (20, 170)) == [BLUE, RED]
    assert seen(scroll, LEFT, RIGHT) == [GREEN, RED]
    assert seen(uncover, LEFT, RIGHT) == [BLUE, RED]
    assert seen(wipe, LEFT, RIGHT) == [RED, GREEN]
    assert seen(slide, LEFT, (180, 90), RIGHT) == [RED, BLUE, GREEN]
    assert seen(mask, (20, 10), (20, 170)) == [BLACK, BLUE]
    assert all(seen(after, LEFT, RIGHT) == [BLUE, GREEN] for after in pictures[1:-3:3])


def test_filters_focus_and_snow(tmp_path):
    script = f"""{BARE}[bg storage=split time=0][filter layer=base invert=100][l]
[free_filter][filter grayscale=100][l][filter blur=12][l][free_filter]
[chara_new name=ann storage=ann][chara_new name=bob storage=bob]
[chara_show name=ann left=0 time=0][chara_show name=bob left=220 time=0]
[chara_config talk_focus=brightness brightness_value=50]
#bob
[l][freeimage layer=0][bg storage=blue time=0][start_plugin id=kagpy:snow][p]"""
    steps = 0, "click", "click", "click", 200, "click", ["watch", 200]
    inverted, gray, blurred, _, focused, snow, later = film(
        tmp_path, script, *steps, settings=SMALL, files=FILES
    )
    assert seen(inverted, LEFT) == [(255, 255, 0)]
    assert seen(gray, LEFT, RIGHT) == [(18, 18, 18), (92, 92, 92)]
    assert seen(blurred, LEFT) == [BLUE] and 40 < blurred.getpixel((163, 90))[2] < 200
    assert seen(focused, LEFT, RIGHT) == [(128, 0, 0), GREEN]
    assert snow.getchannel("R").getextrema()[1] > 200
    assert ImageChops.difference(snow, later).getbbox()


def test_typing_only_adds_ink_and_a_theme_dresses_the_window(tmp_path):
    script = """[position left=0 top=0 width=320 height=180 opacity=255 color=0x000000]
[font size=20][delay speed=20]Typing a [ruby text=ruby]somewhat extraordinarily long line.[p]
[font size=20 shake=true]Shaken[p][graph storage=paper]Themed[p]"""
    theme = ["theme", "image/paper.png", "red"]
    steps = 500, 1000, "click", 500, ["watch", 200], "click", 500, theme
    half, whole, _, shaken, again, _, _, themed = film(
        tmp_path, script, *steps, settings=SMALL, files=FILES
    )
    assert half.getbbox() and ImageChops.difference(half, whole).getbbox()
    assert not ImageChops.subtract(half, whole).getbbox()
    assert ImageChops.difference(shaken, again).getbbox()
    assert seen(themed, LEFT, TOP, BOTTOM) == [GREEN] * 3
    letters = themed.getchannel("R").point(lambda red: red > 200).getbbox()
    assert letters[0] >= 60 + 12 and letters[1] >= 60


def test_the_mark_has_the_texts_colour_and_an_area_tints_nothing(tmp_path):
    script = """[position left=0 top=0 width=320 height=180 opacity=255 color=0xffffff]
[nowait][font color=0x000000]\u3000[l][clickable width=320 height=180 target=*a][s]\n*a"""
    build(tmp_path, script, SMALL)
    paths = [str(tmp_path / name) for name in ("mark.png", "area.png")]
    drive(tmp_path / "game", ["shot", paths[0]], "click", ["shot", paths[1]], options=ON_SCREEN)
    mark, area = (Image.open(path).convert("RGB").crop((9, 9, 311, 171)) for path in paths)
    assert (mark.getextrema()[2], area.getextrema()[2]) == ((0, 255), (255, 255))
