"""A macro that is defined over and over, in different ways."""

import pytest

from tests.compiler.projects import codes_of, compile_files, play, texts_of


def redefinitions(count):
    uses = (
        f"[macro name=m]{n}:[emb exp=mp.word][endmacro][m word=w{n}]。[p][cm]" for n in range(count)
    )
    return "\n".join(uses)


@pytest.mark.parametrize("dialect", ["kagpy", "kag3", "tyrano"])
def test_each_use_plays_the_latest_of_many_bodies(dialect):
    more = "[call storage=other.ks][m][p][cm][erasemacro name=m][m][s]"
    other = "[macro name=m]far[endmacro][return]"
    compilation = compile_files({"first.ks": redefinitions(20) + more, "other.ks": other}, dialect)
    events = play(compilation)
    assert codes_of(compilation) == []
    assert texts_of(events) == [*(f"{n}:w{n}。" for n in range(20)), "far"]
    assert [event["code"] for event in events if event["event"] == "problem"] == ["bad-macro"]


def test_the_story_grows_no_faster_than_the_definitions():
    few, many = (len(compile_files(redefinitions(count)).story.nodes) for count in (20, 200))
    assert many <= 10 * few
