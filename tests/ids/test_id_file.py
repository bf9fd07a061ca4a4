"""The id file is stable, merges, reads the same on every system, and is written only on export."""

import os
import random
import subprocess

import pytest

from kagpy.compiler import compile_project
from kagpy.errors import KagpyError
from kagpy.exporting import export_project
from kagpy.story.writer import write_story
from tests.compiler.projects import codes_of
from tests.ids.edits import edit_project
from tests.ids.stories import random_story, said, script
from tests.ids.test_matching import NEW, A, B, C, D, E


def test_the_format_of_version_1(folder):
    folder.id_file.write_text(
        "kagpy-ids 1\n# A remark.\n\n[first.ks]\n*start\n"
        f"00000000000000a\tsay\tAnn\t{A}\n00000000000000b\tsay\t\t{D}\n",
        "utf-8",
    )
    compilation = folder.compile(script("*start", "#Ann", A, "#", D))
    assert said(compilation) == [(A, "00000000000000a"), (D, "00000000000000b")]


def test_a_row_ends_with_where_it_and_the_jumps_below_it_lead(folder):
    menu = "[link target=*b]Stay[endlink][link storage=next.ks]Go[endlink][s]"
    button = "[button text=Help target=*a color=&f.color][button text=Any target=&f.label][s]"
    first = script("[jump target=*b cond=f.n]", "*a", A, "[jump target=*b]", "*b", menu)
    folder.keep({"first.ks": first, "next.ks": script("*a", "[jump target=*a cond=f.n]", button)})
    rows = [row.split("\t") for row in folder.id_file.read_text("utf-8").splitlines()]
    assert [row[3:] or row for row in rows if "*" in "".join(row[1:])] == [
        ["*", "*b"],
        [A, "*b"],
        ["Stay", "*b"],
        ["Go", "next.ks*"],
        ["*a", "*a"],
        ["Help", "*a"],
    ]


def test_an_unchanged_rebuild_changes_nothing(folder):
    rng = random.Random(1)
    compilation = folder.compile(random_story(rng))
    for _ in range(6):
        compilation.ids.save()
        written = folder.id_file.stat()
        again = folder.keep()
        assert write_story(again.story) == write_story(compilation.story)
        assert folder.id_file.stat().st_ino == written.st_ino
        compilation = folder.compile(edit_project(again, rng, 60).files)


def test_a_typo_fix_changes_one_row(folder):
    before = folder.keep(script(A, B, C)).ids.text().split("\n")
    after = folder.keep(script(A, B + ".", C)).ids.text().split("\n")
    assert [new for old, new in zip(before, after, strict=True) if old != new] == [before[5] + "."]


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8", "\r\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "  \n")],
)
def test_another_way_of_saving_reads_the_same_and_is_left_alone(folder, encoding, end):
    folder.keep(script(A, D))
    ids = said(folder.keep(script(A + ".", D + "。")))
    saved = folder.id_file.read_text("utf-8").replace("\n", end).encode(encoding)
    folder.id_file.write_bytes(saved)
    assert said(folder.keep()) == ids
    assert folder.id_file.read_bytes() == saved


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"kagpy-ids 2\nanything", "a newer kagpy wrote it"),
        (b"kagpy-ids 1\n\n[first.ks]\n12345\tsay\n", r"kagpy.ids:4: this is not a line"),
        (b"[first.ks]\n", r"kagpy.ids:1: this is not a line"),
        (b"kagpy-ids 1\n\xff", "not UTF-8"),
    ],
)
def test_a_damaged_file_is_named(folder, content, message):
    with pytest.raises(KagpyError, match=message):
        folder.compile({"first.ks": script(A), "kagpy.ids": content})


def test_two_lines_with_one_id_both_lose_it(folder):
    (_, first), (_, second) = said(folder.keep(script(A, B)))
    folder.id_file.write_text(folder.id_file.read_text("utf-8").replace(second, first), "utf-8")
    compilation = folder.keep()
    assert len({first, *dict(said(compilation)).values()}) == 3
    assert codes_of(compilation) == ["doubtful-id"] * 2
    assert said(folder.compile()) == said(compilation)


def test_only_an_export_that_succeeds_writes_it(folder, tmp_path):
    folder.write({"first.ks": script(A, "[nosuchtag]"), "taken/file": ""})
    assert folder.run("export", "-o", tmp_path / "game").exit_code == 1
    folder.write(script(B, A, C))
    assert folder.run("export", "-o", folder.root / "taken").exit_code == 1
    assert folder.run("check").exit_code == folder.run("trace").exit_code == 0
    assert not folder.id_file.exists()
    assert folder.run("export", "-o", tmp_path / "game").exit_code == 0
    assert A in folder.id_file.read_text("utf-8")
    folder.write(script(B, "The lamp by the gate had gone.", C))
    assert "first.ks:2: this may be" in folder.run("export", "-o", tmp_path / "game").stderr


def test_a_write_that_fails_leaves_the_old_file(folder, monkeypatch):
    before = folder.keep(script(A)).ids.text()
    compilation = folder.compile(script(A, B))

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(KagpyError, match="cannot be written: No space"):
        compilation.ids.save()
    assert folder.id_file.read_text("utf-8") == before
    assert sorted(path.name for path in folder.root.iterdir()) == ["first.ks", "kagpy.ids"]


def test_lone_scripts_share_their_folders_file_but_not_their_ids(folder, tmp_path):
    folder.write({"one.ks": script(A, B), "two.ks": script(A, B)})
    one, two = compile_project(folder.root / "one.ks"), folder.root / "two.ks"
    export_project(one, tmp_path / "one")
    compile_project(two).ids.save()
    folder.write({"one.ks": script(A + ".", B)})
    assert said(compile_project(folder.root / "one.ks"))[0][1] == said(one)[0][1]
    assert not set(said(one)) & set(said(compile_project(two)))


def test_starting_elsewhere_loses_no_ids(folder):
    files = {"first.ks": script(A, "[jump storage=b.ks]"), "b.ks": script(B)}
    before = folder.keep(files | {"kagpy.toml": 'dialect = "tyrano"'}).ids.text()
    assert folder.compile(start="b.ks").ids.text() == before


class Writers:
    """Two branches of a real git repository."""

    def __init__(self, folder, files):
        self._folder = folder
        self.git("init", "-b", "base")
        self.base = self._commit(files)

    def git(self, *arguments):
        config = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *config, *arguments]
        return subprocess.run(command, cwd=self._folder.root, env=env, capture_output=True)

    def _commit(self, files):
        lines = said(self._folder.keep(files))
        self.git("add", ".")
        assert self.git("commit", "-m", "Write").returncode == 0
        return lines

    def merge(self, ours, theirs, style="merge"):
        """Return the lines of both branches, and the files that are in conflict."""
        lines = []
        for branch, files in (("theirs", theirs), ("ours", ours)):
            self.git("checkout", "-b", branch, "base")
            lines += self._commit(files)
        self.git("-c", f"merge.conflictStyle={style}", "merge", "theirs")
        conflicts = self.git("diff", "--name-only", "--diff-filter=U").stdout.decode().split()
        return set(lines), conflicts


def test_two_branches_merge_with_nothing_left_to_do(folder):
    writers = Writers(folder, script(A, B, C, D, E))
    ours, theirs = script(NEW, A + ".", B, C, D, E), script(A, B, C, D, E + ".", "Yes.")
    lines, conflicts = writers.merge(ours, theirs)
    merged = folder.compile()
    assert conflicts == []
    assert len(said(merged)) == 7 and set(said(merged)) < lines
    assert merged.ids.text() == folder.id_file.read_text("utf-8")


@pytest.mark.parametrize("style", ["merge", "diff3", "union"])
def test_a_conflict_in_the_id_file_needs_no_hand(folder, style):
    def story(first, second):
        return script("#Ann", first, "#Bo", "[cm]", second, C)

    union = {".gitattributes": "kagpy.ids merge=union\n" * (style == "union")}
    writers = Writers(folder, union | {"first.ks": story(A, B)})
    ours = {"first.ks": story(A + ".", B), "x.ks": script(D, "Yes.")}
    theirs = {"first.ks": story(A, B + "."), "y.ks": script(E, "Yes.")}
    lines, conflicts = writers.merge(ours, theirs, style.replace("union", "merge"))
    assert conflicts == ["kagpy.ids"] * (style != "union")
    merged = folder.keep()
    assert "doubtful-id" not in codes_of(merged)
    assert len(said(merged)) == 7 and set(said(merged)) < lines
    assert folder.id_file.read_text("utf-8").count(A) == 1
    assert "<<<" not in folder.id_file.read_text("utf-8")


@pytest.mark.parametrize("style", ["merge", "diff3", "union"])
@pytest.mark.parametrize("line", [B, "Yes.", "*b"])
@pytest.mark.parametrize("ours", ["typo", "jump", "insert"])
def test_two_branches_may_change_a_row_and_where_it_leads(folder, style, line, ours):
    def story(above=line, first="*a", last="*a"):
        jumps = f"[jump target={first} cond=f.n]", "[cm]", f"[jump target={last} cond=f.m]"
        return script("*a", A, *above.split("\n"), "[cm]", *jumps, "No.", "*c", C)

    changes = {
        "typo": {"above": line + "s"},
        "jump": {"first": "*c"},
        "insert": {"above": f"{line}\n{NEW}"},
    }
    union = {".gitattributes": "kagpy.ids merge=union\n" * (style == "union")}
    writers = Writers(folder, union | {"first.ks": story()})
    theirs, ours = story(last="*c"), story(**changes[ours])
    lines, conflicts = writers.merge(ours, theirs, style.replace("union", "merge"))
    merged = folder.keep()
    assert conflicts == ["kagpy.ids"] * (style != "union")
    assert "doubtful-id" not in codes_of(merged) and set(said(merged)) <= lines
