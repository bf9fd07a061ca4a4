import csv
import json
from hashlib import sha256
from pathlib import Path

import pytest

import kagpy
from kagpy.importers import import_story
from kagpy.localization import add_translations
from kagpy.localization.catalog import Catalog, all_messages
from kagpy.voice import studio_of
from tests.editing.projects import write


def node(body, title="Start"):
    return f"title: {title}\n---\n{body}\n===\n"


@pytest.mark.parametrize(
    ("body", "picks", "seen"),
    [
        ("Ann: Hi.\nRain.\nAnn\\: no", (), ["Ann|Hi.", "Rain.", "Ann: no"]),
        ('<<declare $n = "Bo">>\n{$n}: I am {$n}, {1 < 2}', (), ["Bo|I am Bo, True"]),
        ("-> A\n  a\n  -> C\n    c\n-> B\n  b\nend", (1, 1), [["A", "B"], "a", ["C"], "c", "end"]),
        ("-> A <<if $x>>\n-> B <<if $y > 0>>\nend", (), ["end"]),
        ("<<if not $x>>\n-> A\n  a\n<<else>>\nb\n<<endif>>\nend", (1,), [["A"], "a", "end"]),
        ("{true or true and false} {round(2.5)} {010}", (), ["False 2 10"]),
        ("<<declare $rich = $n > 1>>\n{$rich}\n<<set $n to 2>>\n{$rich}", (), ["False", "True"]),
        ('<<set $n = 22>>\n[ordinal value={$n} two="%nd" other="%th"/]', (), ["22nd"]),
        ("=> a\n=> b <<if true>>\n<<wait 1>>\n<<stop>>", (), ["b"]),
        (
            "*sighs*\n; so\n@you\n\\#1\n\\[p\\] [b]x[/b]",
            (),
            ["*sighs*", "; so", "@you", "#1", "[p] x"],
        ),
    ],
)
def test_a_node_plays_as_in_yarn(imported, body, picks, seen):
    story = imported("yarn", node(body))
    assert story.play(*picks) == seen
    assert not story.notes


def test_a_jump_drops_the_detours_under_way_and_counts_their_visits(imported):
    start = node("<<detour A>>\nback\n<<detour B>>\nnever")
    rest = node("a", "A") + node("<<jump C>>", "B") + node('{visited_count("Start")}', "C")
    assert imported("yarn", start, rest).play() == ["a", "back", "1"]


def test_bracket_options_wait_for_the_end_of_their_node(imported):
    text = node("<<if false>>\n[[No|End]]\n<<endif>>\n[[Go|End]]\nhi") + node("bye", "End")
    assert imported("yarn", text).play(1) == ["hi", ["Go"], "bye"]


def test_commands_are_declared_and_take_no_built_in_name(imported):
    events = imported("yarn", node('<<fadeOut "to black" {1 + 1}>>\n<<p>>')).events()
    assert [(e["name"], e["attrs"]) for e in events if e["event"] == "tag"] == [
        ("fade_out", {"arg1": "to black", "arg2": "2"}),
        ("game_p", {}),
    ]


def test_tags_become_ids(imported):
    body = "Ann: Hi #line:a1 #voice:v\n-> X <<if true>> #line:b2\n-> Y #line:c3\n  z #voice:w"
    story = imported("yarn", node(body))
    table = (story.compilation.root / "yarn-ids.csv").read_text("utf-8").splitlines()
    texts = story.compilation.story.texts
    assert {
        (row["line"], row["voice"]): texts[row["kagpy"]]["segments"][0]["text"]
        for row in csv.DictReader(table)
    } == {
        ("line:a1", "voice:v"): "Hi",
        ("line:b2", ""): "X",
        ("line:c3", ""): "Y",
        ("", "voice:w"): "z",
    }


CLIP = next((Path(__file__).parents[2] / "samples/showcase/voice").rglob("*.ogg")).read_bytes
BESIDE = ["de.csv", "English", "German"]
TAGGED = """\
<<declare $n = 2>>
Ann: Hi \\#1, {$n} and {$n + 1}. #line:a1
Ann: [b]Well[pause=5/] [i]so[/b] then[/i]. #line:b2 #voice:ann/take_7
Sigh. #voice:ann/take_7
Ann: Hi \\#1, {$n} and {$n + 1}. #shadow:a1
{$n} [plural value={$n} one="pie" other="pies"/] #line:c3
Later. #line:e5
-> Go #line:d4"""
STRINGS = f"""\ufefflanguage,id,text,file,node,lineNumber,lock,comment\r
de,line:a1,Anna: {{1}} \\[und\\] {{0}}!,,,,{sha256(b"Ann: Hi #1, {0} and {1}.").hexdigest()[:8]},\r
de,line:b2,Anna：[b]Nun[pause=5/] [i]ja[/b] denn[/i].,,,,00000000,\r
de,line:c3,"{{0}} [plural value={{1}} one=""Torte"" other=""Torten""/]",,,,,\r
de,line:d4,(NEEDS UPDATE) Los,,,,,\r
de,line:e5,Later.,,,,,\r
de,line:gone,Weg,,,,,\r
"""


@pytest.mark.parametrize(
    "given", [["Story/game.yarnproject", *BESIDE], ["Story/a.yarn", *BESIDE], [""], None]
)
def test_translations_and_recordings_follow_their_tags(tmp_path, given):
    own, german = ("English", "German") if given else ("sounds", "sounds/de")
    clips = [f"{own}/Ann-a1.ogg", f"{own}/ann/take_7.ogg", f"{own}/a11.ogg", f"{german}/a1.ogg"]
    files = {"Story/a.yarn": node(TAGGED), "de.csv": STRINGS} | dict.fromkeys(clips, CLIP())
    named = {"en": {"assets": f"../{own}"}, "de": {"strings": "../de.csv", "assets": "../German"}}
    project = json.dumps({"baseLanguage": "en", "localisation": named})
    source = write(tmp_path / "in", files | ({"Story/game.yarnproject": project} if given else {}))
    notes = import_story([source / name for name in given or [""]], tmp_path / "out")
    places = {(Path(note.origin.file).name, note.origin.line) for note in notes}
    assert places == {("a11.ogg", 1), ("de.csv", 4), ("de.csv", 7)}

    write(tmp_path / "out", {"voice/e5.ogg": CLIP()})
    compilation = kagpy.compile_project(tmp_path / "out")
    assert not compilation.diagnostics and not add_translations(compilation)
    entries = Catalog(compilation, "de", all_messages(compilation)).entries
    assert [(e.translation, e.is_outdated) for e in entries if e.translation] == [
        ("{2} [[und] {f.n}!", False),
        (
            "[font bold=true]Nun[wait] [font italic=true]ja[resetfont]"
            "[font italic=true] denn[resetfont].",
            True,
        ),
        ("{2} [[und] {f.n}!", False),
        ("Los", True),
        ("Anna", False),
    ]
    takes = studio_of(compilation).all_takes()
    assert [take.clip.path for take in takes if take.is_heard] == [
        "voice/Ann-a1.ogg", "voice/ann/take_7.ogg", "voice/ann/take_7.ogg", "voice/Ann-a1.ogg",
        "voice/e5.ogg", "voice/de/a1.ogg", "voice/de/a1.ogg",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '{"sourceFiles": ["../**"]}',
        '{"sourceFiles": 1}',
        '{"baseLanguage": "?"}',
        '{"localisation": {"de": 1}}',
    ],
)
def test_a_broken_project_file_is_named(tmp_path, text):
    write(tmp_path, {"a.yarn": node("a"), "a.yarnproject": text})
    with pytest.raises(kagpy.KagpyError, match=r"a\.yarnproject"):
        import_story([tmp_path / "a.yarnproject"], tmp_path / "out")


def test_a_project_file_leads_to_nothing_that_was_not_given(tmp_path):
    project = json.dumps({"localisation": {"en": {"assets": "../private"}}})
    files = {"in/a.yarn": node("a #line:memo"), "in/a.yarnproject": project}
    write(tmp_path, files | {"private/memo.ogg": CLIP()})
    [note] = import_story([tmp_path / "in"], tmp_path / "out")
    assert "`../private` lies outside" in note.message
    assert not list((tmp_path / "out").rglob("*.ogg"))


def test_what_is_lost_is_reported_and_left_as_a_comment(imported):
    story = imported("yarn", node("a\n<<set $x to luck()>>"))
    assert [(note.origin.line, "`luck`" in note.message) for note in story.notes] == [(4, True)]
    script = story.compilation.root / "scenario" / "part0.ks"
    assert "; <<set $x to luck()>>" in script.read_text("utf-8")


def test_an_else_after_text_is_reported(imported):
    assert [note.origin.line for note in imported("yarn", node("a <<else>>")).notes] == [3]
