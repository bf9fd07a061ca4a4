"""The cache of compiled scripts saves work, and nothing that happens to it does harm."""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest
from click.testing import CliRunner
from PIL import Image

from kagpy import compile_project, export_project
from kagpy.cli import main
from kagpy.compiler import shelf
from tests.checkout import copy_of
from tests.compiler.projects import write_files
from tests.compiler.test_incremental import STORY, outcome

SCRIPTS = {"first.ks", "a.ks", "b.ks"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KAGPY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def project(tmp_path, cache):
    write_files(tmp_path / "project", STORY)
    compile_project(tmp_path / "project", cache=True)
    return tmp_path / "project"


def kept_in(project):
    cached = compile_project(project, cache=True)
    assert outcome(cached) == outcome(compile_project(project))
    return cached.kept


def test_an_export_neither_scans_nor_decodes_an_unchanged_script(project, tmp_path):
    Image.new("RGB", (1, 1)).save(project / "bgimage/room.png")
    compile_project(project, cache=True).ids.save()
    write_files(project, {"a.ks": STORY["a.ks"] + "\n日本語[np]"})
    compilation = compile_project(project, cache=True)
    export_project(compilation, tmp_path / "game")
    assert not {"nodes", "texts"} & vars(compilation.flows["b.ks"].part).keys()
    assert "lines" not in vars(compilation.setting.sources.load("b.ks"))


def test_a_damaged_file_is_passed_over_and_replaced(project, cache):
    rng = random.Random(1)
    for damage in (
        lambda data, at: data[:at],
        lambda data, at: data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :],
        lambda data, at: bytes(len(data)),
        lambda data, at: b"",
    ):
        for file in cache.glob("*/*.flows/*"):
            file.write_bytes(damage(file.read_bytes(), rng.randrange(file.stat().st_size)))
        assert kept_in(project) == set()
        assert kept_in(project) == SCRIPTS


def test_a_change_to_kagpy_s_own_code_is_noticed(project, tmp_path):
    home = copy_of("kagpy", tmp_path / "copy/kagpy")
    write_files(project, {"a.ks": "[jump target=*nowhere]"})
    for words in ("there is no label", "nobody has seen"):
        module = home / "compiler/ways.py"
        module.write_bytes(module.read_bytes().replace(b"there is no label", words.encode()))
        command = [sys.executable, "-m", "kagpy", "check", project]
        assert (
            words in subprocess.run(command, cwd=home.parent, capture_output=True).stdout.decode()
        )


def test_an_edit_that_keeps_a_file_s_size_and_time_is_noticed(project):
    status = (project / "a.ks").stat()
    write_files(project, {"a.ks": STORY["a.ks"].replace("In a", "In A")})
    os.utime(project / "a.ks", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert kept_in(project) == SCRIPTS - {"a.ks"}


def test_a_cache_that_cannot_be_written_only_saves_nothing(project, monkeypatch):
    monkeypatch.setenv("KAGPY_CACHE", str(project / "a.ks/cache"))
    assert kept_in(project) == kept_in(project) == set()


def test_a_full_disk_leaves_nothing_half_written(project, cache):
    resource = pytest.importorskip("resource")
    write_files(project, {"a.ks": "Anew.[np]"})
    before = {file: file.read_bytes() for file in cache.glob("*/*.flows/*")}
    process = subprocess.run(
        [sys.executable, "-B", "-m", "kagpy", "trace", project],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
    )
    assert (process.returncode, process.stderr) == (0, b"") and b"Anew." in process.stdout
    assert {file: file.read_bytes() for file in cache.glob("*/*.flows/*")} == before


def test_a_project_neither_gets_nor_brings_a_cache(project, cache):
    assert {file.name for file in project.rglob("*.*")} == {*SCRIPTS, "room.png"}
    shutil.move(cache, project / "cache")
    assert kept_in(project) == set()


def test_an_export_follows_its_translations_and_pictures(project, tmp_path):
    def exported(**options):
        out = Path(mkdtemp(dir=tmp_path))
        export_project(compile_project(project, **options), out)
        return {f.relative_to(out): f.read_bytes() for f in out.glob("story/**/*") if f.is_file()}

    assert (
        CliRunner().invoke(main, ["translate", "extract", str(project), "--locale=ja"]).exit_code
        == 0
    )
    catalog, seen = project / "locale/ja.po", []
    for words in ("", "甲", "乙"):
        catalog.write_bytes(
            re.sub('(?<=In a"\nmsgstr ").*', f'{words}"', catalog.read_text("utf-8")).encode()
        )
        Image.new("RGB", (1, 1), len(seen)).save(project / "bgimage/room.png")
        seen.append(exported(cache=True))
        assert seen[-1] == exported()
        assert words.encode() in seen[-1][Path("story/story.ja.json")]
    assert kept_in(project) == SCRIPTS


def test_processes_that_share_the_cache_agree(project):
    write_files(project, {"a.ks": "Anew.[np]"})
    command = [sys.executable, "-m", "kagpy", "trace", project]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    (output,) = {process.communicate()[0] for process in processes}
    assert b"Anew." in output
    assert kept_in(project) == SCRIPTS


def test_the_cache_holds_no_script_that_is_gone(project, cache):
    write_files(project, {"first.ks": "Alone.[p]"})
    (project / "a.ks").unlink()
    kept_in(project)
    assert len(list(cache.glob("*/*.flows/*"))) == 2


@pytest.mark.parametrize(("limit", "value"), [("_MOST_PROJECTS", 1), ("_MOST_BYTES", 1000)])
def test_other_projects_make_room(project, cache, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(shelf, limit, value)
    write_files(tmp_path / "other", STORY)
    kept_in(tmp_path / "other")
    assert len(list(cache.glob("*/*.flows"))) == 1
    assert kept_in(tmp_path / "other") == SCRIPTS
