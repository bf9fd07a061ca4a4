"""PO files: what goes into them, and what edits do to them."""

import pytest

from kagpy.localization import phrases
from kagpy.localization.exchange import extract
from tests.godot.projects import SAMPLES
from tests.translation.projects import Project

STORY = """\
[title name="Chapter 1"]
#Ann
Hello, [emb exp="f.name"]![l][r]
Wait,[wait time=100] it is [font bold=true]here[resetfont].[p]
[link target=*go]Go on[endlink][r]
[s]
*go
[cm]
[if exp="f.brave"]
A "quoted" \\ {brace}.[p]
[else]
Otherwise.[p]
[endif]
After.[p]
"""
HERE = "Wait,[wait] it is [font bold=true]here[resetfont]."


def test_an_entry_is_a_whole_sentence_with_its_context(project):
    assert project.write(STORY).run("translate extract", "--locale", "ja").exit_code == 0
    text = project.po.read_text("utf-8")
    sources = ["Hello, {f.name}!", HERE, "Go on", 'A "quoted" \\ {{brace}.', "Otherwise.", "After."]
    assert list(project.entries()) == [*sources, "Chapter 1", "Ann"]
    assert "#. Ann | first.ks\n#: first.ks:3\n" in text
    assert '#. Ann | first.ks*go | after “Go on”; in [if exp="f.brave"]\n#: first.ks:10\n' in text
    assert (
        '#. Ann | first.ks*go | after “Go on”; not in [if exp="f.brave"]\n#: first.ks:12\n' in text
    )
    assert "#. Ann | first.ks*go | after “Go on”\n#: first.ks:14\n" in text
    assert 'msgid "Save"\nmsgstr "セーブ"' in text
    before = project.files()
    project.run("translate extract")
    assert project.files() == before


def test_the_context_tells_the_speaker_the_ways_in_and_the_values(project):
    script = """\
#&f.name
Hi, [emb exp=f.pet case=upper].[p]
[if exp="f.n > 2"]Many.[p][elsif exp=f.n]Some.[p][endif]
[pool][variant]Rain.[p][variant weight=2]Sun.[p][endpool]
#Ann
[link target=*a color=&f.color]Sort[endlink][link target=*b]Go[endlink][s]
*a
[sort lost=*c]Sorted.[p][jump target=*b]
*b
Outside.[p][s]
*c
Oops.[p]
"""
    settings = '[commands.sort]\noutcomes = ["done", "lost"]'
    project.write({"first.ks": script, "kagpy.toml": settings})
    contexts = {e.source: e.context for e in extract(project.compiled(), "ja").entries}
    assert list(contexts.values())[:10] == [
        "&f.name | first.ks | {1} comes from f.pet",
        '&f.name | first.ks | in [if exp="f.n > 2"]',
        '&f.name | first.ks | not in [if exp="f.n > 2"]; in [elsif exp=f.n]',
        "&f.name | first.ks | in [variant]",
        "&f.name | first.ks | in [variant weight=2]",
        "choice | first.ks",
        "choice | first.ks",
        "Ann | first.ks*a | after “Sort”",
        "Ann | first.ks*b | after “Go”, among other ways",
        "Ann | first.ks*c | after [sort] ends as lost",
    ]


def test_an_edited_line_keeps_its_translation_as_outdated(project):
    project.write("Teh rain fell.[p]\nIt stopped.[p]\n").translate({"Teh rain fell.": "雨だ。"})
    project.write("First.[p]\nThe rain fell.[p]\nIt stopped.[p]\n")
    assert project.texts() == ["First.", "雨だ。", "It stopped."]
    project.run("translate extract")
    assert '#, fuzzy\n#| msgid "Teh rain fell."\n' in project.po.read_text("utf-8")
    assert project.entries()["The rain fell."].is_outdated
    project.write("Teh rain fell.[p]\nIt stopped.[p]\n")
    assert not project.entries()["Teh rain fell."].is_outdated


def test_a_script_that_nothing_leads_to_for_a_while_gets_its_translations_back(project):
    words = {"Yes.": "はい。", "No.": "いいえ。"}
    files = {
        "kagpy.toml": 'dialect = "tyrano"',
        "a.ks": "Yes.[p][jump storage=b.ks]",
        "b.ks": "No.[p]",
    }
    project.write(files).write("[jump storage=a.ks]").translate(words)
    project.write("[jump storage=slip.ks]").run("translate extract")
    assert project.entries() == {}
    assert project.write("[jump storage=a.ks]").texts() == list(words.values())


def test_a_stray_space_before_a_tag_does_not_begin_the_sentence(project):
    project.write({"kagpy.toml": 'dialect = "kag3"', "first.ks": " [wait time=9]\nHello.[p]"})
    assert list(project.entries()) == ["Hello."]


def test_a_cut_passage_keeps_its_translations_until_it_is_back(project):
    passage = "One cat.[p]\nTwo dogs bark.[p]\nThree birds sing.[p]\n"
    project.write(f"Start.[p]\n{passage}").translate({"Two dogs bark.": "犬。"})
    project.write("Start.[p]\n").run("translate extract")
    assert '#~ msgstr "犬。"' in project.po.read_text("utf-8")
    assert project.write(f"Start.[p]\n{passage}").texts()[2] == "犬。"


LONG = "The lamp by the door of the old boathouse was out."
IN_DOUBT = {
    "moved and renamed": ("*a\nNo.[p]\n*b\nOn.[p]", "*b\nOn.[p]\n*c\nNo.[p]", ["<2>", "<1>"]),
    "one of two letters": ("……[p]", "…![p]", ["<1>"]),
    "moved alone": (f"No.[p]{LONG}[p]", f"{LONG}[p]No.[p]", ["<2>", "<1>"]),
    "its only letter": ("あ[p]", "え[p]", ["<1>"]),
    "half rewritten": (f"{LONG}[p]", f"{LONG[:30]}inn had gone dark.[p]", ["<1>"]),
    "written on": ("「雨だ。」[p]", "「雨だ。傘を持ってくればよかった」[p]", ["<1>"]),
    "its start cut": ("Well, I never. Go.[p]", "Go.[p]", ["<1>"]),
    "cut in two": ("Stay. Sit.[p]", "Stay.[p]Sit.[p]", ["<1>", "Sit."]),
    "one of two twins cut": ("No.[p]No.[p]", "No.[p]", ["<1>"]),
    "copied near itself": ("No.[p]", "No.[p]New.[p]No.[p]", ["<1>", "New.", "<1>"]),
}


@pytest.mark.parametrize(("before", "after", "shown"), IN_DOUBT.values(), ids=IN_DOUBT)
def test_a_translation_follows_a_line_whose_id_is_in_doubt(project, tmp_path, before, after, shown):
    project.write(before).run("translate extract", "--locale", "ja")
    text = project.po.read_text("utf-8")
    text = text.replace('msgstr ""\n\n', 'msgstr "<1>"\n\n', 1)
    project.po.write_text(text.replace('msgstr ""\n\n', 'msgstr "<2>"\n\n', 1), "utf-8")
    assert "gets a new id" in project.write(after).run("export", "-o", tmp_path / "game").output
    assert "<1>" in (tmp_path / "game" / "story" / "story.ja.json").read_text("utf-8")
    assert project.texts() == shown
    assert ": outdated in ja: " in project.run("translate status").output


@pytest.mark.parametrize("option", ["[link target=*a{}]{}[endlink]", "[glink target=*a{} text={}]"])
def test_an_option_keeps_its_translation_when_an_attribute_is_computed_or_no_longer(
    project, option
):
    words = {"Yes": "はい", "No": "いいえ", "Later": "あとで", "Leave": "帰る"}

    def menu(computed):
        lines = (option.format(" color=&f.color" * (word == computed), word) for word in words)
        return "[r]\n".join(lines) + "\n[s]\n*a\nEnd.[p]"

    project.write(menu("")).translate(words)
    assert "#: first.ks:2\nmsgctxt" in project.po.read_text("utf-8")
    for computed in ("No", "Yes", "Leave", "", "Later"):
        project.write(menu(computed)).run("translate extract")
        assert [project.entries()[source].translation for source in words] == list(words.values())
        words = {source: f"{translation}!" for source, translation in words.items()}
        project.translate(words)


def test_a_translation_follows_through_doubts_with_no_extraction_between(project, tmp_path):
    project.write("ab[p]").translate({"ab": "甲"})
    for words in ("ac", "dc"):
        project.write(f"{words}[p]").run("export", "-o", tmp_path / "game")
    assert project.texts() == ["甲"]
    project.write("Other words.[p]").run("translate extract")
    assert project.texts() == ["Other words."]
    project.run("release 1.0")
    assert "former" not in (project.root / "kagpy.ids").read_text("utf-8")


@pytest.mark.parametrize(("tag", "attribute"), [("wait", "time=9"), ("font", "size=&f.size")])
def test_a_translation_outlives_a_sentence_being_cut_in_two_and_joined_again(
    project, tag, attribute
):
    joined = f"It is so warm[{tag} {attribute}] and it snows.[p]"
    project.write(joined).translate({f"It is so warm[{tag}] and it snows.": f"暖かい[{tag}]雪だ。"})
    project.write(joined.replace("warm", "warm.")).run("translate extract")
    assert [entry.translation for entry in project.entries().values()] == ["暖かい", "雪だ。"]
    assert project.write(joined).texts() == ["暖かい雪だ。"]


def test_a_title_outlives_a_typo_fix_but_is_not_given_to_another_chapter(project):
    script = '[title name="{}"][title name="{}"]Hi.[p]'
    project.write(script.format("The Harbuor", "Chapter 1"))
    project.translate({"The Harbuor": "港", "Chapter 1": "第一章"})
    entries = project.write(script.format("The Harbour", "Chapter 2")).entries()
    assert (entries["The Harbour"].translation, entries["The Harbour"].is_outdated) == ("港", True)
    assert entries["Chapter 2"].translation == ""


def test_strict_status_takes_no_fallback(project):
    project.write("One.[p]").translate({"One.": "Um.", "Tale": "Conto"}, "pt").translate(
        {}, "pt_BR"
    )
    project.translate({"One.": "一。", "Tale": "物語"})
    assert project.texts("pt_BR") == ["Um."]
    status = project.run("translate status", "--locale", "pt-br")
    assert status.exit_code == 0
    assert "first.ks:1: missing in pt_BR: One." in status.output
    assert project.run("translate status", "--locale", "pt_BR", "--strict").exit_code == 1
    assert project.run("translate status", "--locale", "ja", "--strict").exit_code == 0
    status = project.write("One![p]").run("translate status", "--locale", "ja", "--strict")
    assert (status.exit_code, "outdated in ja: One!" in status.output) == (1, True)


@pytest.mark.parametrize(
    ("translation", "told"),
    [
        ("{f.nmae}", "is not a value of this line, which has {f.name}"),
        ("{f.name", "is not closed"),
        ("f.name}", "as `{f.name}`, with both braces"),
        ("｛ｆ．ｎａｍｅ｝さん", "in half width"),
        ("[jump target=*x]", "cannot stand here"),
        ('[eval exp="f.x=1"]', "cannot stand here"),
        ("[l]", "cannot stand here"),
        ("[font size=big]a", "cannot be the `size`"),
        ("[ruby text=&f.x]a", "cannot be the `text`"),
        ("[font colour=red]a", "Did you mean `color`?"),
        ("a\x1bb", "control character"),
    ],
)
def test_a_broken_translation_is_refused_with_its_line(project, tmp_path, translation, told):
    project.write('Hi, [emb exp="f.name"].[p]').translate({"Hi, {f.name}.": translation})
    lines = project.po.read_text("utf-8").split("\n")
    place = f"ja.po:{lines.index('msgid ' + chr(34) + 'Hi, {f.name}.' + chr(34)) + 2}"
    commands = [("check",), ("translate status",), ("trace", "--locale", "ja")]
    for command in (*commands, ("export", "-o", tmp_path / "game")):
        result = project.run(*command)
        assert (result.exit_code, place in result.output, told in result.output) == (1, True, True)
    assert not (tmp_path / "game").exists()
    assert project.run("trace").exit_code == 0


def test_an_outdated_translation_that_no_longer_fits_falls_back(project):
    script = 'Good morning to you, [emb exp="f.{}"].[p]'
    project.write(script.format("a")).translate({"Good morning to you, {f.a}.": "{f.a}さん"})
    assert project.write(script.format("b")).texts() == ["Good morning to you, ."]
    assert "outdated translation is not shown" in project.run("check").output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_po_file_as_editors_save_it(project, encoding):
    project.write("One.[p]Two.[p]").translate({"One.": "ひとつめ。", "Two.": "ふたつめ。"})
    text = project.po.read_text("utf-8").replace('msgstr "ひとつ', 'msgstr ""\n"ひとつ"\n  "')
    text = text.replace("\n\n#. first", "\n# Mind the tone.\n#. first").replace("\n", "\r\n")
    project.po.unlink()
    project.po.with_name("JA.PO").write_bytes(text.encode(encoding))
    project.run("translate extract")
    assert project.texts() == ["ひとつめ。", "ふたつめ。"]
    assert project.entries()["Two."].comment == "Mind the tone."


@pytest.mark.parametrize("damage", ['msgstr "say "hi""', "<<<<<<< HEAD", 'msgstr "a\\qb"', ""])
def test_a_damaged_po_file_is_refused_and_left_alone(project, damage):
    project.write("One.[p]").translate({"One.": "一"})
    project.po.write_text(project.po.read_text("utf-8").replace('msgstr "一"', damage), "utf-8")
    before, result = project.files(), project.run("translate extract")
    assert (result.exit_code, "ja.po:1" in result.output) == (1, True)
    assert project.files() == before


def test_the_samples_and_a_new_project_are_wholly_in_japanese_too(tmp_path):
    fresh = Project(tmp_path / 'My "first" tale')
    fresh.run("new")
    for each in (fresh, Project(SAMPLES / "hello"), Project(SAMPLES / "showcase")):
        assert each.run("translate status", "--locale", "ja", "--strict").exit_code == 0
    script = fresh.root / "scenario" / "first.ks"
    script.write_text(script.read_text("utf-8").replace("a background", "a backdrop"), "utf-8")
    assert fresh.texts()[0] == "これは背景です。"
    assert "これは背景です。" in fresh.run("play", "--locale", "ja", "--plain").output


def test_kagpy_brings_every_menu_word_in_japanese():
    assert set(phrases.bundled_menus("ja")) == {m.source for m in phrases.menu_messages()}
