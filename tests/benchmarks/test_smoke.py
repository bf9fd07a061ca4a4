"""The benchmarks run, and refuse to time a story that played wrongly."""

from click.testing import CliRunner

from kagpy.runtime.trace import TraceOptions, run_trace
from tests.benchmarks import growth, saves
from tests.benchmarks.__main__ import main
from tests.benchmarks.shapes import SHAPES
from tests.benchmarks.workload import write_project
from tests.compiler.projects import compile_files
from tools import make_story

TINY = ["peers", "--lines", "100", "--repeats", "1", "--no-inkjs"]


def test_every_measure_gets_a_figure(godot):
    result = CliRunner().invoke(main, TINY, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    figures = [row.split("|")[3] for row in result.stdout.splitlines()[3:]]
    assert len(figures) == 13 and all(any(map(str.isdigit, figure)) for figure in figures)


def test_the_right_number_of_wrong_lines_is_refused(monkeypatch):
    def with_wrong_branches(story):
        for name, rows in make_story.render_kag(story):
            yield name, [row.replace("f.x>", "f.x<=") for row in rows]

    monkeypatch.setitem(make_story.FORMATS, "kag", with_wrong_branches)
    result = CliRunner().invoke(main, TINY)
    assert result.exit_code == 1
    assert "Python played the wrong lines" in result.stderr


def test_each_shape_plays_all_of_its_lines():
    for name, shape in SHAPES.items():
        trace = run_trace(compile_files(shape(100)).story, TraceOptions())
        assert (trace.status, trace.output.count('"event":"wait"')) == (0, 100), name


def test_each_command_of_the_growth_table_runs(godot, tmp_path):
    runs = growth.run_all(tmp_path / "work", write_project, 25, growth.ON_THE_STORY)
    assert " Truly." in runs["`trace`"].output and "f.count" in runs["`rename`"].output


def test_saving_is_timed(godot, tmp_path):
    assert set(saves.saving_times(tmp_path)) == {"save", "load", "rollback"}


def test_each_call_is_timed_in_both_runtimes(godot):
    result = CliRunner().invoke(main, ["calls", *TINY[1:]], catch_exceptions=False)
    assert (result.exit_code, result.stdout.count("1.0×")) == (0, 2 * 17), result.output
