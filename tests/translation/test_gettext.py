"""PO files as gettext's manual allows them, and as its tools and Poedit leave them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from kagpy.localization import phrases
from kagpy.localization.po import parse_po
from tests.godot.projects import SAMPLES

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
WORDS = {"One.": "Zażółć gęślą, " * 9 + 'a "b"\\\tc', "Two.": "Łódź."}


def tool(*arguments):
    subprocess.run(list(map(str, arguments)), check=True, capture_output=True)


def check(path):
    tool("msgfmt", "--check", "--output-file=-", path)


@pytest.fixture
def translated(project):
    """It has a wrapped entry, an outdated one and an obsolete one."""
    project.write("One.[p]Two.[p]Soon cut.[p]").translate(WORDS | {"Soon cut.": "Żal. " * 30})
    project.write("One.[p]Two![p]").run("translate extract")
    return project


@needs_gettext
def test_the_files_that_come_with_kagpy_pass():
    for path in (*SAMPLES.rglob("*.po"), *Path(phrases.__file__).parent.rglob("*.po")):
        check(path)


@needs_gettext
@pytest.mark.parametrize(
    "options", ["--width=30", "--indent", "--escape", "--strict", "--sort-output", "--no-location"]
)
def test_a_file_reads_the_same_in_each_of_msgcats_layouts(translated, options):
    check(translated.po)
    before = translated.po.read_bytes()
    tool("msgcat", options, "-o", translated.po, translated.po)
    assert translated.po.read_bytes() != before
    translated.run("translate extract")
    assert translated.po.read_bytes() == before


@needs_gettext
@pytest.mark.parametrize("escape", [[], ["--escape"]])
@pytest.mark.parametrize(
    ("charset", "words"), [("ISO-8859-2", "Łódź."), ("KOI8-R", "Да."), ("EUC-JP", "表示。")]
)
def test_the_header_names_the_charset(project, charset, words, escape):
    project.write("One.[p]").translate({"One.": words}, "xx")
    path = project.po.with_stem("xx")
    tool("msgconv", "--to-code", charset, *escape, "-o", path, path)
    assert project.texts("xx") == [words]


@pytest.mark.parametrize(
    "written",
    [
        '#, fuzzy\n\nmsgctxt "k"\n\nmsgid "a"\n\n\nmsgstr "é\\n"',
        '#,no-wrap,fuzzy\nmsgctxt"k" msgid "" "a" msgstr\n  "é" "\\n" # a remark',
        '#, fuzzy\n#| msgctxt "j"\n#| msgid ""\n#| "b"\nmsgctxt "k"\nmsgid "a"\nmsgstr "é\\\n\\12"',
        '#, fuzzy\n#~ msgctxt "k"\n#~ msgid "\\x61"\n#~ msgstr ""\n#~ "\\303"\n#~ "\\251\\n"\n#~\n',
    ],
)
def test_white_space_and_escapes_are_as_in_c(written):
    [entry] = parse_po(written, "x.po")
    assert (entry.key, entry.source, entry.translation) == ("k", "a", "é\n")
    assert entry.is_outdated and entry.previous == "b" * ("#|" in written)


@needs_gettext
def test_what_other_tools_add_is_kept(translated):
    plural = '"Plural-Forms: nplurals=1; plural=0;\\n"\n'
    text = translated.po.read_text("utf-8").replace('"MIME', f'{plural}"MIME')
    text = text.replace("#, fuzzy", "#, fuzzy, max-length:40") + '\nmsgid "Own"\nmsgstr "自"\n'
    translated.po.write_text(text, "utf-8")
    translated.run("translate extract")
    text = translated.po.read_text("utf-8")
    assert plural in text and "#, fuzzy, max-length:40\n" in text and '\n\n#~ msgid "Own"' in text
    check(translated.po)


@needs_gettext
@pytest.mark.parametrize("merge", [["msgmerge", "--previous"], ["msgcat", "--use-first"]])
def test_an_older_file_may_be_merged_in(project, tmp_path, merge):
    older = tmp_path / "older.po"
    project.write("The first line.[p]Two.[p]").translate({"The first line.": "古", "Two.": "二"})
    shutil.copy(project.po, older)
    project.write("The first line![p]Two.[p]").translate({"The first line!": "新"})
    tool(*merge, "-o", project.po, older, project.po)
    project.run("translate extract")
    assert project.texts() == ["古" if "msgmerge" in merge else "新", "二"]
    assert 'msgstr "古"' in project.po.read_text("utf-8")
    check(project.po)


@needs_gettext
def test_what_msgcat_cannot_settle_is_never_shown(translated, tmp_path):
    other = shutil.copy(translated.po, tmp_path / "other.po")
    translated.translate({"One.": "Raz."})
    tool("msgcat", "-o", translated.po, other, translated.po)
    assert translated.texts()[0] == "One."
    assert "several versions" in translated.run("check").output


def test_plural_forms_are_refused_by_name(translated):
    text = translated.po.read_text("utf-8") + 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\n'
    translated.po.write_text(text, "utf-8")
    line = text.count("\n") - 1
    assert f"ja.po:{line}: a story has no plural" in translated.run("translate status").output


def test_a_variant_in_a_files_name_is_a_script(project):
    project.write("One.[p]").translate({"One.": "Jedan."})
    project.po.rename(project.po.with_stem("sr@latin"))
    assert project.texts("sr_Latn") == ["Jedan."]
