"""Where glyphs are set: line breaks, ruby, columns and the reader's own settings."""

from itertools import groupby, pairwise

import pytest

from tests.godot.staging import watch

pytestmark = pytest.mark.usefixtures("godot")

JAPANESE = "「ちょっと、コーヒーをもう一杯。」ショーウィンドーの（きっと）チャンスだったっけ！"
CHINESE = "他说：“雪，下大了。”我们（三个人）走吧！好吗？《初雪》、灯笼。"
NEVER_FIRST = "」、。ーっょャョィ）！？，：”》"
NEVER_LAST = "「（“《"


def page(width, more=""):
    margins = "marginl=0 marginr=0 margint=0 marginb=0"
    return f"[position left=0 top=0 width={width} height=700 {margins} {more}]"


def lines(sight):
    rows = groupby(sight["glyphs"], lambda glyph: glyph["cell"][1])
    return ["".join(sight["text"][glyph["character"]] for glyph in row) for _, row in rows]


def test_no_line_begins_or_ends_with_what_it_may_not(tmp_path):
    texts = [(text, width) for text in (CHINESE, JAPANESE) for width in range(185, 400, 30)]
    script = "".join(f"{page(width)}{text}[p]" for text, width in texts)
    sights = watch(tmp_path, script, 0, *["click"] * (len(texts) - 1))
    for sight, (text, width) in zip(sights, texts, strict=True):
        rows = lines(sight)
        assert "".join(rows) == text and len(rows) > 2
        assert [row for row in rows if row[0] in NEVER_FIRST or row[-1] in NEVER_LAST] == []
        assert max(glyph["cell"][0] + glyph["cell"][2] for glyph in sight["glyphs"]) <= width


def test_text_that_comes_later_moves_none_that_is_there(tmp_path):
    script = f"""{page(155)}あいうえお[l]。かき[l][ruby text=く]句[font size=50]け[p]
{page(155)}one two[l]thousand[p]"""
    *growing, word, longer = watch(tmp_path, script, 0, *["click"] * 4)
    for before, after in [*pairwise(growing), (word, longer)]:
        assert after["glyphs"][: len(before["glyphs"])] == before["glyphs"] != after["glyphs"]
    assert lines(growing[1]) == ["あいうえお。", "かき"]


def test_ruby_stands_clear_and_columns_run_from_the_right(tmp_path):
    text = "あ[r][ruby text=うけたまわ]承[ruby text=ともしび]灯る"
    script = f"{page(600)}{text}[p]{page(600, 'vertical=true')}{text}[p]"
    across, down = watch(tmp_path, script, 0, "click")
    assert across["text"] == "あ\n承灯る"
    for sight, axis in ((across, 0), (down, 1)):
        places = [reading["origin"][axis] for reading in sight["readings"]]
        assert len(places) == 9 and min(b - a for a, b in pairwise(places)) >= 12.5
    above, first, second, _ = across["glyphs"]
    reading = across["readings"][2]["origin"]
    assert above["origin"][1] + 13 < reading[1] < first["origin"][1] - 26
    assert reading[0] + 6.5 == pytest.approx(first["origin"][0] + 15, abs=1)
    assert second["cell"][0] == first["cell"][2] >= 65
    right, *column = down["glyphs"]
    assert right["cell"][0] + right["cell"][2] == 600
    assert len({glyph["origin"][0] for glyph in column}) == 1
    assert column[0]["origin"][0] + 30 <= down["readings"][0]["origin"][0] < right["origin"][0] - 13
    assert [glyph["cell"][1] for glyph in column] == [0, 65, 117]


@pytest.mark.parametrize(("more", "axis"), [("", 0), ("vertical=true", 1)])
def test_a_reading_is_centred_on_its_word_and_a_long_one_spaces_it_out(tmp_path, more, axis):
    text = "[ruby text=つゆ length=3]五月雨と[ruby text=しょうせつちゅう length=2]小説と"
    (sight,) = watch(tmp_path, f"{page(600, more)}{text}[p]", 0)
    starts = [glyph["cell"][axis] for glyph in sight["glyphs"]]
    assert starts == [0, 30, 60, 90, 120, 172, 224]
    places = [reading["origin"][axis] for reading in sight["readings"]]
    assert [place - places[2] + 120 for place in places] == [32, 45, *range(120, 224, 13)]


def test_a_word_that_a_page_parts_takes_its_share_of_the_reading_along(tmp_path):
    box = "[position width=70 height=50 marginl=0 marginr=0 margint=0 marginb=0]"
    script = f"{box}あ[ruby text=こんにち length=2]今日[p]"
    (sight,) = watch(tmp_path, script, "keep", "restore")[1:]
    assert (sight["text"], len(sight["readings"])) == ("日", 2)


def test_pauses_text_size_and_bubbles_keep_the_line(tmp_path):
    script = """[chara_new name=ann storage=ann][chara_show name=ann left=100 top=400 time=0]
[delay speed=100][autowc enabled=true ch=",." time="5,2"]
#ann
Ah, so. Yes[l][chara_move name=ann left=500 time=400][p]"""
    steps = 700, 100, ["set", "text_scale", 2], "bubble", 2000, "click", 200
    paused, going, large, bubble, _, _, moving = watch(tmp_path, script, *steps)
    assert [sight["text"] for sight in (paused, going, large, bubble)] == ["Ah,"] + ["Ah, "] * 3
    assert large["glyphs"][0]["cell"][3] == 2 * going["glyphs"][0]["cell"][3]
    assert (bubble["window"], moving["window"]) == ([100, 200, 300, 200], [300, 200, 300, 200])
    assert 300 < moving["glyphs"][0]["origin"][0] < 400


def test_autowc_pauses_only_the_text_that_it_was_on_for(tmp_path):
    script = '[delay speed=100]a,[autowc enabled=true ch="," time=9]b,c[autowc enabled=false],d[p]'
    texts = [sight["text"] for sight in watch(tmp_path, script, 400, 800, 300)]
    assert texts == ["a,b,", "a,b,", "a,b,c,d"]


@pytest.mark.parametrize(("dialect", "place"), [("kag3", [412, 162]), ("tyrano", [312, 112])])
def test_a_pinned_mark_is_measured_as_its_engine_does(tmp_path, dialect, place):
    script = "[position left=100 top=50 width=200 height=90][deffont size=24]"
    script += "[glyph fix=true left=300 top=100]A[p]"
    (sight,) = watch(tmp_path, script, "mark", settings=f'dialect = "{dialect}"')
    assert sight["mark"][:2] == place


@pytest.mark.parametrize(
    ("dialect", "box"),
    [("kagpy", "top=630 height=400 marginb=0"), ("tyrano", "top=0 height=100 marginb=60")],
    ids=["below-the-screen", "into-tyranos-margin"],
)
def test_a_page_holds_the_lines_that_can_be_seen(tmp_path, dialect, box):
    script = f"[position {box} margint=0][font size=30]1[r]2[r]3[r]4[p]"
    (sight,) = watch(tmp_path, script, 0, settings=f'dialect = "{dialect}"')
    assert sight["text"].split() == ["1", "2"]


def test_a_load_shows_the_last_page_and_paging_can_be_off(tmp_path):
    unpaged = ["set", "pages_text", False]
    first, whole, *_, loaded = watch(
        tmp_path, "1[r]2[r]3[r]4[r]5[p]", 0, unpaged, ["set", "pages_text", True], "keep", "restore"
    )
    assert [s["text"].split() for s in (first, whole, loaded)] == [[*"1234"], [*"12345"], ["5"]]
