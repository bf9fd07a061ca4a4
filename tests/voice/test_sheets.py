"""`kagpy voice`, from the first sheet to the last retake."""

import pytest

from kagpy import compile_project
from kagpy.voice import studio_of
from tests.godot.projects import SAMPLES, picture
from tests.voice.conftest import clip

SCRIPT = """\
[chara_new name=ann jname=Annie storage=ann]
The kettle had just boiled.[p]
#Annie
Is anyone at home this evening?[p]
I brought[wait time=9] the [font bold=true]key[resetfont].[p]
#Bo
=Come in.[p]
"""
SHORT, LONG = clip((0.25, 1)), clip((1.5, 1))


@pytest.fixture
def voiced(project):
    project.write({"first.ks": SCRIPT, "fgimage/ann.png": picture()})
    project.kagpy("voice", "sheet")
    return project


def export(project):
    return project.kagpy("export", "-o", project.root.parent / "game")


def test_each_actor_gets_their_whole_sentences_with_a_cue(voiced):
    first, second = voiced.rows("ann")
    assert (first["cue"], first["place"]) == ("The kettle had just boiled.", "first.ks:4")
    assert second["text"] == "I brought[wait] the [font bold=true]key[resetfont]."
    assert (second["file"], second["status"]) == (f"ann_{second['id']}.ogg", "missing")
    assert [row["text"] for row in voiced.rows("Bo")] == ["'=Come in."]
    assert len(voiced.rows("narrator")) == 1


def test_a_speaker_is_followed_through_jumps_and_choices(project):
    script = (
        "#Ann\nOne[link target=*a]A[endlink][link target=*b color=&f.c]B[endlink][s]\n"
        "*b\nTwo[p]\n#&f.name\nThree[p][jump target=*c]\n#Bo\n*c\nFour[p][s]\n*a\nFive[p]"
    )
    project.write({"first.ks": script})
    assert [(line.actor, line.text) for line in project.studio().script.lines] == [
        ("Ann", "One"), ("Ann", "Two"), ("&f.name", "Three"), ("&f.name", "Four"), ("Ann", "Five"),
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["{}.wav", "Ann/act 1/ANN_{}_take3.WAV", "ann/{}.wav"])
def test_a_file_that_is_dropped_in_is_exported(voiced, name):
    voiced.drop("anyone", LONG, name)
    voiced.kagpy("voice", "sheet")
    row = voiced.rows("ann")[0]
    assert (row["status"], row["duration"]) == ("recorded", "1.50")
    export(voiced)
    assert [p.read_bytes() for p in voiced.root.parent.glob("game/**/*.[wW][aA][vV]")] == [LONG]


def test_the_report_lists_what_is_missing_outdated_unplayable_and_unused(voiced):
    voiced.drop("anyone", SHORT)
    voiced.drop("Come in", b"fLaC", "{}.ogg")
    voiced.write({"voice/0123456789abcde.wav": SHORT})
    voiced.edit("this evening", "this morning")
    lines = voiced.kagpy("voice", "status", "--strict", status=1).splitlines()
    assert [line.split(": ")[1] for line in lines[:4]] == [
        "outdated", "missing", "unplayable", "unused",
    ]  # fmt: skip
    assert "this evening?”, but it is now “ann: Is anyone at home this morning?”" in lines[0]
    assert "FLAC" in lines[2]
    assert lines[4:] == ["ann: 1 outdated, 1 missing; 0:00", "Bo: 1 unplayable; 0:00"]
    assert "Outdated takes: 1" in export(voiced)


def test_only_other_words_or_another_speaker_outdate_a_take(voiced):
    voiced.drop("Come in", SHORT)
    export(voiced)
    voiced.edit("Come in", "[font size=9]Come\nin")
    assert voiced.statuses() == ["recorded"]
    voiced.edit("#Bo", "#Cy")
    assert voiced.statuses() == ["outdated"]
    voiced.drop("Come", LONG)
    assert voiced.statuses() == ["recorded"]


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8", ","), ("utf-16", "\t"), ("utf-8-sig", ";")]
)
def test_a_sheet_comes_back_with_marks_names_and_notes(voiced, encoding, delimiter):
    first = {"file": "Session 1/A-001.wav", "status": "Retake", "notes": "=too slow, é"}
    voiced.fill_in("ann", first, {"status": "silent"}, encoding=encoding, delimiter=delimiter)
    voiced.write({"voice/Session 1/a-001.wav": SHORT})
    assert "would be lost" in voiced.kagpy("voice", "sheet", status=1)
    voiced.kagpy("voice", "import", voiced.root / "voice-sheets")
    assert voiced.statuses() == ["retake", "silent"]
    voiced.kagpy("voice", "sheet", "--todo", "--actor", "ann")
    assert [row["notes"] for row in voiced.rows("ann")] == ["'=too slow, é"]
    voiced.write({"voice/Session 1/a-001.wav": LONG})
    voiced.kagpy("voice", "import", voiced.sheet("ann"))
    assert voiced.statuses() == ["recorded", "silent"]
    voiced.kagpy("voice", "status", "--strict")


def test_an_approval_is_of_the_words_on_the_sheet(voiced):
    voiced.drop("Come in", SHORT)
    voiced.edit("Come in.", "Come in!")
    voiced.kagpy("voice", "sheet")
    assert voiced.statuses() == ["outdated"]
    voiced.fill_in("Bo", {"status": "approved"})
    voiced.kagpy("voice", "import", voiced.sheet("Bo"))
    assert voiced.statuses() == ["approved"]
    voiced.edit("Come in!", "Come in?")
    voiced.kagpy("voice", "import", voiced.sheet("Bo"))
    assert voiced.statuses() == ["outdated"]


@pytest.mark.parametrize("mistake", [{"status": "done"}, {"id": "1.2E+14"}, {"locale": "../x"}])
def test_a_bad_row_is_named_and_nothing_is_taken_up(voiced, mistake):
    before = (voiced.root / "voice/takes.csv").read_bytes()
    voiced.fill_in("ann", {"status": "silent"}, mistake)
    assert "ann.csv:3: " in voiced.kagpy("voice", "import", voiced.sheet("ann"), status=1)
    assert (voiced.root / "voice/takes.csv").read_bytes() == before


def test_a_translation_has_its_own_sheet_and_takes(voiced):
    voiced.kagpy("translate", "extract", "--locale", "ja")
    catalog = voiced.root / "locale/ja.po"
    text = catalog.read_text("utf-8").replace('in."\nmsgstr ""', 'in."\nmsgstr "どうぞ。"')
    catalog.write_text(text, "utf-8")
    voiced.kagpy("voice", "sheet", "--locale", "JA")
    assert voiced.rows("Bo.ja")[0]["translation"] == "どうぞ。"
    voiced.drop("Come in", SHORT, "ja/{}.wav")
    voiced.drop("Come in", LONG)
    catalog.write_text(text.replace("どうぞ", "入って"), "utf-8")
    assert (voiced.statuses("ja"), voiced.statuses()) == (["outdated"], ["recorded"])


def test_sounds_that_tags_play_are_no_takes(project):
    project.write({"first.ks": "[playse storage=voice/a]Hi[p]", "voice/a.wav": SHORT})
    assert studio_of(compile_project(project.root)) is None
    assert "unused" not in project.kagpy("voice", "status")


def test_a_cut_lines_clip_is_unused_though_a_computed_name_could_reach_it(project):
    project.write({"first.ks": "[playse storage=&f.sound]Hi.[p]", "kagpy.toml": 'dialect = "kag3"'})
    project.drop("Hi", SHORT)
    project.edit("Hi.", "Something else.")
    assert ": unused: " in project.kagpy("voice", "status")


def test_the_showcase_is_voiced_in_full(project):
    project.root = SAMPLES / "showcase"
    assert "Mira (ja): 6 recorded" in project.kagpy("voice", "status", "--strict")


def test_an_actor_reads_brackets_as_the_player_shows_them(project):
    project.write({"first.ks": "#Bo\n{All} of it, [[really].[p]"})
    project.drop("All", SHORT)
    project.kagpy("voice", "sheet")
    assert project.rows("Bo")[0]["text"] == "{All} of it, [really]."
    project.fill_in("Bo", {"status": "approved"})
    project.kagpy("voice", "import", project.sheet("Bo"))
    assert project.statuses() == ["approved"]


@pytest.mark.parametrize("is_late", [False, True])
def test_a_clip_follows_a_line_whose_id_is_in_doubt_until_it_is_approved(project, is_late):
    scenes = ["*a\n#Bo\nYes.[p]\n", "*b\n#\nThe kettle had just boiled.[p]\n"]
    project.write({"first.ks": "".join(scenes)})
    project.kagpy("voice", "sheet")
    delivery = {"voice/" + project.rows("Bo")[0]["file"].replace(".ogg", ".wav"): SHORT}
    if not is_late:
        project.write(delivery)
        export(project)
    project.write({"first.ks": "".join(reversed(scenes)).replace("*a", "*c")})
    assert "gets a new id" in export(project)
    project.write(delivery)
    assert "Doubtful takes: 1" in export(project)
    assert [p.read_bytes() for p in project.root.parent.glob("game/**/*.wav")] == [SHORT]
    assert ": doubtful: voice/Bo_" in project.kagpy("voice", "status", "--strict", status=1)
    project.kagpy("voice", "sheet")
    assert project.id_of("Yes") in project.rows("Bo")[0]["file"]
    project.fill_in("Bo", {"status": "approved"})
    project.kagpy("voice", "import", project.sheet("Bo"))
    project.kagpy("voice", "status", "--strict")


def test_a_copy_beside_a_line_shares_its_clip_until_it_has_its_own(project):
    project.write({"first.ks": "Knock.[p]\n"})
    project.drop("Knock", SHORT)
    export(project)
    project.write({"first.ks": "Knock.[p]\nKnock.[p]\n"})
    export(project)
    assert project.statuses() == ["recorded", "doubtful"]
    project.write({f"voice/{project.studio().script.lines[1].ids[0]}.wav": LONG})
    assert [(t.status, t.sound.seconds) for t in project.studio().takes("")] == [
        ("recorded", 0.25), ("recorded", 1.5),
    ]  # fmt: skip


def test_two_sentences_that_become_one_keep_both_clips_until_it_is_recorded_anew(project):
    def heard():
        export(project)
        return sorted(path.read_bytes() for path in project.root.parent.glob("game/**/*.wav"))

    project.write({"first.ks": "It is warm.[wait time=9]And yet it snows.[p]\n"})
    project.drop("warm", SHORT)
    project.drop("snows", LONG)
    export(project)
    project.edit("warm.", "warm,")
    assert (heard(), project.statuses()) == (sorted([SHORT, LONG]), ["outdated"])
    project.drop("warm", whole := clip((2, 1)))
    assert heard() == heard() == [whole]
    assert ": unused: " in project.kagpy("voice", "status")
