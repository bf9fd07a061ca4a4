"""What the conformance cases cannot show of pools and tone rules."""

from collections import Counter
from itertools import pairwise

import pytest

from kagpy import compile_project
from kagpy.godot.tracing import trace_in_godot
from kagpy.localization import add_translations
from kagpy.runtime.session import Session
from kagpy.runtime.trace import TraceOptions, run_trace
from tests.compiler.projects import compile_files, events_of, play, texts_of
from tests.voice.conftest import Project

POOL = "*a\n[pool][variant weight=6]a[variant weight=3]b[variant]c[endpool][p][jump target=*a]"


def test_a_pool_draws_by_seed_and_weight_and_never_repeats():
    compilation = compile_files(POOL)
    first, again, other = (texts_of(play(compilation, seed=n, limit=3000)) for n in (1, 1, 2))
    assert first == again != other
    pairs = Counter(pairwise(first))
    assert not any(pairs[word, word] for word in "abc")
    assert pairs["a", "b"] / pairs["a", "c"] == pytest.approx(3, rel=0.2)
    assert pairs["b", "a"] / pairs["b", "c"] == pytest.approx(6, rel=0.25)


def test_a_save_takes_up_an_edited_rule_and_drops_one_that_is_gone(tmp_path):
    project = Project(tmp_path)
    project.write({"first.ks": "[tone name=a suffix=!]\n[tone name=b prefix=>]\nOne[p]\nTwo[p]"})
    before = compile_project(tmp_path)
    before.ids.save()
    session = Session(before.story)
    session.start()
    save = session.save()
    project.edit("suffix=!]\n[tone name=b prefix=>]", "suffix=?]")
    session = Session(compile_project(tmp_path).story)
    session.load(save)
    session.advance()
    assert session.stage.text() == "Two?"


def test_a_rule_follows_the_language_of_its_line(godot, tmp_path):
    project = Project(tmp_path)
    rules = '[tone name=a suffix=", meow" exp=!f.cured][tone name=b locale=ja prefix=あ、]'
    project.write({"first.ks": rules + 'Hello[p]\nOther[l][eval exp="f.cured = 1"] end[p]'})
    project.kagpy("translate", "extract", "--locale", "ja")
    catalog = (tmp_path / "locale/ja.po").read_text("utf-8")
    for source, words in {"Hello": "やあ", ", meow": "にゃ"}.items():
        catalog = catalog.replace(f'"{source}"\nmsgstr ""', f'"{source}"\nmsgstr "{words}"')
    project.write({"locale/ja.po": catalog})
    compilation = compile_project(tmp_path)
    add_translations(compilation)
    run = compilation.story, TraceOptions(locale="ja")
    assert texts_of(events_of(run_trace(*run).output)) == [
        "あ、やあにゃ",
        "Other, meow",
        "Other, meow end",
    ]
    assert trace_in_godot([run]) == [run_trace(*run)]
    session = Session(compilation.story)
    session.start()
    session.set_variable("f.cured", True)
    session.set_locale("ja")
    assert session.stage.text() == "あ、やあにゃ"
