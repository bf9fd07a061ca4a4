"""The benchmarks run, and refuse to time a story that played wrongly."""

from click.testing import CliRunner

from tests.benchmarks.__main__ import main
from tools import make_story

TINY = ["--lines", "100", "--repeats", "1"]


def test_every_measure_gets_a_row(godot):
    result = CliRunner().invoke(main, TINY, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert [row.split("|")[1].strip() for row in result.stdout.splitlines()[2:]] == [
        "`kagpy export --draft`",
        "`compile_project` + `write_story`",
        "Python: load to first line",
        "Python: play",
        "Godot: load to first line",
        "Godot: play",
    ]


def test_the_right_number_of_wrong_lines_is_refused(monkeypatch):
    render = make_story.render_kag

    def with_wrong_branches(story):
        for name, rows in render(story):
            yield name, [row.replace("f.x>", "f.x<=") for row in rows]

    monkeypatch.setattr(make_story, "render_kag", with_wrong_branches)
    result = CliRunner().invoke(main, [*TINY, "--no-godot"])
    assert result.exit_code == 1
    assert "Python played the wrong lines" in result.stderr
