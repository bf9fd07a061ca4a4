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


@pytest.mark.parametrize("dialect", ["kagpy", "kag3", "tyrano"])
def test_many_files_share_the_bodies(dialect):
    def nodes(count):
        files = {f"{n}.ks": f"[macro name=m]{n}[endmacro][m][l][cm][return]" for n in range(count)}
        calls = "".join(f"[call storage={name}]" for name in files)
        compilation = compile_files(files | {"first.ks": f"{calls}[s]"}, dialect)
        assert texts_of(play(compilation)) == list(map(str, range(count)))
        return len(compilation.story.nodes)

    assert nodes(100) <= 11 * nodes(10)


@pytest.mark.parametrize("dialect", ["kagpy", "kag3"])
def test_one_of_many_bodies_jumps_within_the_file_that_uses_it(dialect):
    bodies = "".join(f"[macro name=m]{n}[on][endmacro]" for n in range(10))
    first = f"[macro name=on][jump target=*a][endmacro]{bodies}[jump storage=b.ks]\n*a\n誤[m]"
    files = {"first.ks": first, "b.ks": "[m]\n*a\n正[s]"}
    assert texts_of(play(compile_files(files, dialect))) == ["9正"]


def test_the_story_grows_no_faster_than_the_definitions():
    few, many = (len(compile_files(redefinitions(count)).story.nodes) for count in (20, 200))
    assert many <= 10 * few
