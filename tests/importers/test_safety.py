import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import kagpy
from kagpy.cli import main
from kagpy.importers import import_story

STORY = "title: Start\n---\nZoë: Hé #line:1\n-> Go\n===\n"
HEADS = [
    ("yarn", "title: Start\n---\n"),
    *(
        ("twee", f':: StoryData\n{{"format": "{name}"}}\n:: Start\n')
        for name in ("Harlowe", "SugarCube", "Chapbook")
    ),
]
PIECES = [
    *"[]{}()\"'`\\*#;@&%:|$_ \n\na1", "[[", "]]", "<<", ">>", "-> ", "=> ", "\n  ", "//",
    "$x", "{$x}", "[[Start]]",
    "<<if $x>>", "<<else>>", "<<endif>>", "<</if>>", "<<jump Start>>", "<<detour Start>>",
    "(if: $x)[", "(else:)[", '(link: "a")[', '(display: "Start")', "<<set $x to 1>>", "[b]", "<br>",
]  # fmt: skip


def files_of(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def run(source, data, out):
    source.write_bytes(data)
    return CliRunner().invoke(main, ["import", str(source), "-o", str(out)])


def test_existing_work_is_kept(tmp_path):
    result = run(tmp_path / "a.yarn", STORY.encode(), tmp_path)
    assert result.exit_code == 1 and "already exists" in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["a.yarn"]


def test_a_broken_story_names_its_line_and_writes_nothing(tmp_path):
    result = run(tmp_path / "a.yarn", b"title: A\n---\n<<if true>>\n===", tmp_path / "x" / "out")
    assert result.exit_code == 1 and "a.yarn:3: " in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["a.yarn"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_any_way_of_saving_gives_the_same_project(tmp_path, encoding):
    one, other = tmp_path / "1" / "out", tmp_path / "2" / "out"
    other.mkdir(parents=True)
    run(tmp_path / "a.yarn", STORY.encode(), one)
    run(tmp_path / "a.yarn", STORY.replace("\n", "\r\n").encode(encoding), other)
    assert files_of(one) == files_of(other) != {}


@pytest.mark.parametrize(("suffix", "head"), HEADS)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_half_typed_text_is_refused_or_compiles(suffix, head, pieces):
    with tempfile.TemporaryDirectory() as scratch:
        source, out = Path(scratch, f"a.{suffix}"), Path(scratch, "out")
        source.write_bytes((head + "".join(pieces)).encode())
        try:
            import_story([source], out)
        except kagpy.KagpyError:
            assert not out.exists()
        else:
            assert not kagpy.compile_project(out).errors
