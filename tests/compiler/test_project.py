"""Finding a project, its settings, its dialect and its files."""

import pytest

from kagpy.compiler import compile_project
from kagpy.errors import KagpyError
from tests.compiler.projects import codes_of, compile_files, play, texts_of, write_files

STORY = "*start\n#{0}\n{1}[l]\n[jump target=*end]\n*end\n{1}[p]\n"
JAPANESE = "今日はとても良い天気ですね。①番の電車に乗りましょう。"
CHINESE = "今天的天气真好，我们一起去公园散步吧。"


@pytest.mark.parametrize("first", ["first.ks", "Scenario/First.KS", "Data/scenario/first.ks"])
def test_the_first_script_is_found_in_any_case(first):
    assert texts_of(play(compile_files({first: "Hello"}))) == ["Hello"]


def test_a_script_inside_a_project_brings_the_projects_settings(tmp_path):
    files = {"kagpy.toml": 'title = "T"', "scenario/first.ks": "1", "scenario/act/two.ks": "2"}
    write_files(tmp_path, files)
    compilation = compile_project(tmp_path / "scenario/act/two.ks")
    assert (compilation.project.look["title"], texts_of(play(compilation))) == ("T", ["2"])


def test_a_lone_script_ignores_its_neighbours(tmp_path):
    write_files(tmp_path, {"mine.ks": "Hello", "other.ks": "[broken"})
    assert compile_project(tmp_path / "mine.ks").diagnostics == []


def test_a_folder_with_no_story_is_refused(tmp_path):
    with pytest.raises(KagpyError, match=r"there is no first\.ks"):
        compile_project(tmp_path)


@pytest.mark.parametrize(
    ("config", "dialect", "size", "padding"),
    [
        (';System.title = "T";\n;scWidth = 800; // px\n;scHeight = 600;', "kag3", (800, 600), None),
        (";projectID = x\n;System.title = T\n;scWidth = 960", "tyrano", (960, 720), 10),
    ],
)
def test_config_tjs_tells_the_dialect_and_the_screen(tmp_path, config, dialect, size, padding):
    write_files(tmp_path, {"data/system/Config.tjs": config, "data/scenario/first.ks": "a"})
    project = compile_project(tmp_path).project
    assert (project.dialect.name, project.look["title"]) == (dialect, "T")
    assert (project.look["width"], project.look["height"]) == size
    assert project.look["window"].get("padding") == padding


def test_ignore_cr_comes_from_config_tjs_unless_it_is_set():
    files = {"system/Config.tjs": ";global.ignoreCR = false;", "first.ks": "a\nb\\"}
    assert texts_of(play(compile_files(files))) == ["a\nb"]
    assert texts_of(play(compile_files(files, ignore_cr=True))) == ["ab\\"]


@pytest.mark.parametrize(
    ("start", "text"), [("two.ks", "AB"), ("Two*b", "B"), ("*later", "later")], ids=str
)
def test_start_names_a_file_or_a_label(start, text):
    files = {"first.ks": "first\n*later\nlater", "two.ks": "A\n*b\nB"}
    assert texts_of(play(compile_files(files, "kag3", start=start))) == [text]


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('\ndialet = "kag3"', "kagpy.toml:2: unknown setting `dialet`. Did you mean `dialect`?"),
        ('dialect = "renpy"', "kagpy.toml:1: `dialect` is 'renpy'"),
        ('width = "wide"', "`width` must be a number"),
        ("height = 0", "`height` must be from 1"),
        ('ignore = "wv"', "`ignore` must be a list of names"),
        ('encodings = ["klingon"]', "unknown encoding `klingon`"),
        ("[speaker]\npattern = 'Ann:'", "kagpy.toml:2: `pattern` needs a group"),
        ("[speaker]\npattern = '('", "is not a regular expression"),
        ('[commands.go]\ninputs = { to = "place" }', "must be one of string, integer, boolean"),
        ('preload = ["gone.ks"]', "there is no script `gone.ks`"),
        ('start = "first.ks*nope"', "there is no label `*nope`"),
        ('entries = ["*nope"]', "there is no label `*nope`"),
        ("title = ", "kagpy.toml"),
    ],
)
def test_a_bad_setting_is_named(toml, complaint):
    with pytest.raises(KagpyError) as raised:
        compile_files({"kagpy.toml": toml, "first.ks": "a"})
    assert complaint in str(raised.value)


@pytest.mark.parametrize("dialect", ["kagpy", "kag3"])
def test_what_the_game_enters_and_sets_counts_as_reached_and_set(dialect):
    files = {"first.ks": "[s]\n*shop\nYou have [emb exp=f.coins].", "inn.ks": "Welcome."}
    assert set(codes_of(compile_files(files, dialect))) == {"unreachable-text", "unset-variable"}
    declared = compile_files(files, dialect, entries=["*shop", "inn"], game_variables=["f.coins"])
    assert (declared.diagnostics, declared.story.flows) == ([], ["first.ks", "inn.ks"])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", JAPANESE), ("utf-8-sig", JAPANESE), ("utf-16", JAPANESE), ("cp932", JAPANESE),
        ("gbk", CHINESE), ("cp1252", "Déjà vu, ça m’étonne à peine, chère amie."),
        ("cp1251", "Сегодня очень хорошая погода, пойдём гулять."),
        ("cp949", "오늘은 날씨가 정말 좋네요. 같이 산책하러 가요."),
    ],
)  # fmt: skip
def test_a_story_reads_the_same_however_it_is_saved(encoding, words, end):
    text = STORY.format("Ann", words)
    compilation = compile_files({"first.ks": text.replace("\n", end).encode(encoding)})
    assert play(compilation) == play(compile_files(text))
    assert bool(compilation.assumed_encodings) == (not encoding.startswith("utf"))


def test_the_encodings_setting_settles_a_guess():
    compilation = compile_files({"first.ks": "安".encode("big5")}, encodings=["Big5"])
    assert (texts_of(play(compilation)), compilation.assumed_encodings) == (["安"], {})


def test_each_file_has_its_own_encoding():
    files = {"first.ks": f"{JAPANESE}[jump storage=b.ks]".encode("cp932")}
    compilation = compile_files(files | {"b.ks": CHINESE.encode("gbk")}, "kag3")
    assert texts_of(play(compilation)) == [JAPANESE + CHINESE]


@pytest.mark.parametrize("name", ["ann/sad", "ANN\\Sad.PNG", "\"&'Ann/' + f.mood\""])
def test_an_asset_needs_no_extension_or_exact_case(name):
    script = f"[eval exp=\"f.mood='sad'\"][image layer=0 storage={name}]"
    compilation = compile_files({"first.ks": script, "FgImage/Ann/sad.png": b""})
    assert play(compilation)[0]["attrs"]["storage"] == "FgImage/Ann/sad.png"
    assert compilation.story.assets == ["FgImage/Ann/sad.png"]


@pytest.mark.parametrize("name", ["sea.m4a", "sea", "&f.n"])
def test_a_twin_that_godot_can_play_is_preferred(name):
    script = f"[eval exp=\"f.n='sea.m4a'\"][playbgm storage={name}]"
    compilation = compile_files({"first.ks": script, "bgm/sea.m4a": b"", "bgm/sea.ogg": b""})
    assert play(compilation)[0]["attrs"]["storage"] == "bgm/sea.ogg"
    assert compilation.story.assets == ["bgm/sea.ogg"]


def test_nothing_outside_the_project_is_found(tmp_path):
    script = "[bg storage=../../secret.png][bg storage=link.png]"
    write_files(tmp_path, {"secret.png": b"", "game/first.ks": script, "game/bgimage/a.png": b""})
    (tmp_path / "game/bgimage/link.png").symlink_to(tmp_path / "secret.png")
    compilation = compile_project(tmp_path / "game")
    assert (codes_of(compilation), compilation.story.assets) == (["missing-file"] * 2, [])
