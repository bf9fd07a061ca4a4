"""No option that names a file to write can cost an author one of their own."""

from pathlib import Path

import pytest

from tests.author import kagpy, run_kagpy
from tests.compiler.projects import write_files

STORY = "#Ann\nWell?[p][link target=*a]Go[endlink][s]\n*a\nBye.[p]"
OWN = {
    "first.ks": STORY,
    "notes.txt": "Mine",
    "cast.csv": "name,age\nAnn,9\n",
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "plot.mmd": "flowchart TD\n  a --> b\n",
    "plot.dot": "digraph story {\n}\n",
    "sheets/Ann.csv": "Ann's own notes\n",
}
FILE_WRITERS = [
    "trace --save",
    "graph --format svg -o",
    "graph --format dot -o",
    "graph --format mermaid -o",
    "translate extract --locale ja --csv",
]
FOLDER_WRITERS = ["new", "export -o", "voice sheet -o", "import ../story.twee -o"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    write_files(tmp_path, {"story.twee": ":: Start\nHello.\n"})
    write_files(tmp_path / "story", OWN)
    monkeypatch.chdir(tmp_path / "story")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", FILE_WRITERS + FOLDER_WRITERS)
def test_a_file_or_folder_of_the_authors_is_refused_by_name(command):
    before = contents()
    for name in (*OWN, "sheets"):
        result = run_kagpy(*command.split(), name)
        assert result.exit_code == 1 and name in result.stderr, result.output
        assert contents() == before


@pytest.mark.parametrize("command", FILE_WRITERS)
def test_a_command_writes_over_its_own_output_and_spares_its_neighbour(command):
    write_files(".", {"out.new": "Mine"})
    kagpy(*command.split(), "out")
    first = Path("out").read_bytes()
    write_files(".", {"first.ks": STORY.replace("Go", "Leave at once")})
    kagpy(*command.split(), "out")
    assert Path("out").read_bytes() != first and Path("out.new").read_text() == "Mine"


@pytest.mark.parametrize("command", FILE_WRITERS)
def test_a_missing_folder_is_named_as_it_was_typed(command):
    assert "Error: nowhere/out: No such file" in kagpy(*command.split(), "nowhere/out", status=1)


def test_recording_the_routes_again_adds_no_copies():
    kagpy("routes", "--record")
    before = contents()
    assert "001.play" in kagpy("routes", "--record")
    assert contents() == before
