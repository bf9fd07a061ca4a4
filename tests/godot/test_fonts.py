"""Which fonts an export bundles, and what is in them."""

import io
import json

import pytest
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

from kagpy.godot.engine import run_headless
from kagpy.godot.fonts import tables
from kagpy.godot.fonts.characters import GODOT_FONT
from tests.godot.projects import build, write_files
from tests.godot.typefaces import typeface

HAN = "港鍵倉庫鑰匙钥仓库鬱"
LATIN = "".join(map(chr, range(32, 127)))
INSTALLED = {
    "a/Closed.ttf": typeface("Closed Sans JP", HAN + "のกข", terms="All rights reserved."),
    "b/JP-Bold.ttf": typeface("Heavy Sans JP", HAN + "のあ", weight=700),
    "b/JP.ttf": typeface("Open Sans JP", LATIN + HAN + "のあかぎ"),
    "b/KR.ttf": typeface("Open Sans KR", HAN + "항구"),
    "b/SC.ttf": typeface("Open Sans SC", HAN),
    "b/TC.ttf": typeface("Open Sans TC", HAN),
    "c/Signs.ttf": typeface("Signs", "♪☂"),
    "c/broken.ttf": b"not a font",
}


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    write_files(tmp_path / "installed", INSTALLED)
    monkeypatch.setenv("KAGPY_FONT_PATH", str(tmp_path / "installed"))


def listed(tmp_path):
    roles = json.loads((tmp_path / "game/story/fonts/fonts.json").read_bytes())
    return {role: names for role, names in roles.items() if names}


def opened(tmp_path, role="first"):
    return TTFont(tmp_path / "game/story/fonts" / listed(tmp_path)[role][0])


def beyond_latin(font):
    return set(map(chr, font.getBestCmap())) - set(LATIN)


def test_no_font_is_bundled_where_godots_own_suffices(tmp_path):
    assert build(tmp_path, "Café, Привет, “καλά”\u200d…[p]").notes == []
    assert not (tmp_path / "game/story/fonts").exists()


@pytest.mark.parametrize(
    ("text", "region"), [("港の鍵", "jp"), ("仓库钥匙", "sc"), ("倉庫鑰匙", "tc"), ("항구", "kr")]
)
def test_the_font_suits_the_language_and_holds_only_the_storys_text(tmp_path, text, region):
    assert build(tmp_path, text + "[p]").notes == []
    assert listed(tmp_path) == {"first": [f"1-open-sans-{region}.otf"]}
    assert beyond_latin(opened(tmp_path)) == set(text)


def test_names_readings_captions_and_script_count_as_text(tmp_path):
    script = "#港\n[ruby text=かぎ]鍵[eval exp=\"f.x = '倉'\"][emb exp=f.x][p]"
    build(tmp_path, script + "[glink text=庫 target=*a][s]\n*a", 'title = "の"')
    assert beyond_latin(opened(tmp_path)) == set("港かぎ鍵倉庫の")


def test_a_story_with_a_text_field_gets_what_a_player_may_type(tmp_path):
    build(tmp_path, "港の[edit name=f.name][s]")
    assert set("あ倉庫鬱") < beyond_latin(opened(tmp_path))


def test_a_few_signs_do_not_change_the_font_of_the_text(tmp_path):
    build(tmp_path, "She hummed all the way to 港の harbor ♪[p]")
    assert listed(tmp_path) == {"last": ["1-open-sans-jp.otf", "2-signs.otf"]}


def test_the_licence_goes_with_the_font_whose_name_is_not_reused(tmp_path):
    build(tmp_path, "港の鍵[p]")
    terms = (tmp_path / "game/story/fonts/1-open-sans-jp-license.txt").read_text("utf-8")
    assert "Copyright of Open Sans JP" in terms and "PERMISSION & CONDITIONS" in terms
    names = opened(tmp_path)["name"]
    assert (names.getDebugName(1), names.getDebugName(13)) == ("StoryText", terms)


def test_a_font_with_no_open_licence_is_never_shipped(tmp_path):
    (note,) = build(tmp_path, "กข[p]").notes
    assert "ก (U+0E01), ข (U+0E02)" in note and "fonts/" in note
    assert not (tmp_path / "game/story/fonts").exists()


def test_the_projects_own_font_comes_first_and_others_fill_its_gaps(tmp_path):
    files = {
        "Fonts/A-Bold.ttf": typeface("Mine", "港", terms="", weight=700),
        "Fonts/B.woff2": typeface("Mine", LATIN + "港鬱", terms="", flavor="woff2"),
        "Fonts/LICENSE": "Ours",
        "Fonts/more/Spooky.ttf": typeface("Old Hand", "港の", terms=""),
        "Fonts/more/Unused.ttf": typeface("Never Named", "港", terms=""),
        "Fonts/torn.otf": "OTTO",
    }
    report = build(tmp_path, '港の[font face="Old Hand"]鍵[p]', files=files)
    assert report.notes == ["Fonts/torn.otf is not a font, or is damaged."]
    assert listed(tmp_path) == {
        "first": ["1-mine.otf"],
        "last": ["2-open-sans-jp.otf"],
        "face old hand": ["3-old-hand.otf"],
    }
    assert set(map(chr, opened(tmp_path).getBestCmap())) == set(LATIN + "港")
    assert (tmp_path / "game/story/fonts/license-1.txt").read_text() == "Ours"


def test_a_variable_font_is_set_to_its_regular_weight(tmp_path):
    build(tmp_path, "港[p]", files={"fonts/v.ttf": typeface("V", "港", is_variable=True)})
    font = opened(tmp_path)
    assert font["glyf"][font.getBestCmap()[ord("港")]].xMax == 800


def build_with(tmp_path, font):
    data = io.BytesIO()
    font.save(data)
    build(tmp_path, "港鍵[p]", files={"fonts/own.ttf": data.getvalue()})
    return opened(tmp_path)


def test_a_font_that_forbids_subsetting_ships_whole(tmp_path):
    font = TTFont(io.BytesIO(typeface("Whole", HAN)))
    font["OS/2"].fsType = 0x100
    shipped = build_with(tmp_path, font)
    assert (beyond_latin(shipped), shipped["name"].getDebugName(1)) == (set(HAN), "Whole")


def test_kerning_of_the_older_kind_survives(tmp_path):
    font, pairs = TTFont(io.BytesIO(typeface("Old", "倉庫港鍵"))), KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {("u6e2f", "u9375"): -50}
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [pairs]
    shipped = build_with(tmp_path, font)
    pair = tuple(shipped.getBestCmap()[ord(character)] for character in "港鍵")
    assert shipped["kern"].kernTables[0].kernTable == {pair: -50}


def test_only_a_new_character_makes_a_new_subset(tmp_path, monkeypatch):
    monkeypatch.setenv("KAGPY_CACHE", str(tmp_path / "cache"))
    calls, real = [], tables.subset
    monkeypatch.setattr(tables, "subset", lambda *given: calls.append(1) or real(*given))
    counts = []
    for script in ("港の鍵[p]", "鍵の港, again[p]", "港の倉[p]"):
        build(tmp_path, script)
        counts.append(len(calls))
    assert counts == [1, 1, 2]
    build(tmp_path, "Plain again[p]")
    assert not (tmp_path / "game/story/fonts").exists()


def test_an_owners_project_is_told_about_line_break_data(tmp_path):
    write_files(tmp_path / "game", {"project.godot": "config_version=5\n"})
    assert build(tmp_path, "Hello[p]").notes == []
    (note,) = build(tmp_path, "港の鍵[p]").notes
    assert "Include Text Server Data" in note


PROBE = """extends SceneTree
func _initialize() -> void:
	var own := ThemeDB.fallback_font
	var fonts = load("res://addons/kagpy/view/bundled_fonts.gd").new("res://story")
	var themed := FontVariation.new()
	var facts := {
		"own": Array(own.get_supported_chars().to_utf32_buffer().to_int32_array()),
		"has": Array("港♪é鬱".split()).map(func(c): return fonts.font(own).has_char(ord(c))),
		"places": [fonts.chain(own).find(own), fonts.chain(themed).find(themed)],
	}
	print("facts: ", JSON.stringify(facts))
	quit()
"""


def test_godot_finds_each_glyph_in_its_own_font_or_a_bundled_one(godot, tmp_path):
    build(tmp_path, "港の鍵♪[p]")
    write_files(tmp_path / "game", {"probe.gd": PROBE})
    output = run_headless(tmp_path / "game", ["-s", "probe.gd"], timeout=60, marker="facts: ")
    facts = json.loads(output.partition("facts: ")[2].partition("\n")[0])
    assert set(map(chr, facts["own"])) >= GODOT_FONT
    assert facts["has"] == [True, True, True, False]
    assert facts["places"] == [1, 0]
