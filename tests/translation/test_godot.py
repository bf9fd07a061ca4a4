"""Languages in the Godot player, and `kagpy proof`."""

import shutil

import pytest

from kagpy import compile_project
from kagpy.exporting import export_project
from tests.godot.projects import SAMPLES, captions, drive, picture
from tests.translation.agreement import agreement
from tests.translation.projects import Project

pytestmark = pytest.mark.usefixtures("godot")
SMALL_WINDOW = "[position width=400 height=140]\n"
WIDE_MARGINS = """[gd_resource type="Theme" format=3]
[sub_resource type="StyleBoxFlat" id="box"]
content_margin_left = 900.0
[resource]
KagWindow/styles/panel = SubResource("box")
"""


def test_the_reader_changes_language_in_the_settings_and_it_is_kept(project, tmp_path):
    script = "[image storage=sign layer=0]\n[nowait][cm]\n#Ann\nOne.[p]Two.[p]Three.[p]"
    signs = {"fgimage/sign.png": picture((90, 40)), "locale/ja/fgimage/sign.png": picture((50, 40))}
    project.write(signs).write(script).translate(
        {"One.": "一。", "Two.": "二。[p]続き。", "Ann": "アン"}
    )
    export_project(compile_project(project.root), tmp_path / "game")
    boot = ["boot", {"save_folder": str(tmp_path / "saves"), "title_screen": 2}]
    steps = [boot, ["call", "perform", ["settings"]], ["press", "日本語"], ["press", "閉じる"]]
    english, _, menu, changed, turned, rest = drive(tmp_path / "game", *steps, "click", "click")
    assert (english["text"], changed["text"]) == ("One.", "一。")
    assert (turned["text"], rest["text"]) == ("二。\n", "続き。")
    assert {"言語", "文字の速さ"} <= set(menu["labels"])
    assert [button["caption"] for button in menu["buttons"] if button["focus"]] == ["日本語"]
    assert "アン" in changed["labels"]
    assert "オート" in captions(changed)
    assert [sight["pictures"][0]["box"][2] for sight in (english, changed)] == [90, 50]
    assert drive(tmp_path / "game", boot)[0]["text"] == "一。"


def test_proof_finds_overflow_and_missing_glyphs_in_each_language(project):
    lines = ["Short.[p]", "[if exp=f.never]", "Long words " * 8 + "[p]", "[endif]", "Paged.[p]"]
    project.write(SMALL_WINDOW + "\n".join([*lines, "A[l][r]", "B[l][r]", "C[p]"]))
    words = {"Short.": "長い" * 15, "Paged.": "一[p]二[p]三\U0010fffd", "Long words " * 8: "短い"}
    result = project.translate(words).run("proof")
    found = [line.split("first.ks:")[1].split(": ")[:2] for line in result.output.split("\n")[:-3]]
    assert found == [
        ["4", "overflow in en"], ["9", "overflow in en"],
        ["2", "overflow in ja"], ["6", "missing-glyph in ja"], ["9", "overflow in ja"],
    ]  # fmt: skip
    assert result.exit_code == 1


def test_the_showcase_fits_and_its_font_covers_both_languages():
    result = Project(SAMPLES / "showcase").run("proof")
    assert (result.exit_code, result.output.count("glyphs missing: 0")) == (0, 2)


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_proof_agrees_with_the_player_on_a_cramped_showcase(tmp_path, locale):
    root = shutil.copytree(SAMPLES / "showcase", tmp_path / "showcase")
    cast = root / "scenario" / "cast.ks"
    cast.write_text(SMALL_WINDOW + cast.read_text("utf-8"), "utf-8")
    counts = agreement(root, locale, readings=4, waits=60)
    assert counts.keys() == {(True, True), (False, False)}
    assert counts.total() >= 20


def test_a_story_in_japanese_alone_has_japanese_menus_and_no_choice_of_language(project, tmp_path):
    project.write({"kagpy.toml": 'language = "ja"', "first.ks": "雪。[p]"})
    export_project(compile_project(project.root), tmp_path / "game")
    title, settings = drive(tmp_path / "game", ["boot", {}], ["press", "設定"])
    assert captions(title)[0] == "はじめから"
    assert ("文字の速さ" in settings["labels"], "言語" in settings["labels"]) == (True, False)


def test_proof_takes_the_theme_of_a_game(project, tmp_path):
    project.write("Words that fit the usual window. " * 3 + "[p]").run(
        "export", "-o", tmp_path / "g"
    )
    (tmp_path / "g" / "story" / "theme.tres").write_text(WIDE_MARGINS)
    assert project.run("proof").exit_code == 0
    assert "first.ks:1: overflow" in project.run("proof", "--game", tmp_path / "g").output
