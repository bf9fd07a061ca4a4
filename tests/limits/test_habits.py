"""A project plays the same as Windows and macOS store it, and under any locale."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest
from click.testing import CliRunner

from kagpy import compile_project
from kagpy.cli import main
from tests.compiler.projects import play, texts_of, write_files
from tests.godot.projects import picture
from tests.limits.commands import kagpy

FILES = {
    "Scenario/First.KS": '[bg storage="BGIMAGE\\がっこう a"]一[p]\n[jump storage="だい2 章.ks"]\n',
    "Scenario/だい2 章.ks": "[eval exp=\"f.p='がっこう A'\"][bg storage=&f.p]二[p]\n",
    "BgImage/がっこう A.PNG": picture(),
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_name_is_found_however_it_is_stored(tmp_path, form):
    write_files(tmp_path, {normalize(form, name): data for name, data in FILES.items()})
    events = play(compile_project(tmp_path))
    shown = [event["attrs"]["storage"] for event in events if event["event"] == "tag"]
    assert shown == [normalize(form, "BgImage/がっこう A.PNG")] * 2
    assert texts_of(events) == ["一", "二"]


def test_ids_survive_a_checkout_with_decomposed_names_and_crlf(tmp_path):
    write_files(tmp_path / "a", FILES)
    first = compile_project(tmp_path / "a")
    files = FILES | {"kagpy.ids": first.ids.text()}
    for name, data in files.items():
        stored = data.replace("\n", "\r\n") if isinstance(data, str) else data
        write_files(tmp_path / "b", {normalize("NFD", name): stored})
    second = compile_project(tmp_path / "b")
    assert (set(second.story.texts), second.diagnostics) == (set(first.story.texts), [])


@pytest.mark.parametrize("name", ["Scenario", "locale", "voice/ja", "fonts", "lost+found"])
def test_a_folder_that_cannot_be_read_is_named_if_the_story_needs_it(tmp_path, monkeypatch, name):
    write_files(tmp_path / "project", FILES | {f"{name}/file": ""})
    scandir = os.scandir

    def refusing(path):
        if path == tmp_path / "project" / name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    arguments = ["export", str(tmp_path / "project"), "-o", str(tmp_path / "game")]
    output = CliRunner().invoke(main, arguments).output
    assert ("Exported" if "+" in name else f"{name}: cannot be read: Permission") in output


def test_spaces_and_kanji_in_a_path_work_in_the_c_locale(tmp_path):
    folder = tmp_path / "ゲーム の 箱"
    write_files(folder, FILES)
    plain = {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}
    status, output = kagpy("play", folder, **plain)
    assert (status, output.split()[-5:]) == (0, ["二", "End", "of", "the", "story."])
    status, output = kagpy("export", folder, "-o", folder / "出 力", **plain)
    assert (status, "EncodingWarning" in output) == (0, False)
    assert (folder / "出 力/story/assets/BgImage/がっこう A.PNG").is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
@pytest.mark.parametrize("charset", ["ASCII", "ISO-8859-1", "EUC-JP"])
def test_file_names_are_utf8_under_any_locale(tmp_path, charset):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    if charset != "ASCII":
        if not Path(f"/usr/share/i18n/charmaps/{charset}.gz").exists():
            pytest.skip("the sources of locales are not installed")
        subprocess.run(["localedef", "-i", "C", "-f", charset, tmp_path / "old"], check=True)
        locale |= {"LC_ALL": "old", "LOCPATH": str(tmp_path)}
    asked = [sys.executable, "-c", "import sys; sys.exit(sys.getfilesystemencoding() == 'utf-8')"]
    subprocess.run(asked, env=os.environ | locale, check=True)
    folder = tmp_path / "ゲーム の 箱"
    write_files(folder, FILES)
    assert kagpy("trace", folder, **locale) == kagpy("trace", folder)
    assert kagpy("export", folder, "-o", folder / "出 力", **locale)[0] == 0
    assert (folder / "出 力/story/assets/BgImage/がっこう A.PNG").is_file()
